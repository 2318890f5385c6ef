package dev.vwip.bubble.requests;

import dev.vwip.bubble.peer.FanoutMeter;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongSupplier;

/**
 * Clears up after participants whose sessions have ended, a few in each turn. Everyone is told of each, so a crowd that goes at once
 * would otherwise stop the bubble for a time that grows with its square. One who waits is still in the world, as if silent.
 */
public final class Leavers {
    /** A pair is a viewer and an object that it sees. So many take a few milliseconds to part. */
    private static final int PAIRS_PER_TURN = 10_000;

    private final FanoutMeter meter;
    private final Queue<LongSupplier> waiting = new ArrayDeque<>();
    private long pairsLeft = PAIRS_PER_TURN;

    public Leavers(FanoutMeter meter) {
        this.meter = meter;
    }

    /** {@code clearUp} returns how many pairs it has parted. It runs now, unless this turn is spent. */
    void add(LongSupplier clearUp) {
        if (pairsLeft > 0 && waiting.isEmpty()) {
            pairsLeft -= clearUp.getAsLong();
        } else {
            waiting.add(clearUp);
        }
    }

    public boolean areWaiting() {
        return !waiting.isEmpty();
    }

    public void takeTurn() {
        pairsLeft = PAIRS_PER_TURN;
        while (pairsLeft > 0 && !waiting.isEmpty()) {
            meter.reset();
            pairsLeft -= waiting.remove().getAsLong();
        }
    }
}
