package dev.vwip.bubble.fanout;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.transport.Node;
import dev.vwip.transport.session.Sessions;
import dev.vwip.world.space.World;

/**
 * Decides when a bubble sends. A tick gathers movements so that datagrams fill up. Each of the {@link World}'s strips has
 * ticks of its own, so that a wide world is sent in short turns with reading in between, and not in one long stall.
 */
public final class TickSchedule {
    /** The turn that sends only guaranteed messages. Every other turn sends them too. */
    public static final int MESSAGES = World.STRIPS;

    private static final int NONE = -1;

    // A tick is short for a few peers, and longer for many, where each costs a system call. The last term keeps those
    // calls under half a core for very many.
    private static final long MIN_NANOS = 2_000_000;
    private static final long NANOS_PER_PEER = 70_000;
    private static final long USUAL_MAX_NANOS = 40_000_000;
    private static final long CROWDED_NANOS_PER_PEER = 15_000;
    private static final long MAX_NANOS = 75_000_000;

    /** A strip that has sent nothing for this long no longer counts toward the crowd. */
    private static final long QUIET_NANOS = 500_000_000;

    private static final int PATIENT_TICKS = 4;

    private final World<Peer> world;
    private final Sessions sessions;
    private final PeerRegistry peers;
    private final BubbleClock clock;

    private final long[] dueAt = new long[World.STRIPS + 1];
    private final int[] audience = new int[World.STRIPS + 1];

    public TickSchedule(World<Peer> world, Sessions sessions, PeerRegistry peers, BubbleClock clock) {
        this.world = world;
        this.sessions = sessions;
        this.peers = peers;
        this.clock = clock;
    }

    /** The turn with work that is due first, or {@link #NONE}. */
    public int next() {
        int next = sessions.hasQueued() ? MESSAGES : NONE;
        for (int strip = 0; strip < World.STRIPS && !peers.isClosing(); strip++) {
            if (world.hasMoved(strip) && (next == NONE || dueAt[strip] <= dueAt[next])) {
                next = strip;
            }
        }
        return next;
    }

    public long dueAt(int turn) {
        return turn == NONE ? Node.NEVER : dueAt[turn];
    }

    /** A turn has sent guaranteed messages to so many peers, and movements to so many. */
    public void done(int turn, int messaged, int moved) {
        audience[turn] = moved;
        long crowd = 0;
        for (int strip = 0; strip < World.STRIPS; strip++) {
            crowd += strip == turn || clock.now() - dueAt[strip] < QUIET_NANOS ? audience[strip] : 0;
        }
        crowd = Math.max(crowd, messaged);
        long usual = Math.min(USUAL_MAX_NANOS, Math.max(MIN_NANOS, crowd * NANOS_PER_PEER));
        long length = Math.max(usual, Math.min(MAX_NANOS, crowd * CROWDED_NANOS_PER_PEER));
        dueAt[turn] = clock.now() + length;
        dueAt[MESSAGES] = clock.now() + length;
        // Acknowledgements wait while a tick is sent. Resending on that account would only make the next one longer.
        sessions.setPatience(PATIENT_TICKS * (length - MIN_NANOS));
    }
}
