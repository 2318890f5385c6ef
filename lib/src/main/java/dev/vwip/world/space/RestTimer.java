package dev.vwip.world.space;

/**
 * Tells when a mover has come to rest. Movements are not guaranteed and may overtake each other, so the last one is
 * then sent again, guaranteed, late enough to follow any straggler.
 */
public final class RestTimer {
    private static final long MIN_NANOS = 400_000_000;
    private static final long MAX_NANOS = 3_000_000_000L;

    private long movedAt;
    private long restsAt;

    /** The wait follows the mover's own rhythm, so that a slow one is not taken to stop after each step. */
    public void moved(long now) {
        long interval = now - movedAt;
        restsAt = now + (interval > MAX_NANOS / 2 ? MIN_NANOS : Math.max(MIN_NANOS, 2 * interval));
        movedAt = now;
    }

    public long restsAt() {
        return restsAt;
    }
}
