package dev.vwip.bubble.fanout;

import dev.vwip.bubble.peer.Peer;
import dev.vwip.transport.session.Burst;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.BatchWriter;
import dev.vwip.wire.codec.Packets;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** One peer's share of a tick as MOVEMENT_BATCH_EVENT frames. Peers that share a view share the encoding. */
final class CompactFrames {
    /** Six fill a datagram exactly. Every frame but the last is padded to this, so that datagrams are of one size. */
    static final int FRAME_BYTES = (Packets.MAX_SENT_BYTES - Packets.HEADER_BYTES) / 6;

    /** About what a movement takes, for sharing out a throttled peer's bytes. */
    static final int USUAL_BYTES = 9;

    private static final int BODY_BYTES = FRAME_BYTES - Packets.FRAME_HEADER_BYTES;

    private final Sessions sessions;
    private final BatchWriter packer;
    private final BitSet unfit;
    private final List<WorldObject<Peer>> exact = new ArrayList<>();
    private List<WorldObject<Peer>> moved = List.of();
    private byte[] frames = new byte[8 * FRAME_BYTES];
    private int length;
    private int count;
    private int[] share = new int[8];
    private int shareInts;

    /** {@code unfit} has the rows that a batch cannot carry. */
    CompactFrames(Sessions sessions, BatchWriter packer, BitSet unfit) {
        this.packer = packer;
        this.unfit = unfit;
        this.sessions = sessions;
    }

    void reset(List<WorldObject<Peer>> moved) {
        this.moved = moved;
        shareInts = 0;
    }

    /** Whether the frames at hand are those of these runs. */
    boolean holds(int[] runs, int ints) {
        return Arrays.equals(runs, 0, ints, share, 0, shareInts);
    }

    void remember(int[] runs, int ints) {
        share = share.length < ints ? new int[2 * ints] : share;
        System.arraycopy(runs, 0, share, 0, ints);
        shareInts = ints;
    }

    /** Encodes the given rows of the tick, in rising order. The array is overwritten. */
    void encode(int[] rows, int rowCount) {
        shareInts = 0;
        count = rowCount;
        int fit = setUnfitAside(rows, rowCount);
        length = 0;
        for (int from = 0; from < fit; ) {
            if (frames.length < length + FRAME_BYTES) {
                frames = Arrays.copyOf(frames, 2 * frames.length);
            }
            int taken = packer.plan(rows, from, fit, BODY_BYTES);
            int body = length + Packets.FRAME_HEADER_BYTES;
            int end = packer.write(rows, from, frames, body);
            from += taken;
            int size = from < fit ? BODY_BYTES : end - body;
            Arrays.fill(frames, end, body + size, (byte) 0);
            length = size
                    + Packets.putFrameHeader(
                            frames,
                            length,
                            MessageType.MOVEMENT_BATCH_EVENT.code(),
                            sessions.takeMessageId(),
                            1,
                            0,
                            size);
        }
    }

    /** Returns how many movements that was. Those that the compact form cannot carry go as 0.5's. */
    int addTo(Burst burst, Session session) {
        burst.add(frames, 0, length);
        for (int i = 0; i < exact.size(); i++) {
            session.sendMovement(exact.get(i).index(), exact.get(i).pose());
        }
        return count;
    }

    private int setUnfitAside(int[] rows, int rowCount) {
        exact.clear();
        if (unfit.isEmpty()) {
            return rowCount;
        }
        int fit = 0;
        for (int i = 0; i < rowCount; i++) {
            if (unfit.get(rows[i])) {
                exact.add(moved.get(rows[i]));
            } else {
                rows[fit++] = rows[i];
            }
        }
        return fit;
    }
}
