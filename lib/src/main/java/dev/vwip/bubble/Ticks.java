package dev.vwip.bubble;

import dev.vwip.transport.Node;
import dev.vwip.world.space.World;

/**
 * Decides when a bubble sends. A tick gathers movements so that datagrams fill up. Each of the {@link World}'s strips has
 * ticks of its own, so that a wide world is sent in short turns with reading in between, and not in one long stall.
 */
final class Ticks {
    /** The turn that sends only guaranteed messages. Every other turn sends them too. */
    static final int MESSAGES = World.STRIPS;

    static final int NONE = -1;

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

    private final Parts bubble;
    private final long[] dueAt = new long[World.STRIPS + 1];
    private final int[] peers = new int[World.STRIPS + 1];

    Ticks(Parts bubble) {
        this.bubble = bubble;
    }

    /** The turn with work that is due first, or {@link #NONE}. */
    int next() {
        int next = bubble.sessions.hasQueued() ? MESSAGES : NONE;
        for (int strip = 0; strip < World.STRIPS && !bubble.stopping; strip++) {
            if (bubble.world.hasMoved(strip) && (next == NONE || dueAt[strip] <= dueAt[next])) {
                next = strip;
            }
        }
        return next;
    }

    long dueAt(int turn) {
        return turn == NONE ? Node.NEVER : dueAt[turn];
    }

    /** A turn has sent guaranteed messages to so many peers, and movements to so many. */
    void done(int turn, int messaged, int moved) {
        peers[turn] = moved;
        long crowd = 0;
        for (int strip = 0; strip < World.STRIPS; strip++) {
            crowd += strip == turn || bubble.now - dueAt[strip] < QUIET_NANOS ? peers[strip] : 0;
        }
        crowd = Math.max(crowd, messaged);
        long usual = Math.min(USUAL_MAX_NANOS, Math.max(MIN_NANOS, crowd * NANOS_PER_PEER));
        long length = Math.max(usual, Math.min(MAX_NANOS, crowd * CROWDED_NANOS_PER_PEER));
        dueAt[turn] = bubble.now + length;
        dueAt[MESSAGES] = bubble.now + length;
        // Acknowledgements wait while a tick is sent. Resending on that account would only make the next one longer.
        bubble.sessions.setPatience(PATIENT_TICKS * (length - MIN_NANOS));
    }
}
