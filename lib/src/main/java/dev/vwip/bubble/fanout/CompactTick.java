package dev.vwip.bubble.fanout;

import dev.vwip.bubble.peer.Peer;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.codec.MovementPacker;
import dev.vwip.wire.codec.Packets;
import dev.vwip.wire.codec.ShortPacker;
import dev.vwip.world.space.WorldObject;
import java.util.BitSet;
import java.util.List;

/** A tick's movements for the peers that take batches. They are encoded when the first such peer needs them. */
final class CompactTick {
    private final MovementPacker packer = new MovementPacker();
    private final ShortPacker shortPacker = new ShortPacker(packer);
    private final BitSet unfit = new BitSet();
    private List<WorldObject<Peer>> moved = List.of();
    private long now;
    private volatile boolean encoded;
    private boolean shortens;

    /** One thread's frames of the tick. */
    final class Forms {
        private final CompactFrames whole;
        private final CompactFrames shortened;

        Forms(Sessions sessions) {
            whole = new CompactFrames(sessions, packer.newWriter(), unfit);
            shortened = new CompactFrames(sessions, shortPacker.newWriter(), unfit);
        }

        void reset() {
            whole.reset(moved);
            shortened.reset(moved);
        }

        /** The shortest form that a peer can read now. */
        CompactFrames framesFor(Peer peer) {
            if (!encoded) {
                encodeOnce();
            }
            return shortens && peer.shortensMovements() && peer.session().hasRecentPoses(now) ? shortened : whole;
        }
    }

    void reset(List<WorldObject<Peer>> moved, long now) {
        this.moved = moved;
        this.now = now;
        encoded = false;
    }

    private synchronized void encodeOnce() {
        if (encoded) {
            return;
        }
        packer.clear();
        unfit.clear();
        for (int row = 0; row < moved.size(); row++) {
            unfit.set(row, !packer.add(moved.get(row).index(), moved.get(row).pose()));
        }
        shortens = shortPacker.encode(Packets.time(now));
        encoded = true;
    }
}
