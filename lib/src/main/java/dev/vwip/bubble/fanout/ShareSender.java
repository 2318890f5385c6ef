package dev.vwip.bubble.fanout;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Burst;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.Packets;
import dev.vwip.world.space.Viewer;
import dev.vwip.world.space.WorldObject;
import java.util.List;

/** Sends one peer after another its share of a tick. Each thread has its own. It changes no state but that of the peer at hand. */
final class ShareSender {
    static final int FRAME_BYTES = Packets.FRAME_HEADER_BYTES + Pose.MOVEMENT_BYTES;

    /** What it has counted, until the bubble takes that. */
    final Counters counters = new Counters();

    private final Sessions sessions;
    private final BubbleClock clock;
    private final Burst burst = new Burst(counters);
    private final CompactTick.Forms forms;
    private final Thinning thinning = new Thinning();
    private final Pose shifted = new Pose();
    private final byte[] linkFrame = new byte[FRAME_BYTES];
    private List<WorldObject<Peer>> moved = List.of();
    private byte[] frames = new byte[0];
    private int[] chosen = new int[0];

    /** The runs of the peer at hand, as start and end pairs. */
    private int[] share = new int[0];

    @SuppressWarnings("unused") // The compiler would drop reads whose result goes nowhere.
    private int fetched;

    ShareSender(Sessions sessions, BubbleClock clock, CompactTick compactTick) {
        this.sessions = sessions;
        this.clock = clock;
        this.forms = compactTick.new Forms(sessions);
    }

    /** Starts on a tick. {@code frames} has a MOVEMENT_EVENT for each of its rows. */
    void begin(List<WorldObject<Peer>> moved, byte[] frames) {
        this.moved = moved;
        this.frames = frames;
        forms.reset();
        if (chosen.length < moved.size()) {
            chosen = new int[2 * moved.size()];
            share = new int[2 * chosen.length];
        }
    }

    /**
     * Brings what {@link #sendTo} needs of a peer into the cache. Among thousands, that takes a chain of waits for memory, which the
     * processor overlaps when several peers are fetched in a row.
     */
    void fetch(Peer peer) {
        fetched += peer.session().peer().hashCode()
                + Boolean.hashCode(peer.session().isValidated());
    }

    /** {@code dealt} has the tick's ranges of rows, in order. */
    void sendTo(Viewer<Peer> viewer, int slot, List<Shares> dealt, Outbox out) {
        int ints = 0;
        for (int i = 0; i < dealt.size(); i++) {
            ints = dealt.get(i).append(slot, share, ints);
        }
        sendShare(viewer, ints, out);
    }

    private void sendShare(Viewer<Peer> viewer, int ints, Outbox out) {
        Peer peer = viewer.peer();
        if (!peer.session().isValidated() || !peer.session().isOpen()) {
            peer.session().missedPoses(clock.now());
            return;
        }
        boolean packed = peer.packsMovements();
        boolean limited = peer.session().isLimited(clock.now());
        burst.begin(peer.session(), packed ? CompactFrames.FRAME_BYTES : FRAME_BYTES, clock.now(), out);
        int count;
        if (limited || peer instanceof Link) {
            count = expand(ints);
            if (limited) {
                peer.session().missedPoses(clock.now());
                int kept =
                        thinning.choose(viewer, moved, chosen, count, packed ? CompactFrames.USUAL_BYTES : FRAME_BYTES);
                counters.add(Counter.MOVEMENTS_THINNED, count - kept);
                count = kept;
            }
            addChosen(peer, packed, count);
        } else {
            count = packed ? addPacked(peer, ints) : addRuns(ints);
        }
        burst.end();
        counters.add(Counter.MOVEMENTS_SENT, count);
    }

    private int addRuns(int ints) {
        int count = 0;
        for (int i = 0; i < ints; i += 2) {
            burst.add(frames, share[i] * FRAME_BYTES, (share[i + 1] - share[i]) * FRAME_BYTES);
            count += share[i + 1] - share[i];
        }
        return count;
    }

    private int addPacked(Peer peer, int ints) {
        CompactFrames compact = forms.framesFor(peer);
        if (!compact.holds(share, ints)) {
            compact.encode(chosen, expand(ints));
            compact.remember(share, ints);
        }
        return compact.addTo(burst, peer.session());
    }

    private void addChosen(Peer peer, boolean packed, int count) {
        if (packed) {
            CompactFrames compact = forms.framesFor(peer);
            compact.encode(chosen, count);
            compact.addTo(burst, peer.session());
            return;
        }
        for (int i = 0; i < count; i++) {
            if (peer instanceof Link link) {
                WorldObject<Peer> object = moved.get(chosen[i]);
                shifted.set(
                        link.outward(object.pose().location()), object.pose().orientation());
                burst.add(
                        linkFrame, 0, shifted.putMovementFrame(linkFrame, 0, sessions.takeMessageId(), object.index()));
            } else {
                burst.add(frames, chosen[i] * FRAME_BYTES, FRAME_BYTES);
            }
        }
    }

    private int expand(int ints) {
        int count = 0;
        for (int i = 0; i < ints; i += 2) {
            for (int row = share[i]; row < share[i + 1]; row++) {
                chosen[count++] = row;
            }
        }
        return count;
    }
}
