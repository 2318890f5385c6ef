package dev.vwip.transport.path;

import java.util.function.LongConsumer;

/** A path's round-trip time: RFC 6298's estimate, the time with empty queues, and how much it jitters. */
public final class RoundTrip {
    private static final long FIRST_WAIT_NANOS = 300_000_000;
    private static final long MIN_WAIT_NANOS = 100_000_000;
    private static final long MAX_BACKOFF_NANOS = 1_000_000_000;
    private static final long MAX_WAIT_NANOS = 4_000_000_000L;

    private static final long MAX_JITTER_NANOS = 200_000_000;

    private long smoothed;
    private long variation;
    private long least;
    private long latest;

    /** The mean fall from one sample to the next. A queue that fills has none, which tells it from jitter. */
    private long fall;

    private LongConsumer observer = nanos -> {};

    /** Has each later sample passed on. */
    public void reportTo(LongConsumer observer) {
        this.observer = observer;
    }

    public void measure(long nanos) {
        observer.accept(nanos);
        long sample = Math.max(1, nanos);
        boolean first = smoothed == 0;
        variation = first ? sample / 2 : (3 * variation + Math.abs(smoothed - sample)) / 4;
        smoothed = first ? sample : (7 * smoothed + sample) / 8;
        least = first ? sample : Math.min(least, sample);
        fall = (15 * fall + Math.max(0, latest - sample)) / 16;
        latest = sample;
    }

    /** 0 before the first measurement. */
    public long smoothedNanos() {
        return smoothed;
    }

    public long leastNanos() {
        return least;
    }

    /** How long to wait for an acknowledgement, after so many waits in vain. */
    public long waitNanos(int backoffs) {
        long base = smoothed == 0
                ? FIRST_WAIT_NANOS
                : Math.max(MIN_WAIT_NANOS, smoothed + Math.max(4 * variation, smoothed / 4));
        return Math.max(Math.min(MAX_WAIT_NANOS, base), Math.min(MAX_BACKOFF_NANOS, base << Math.min(backoffs, 4)));
    }

    /** The part of the latest sample that neither distance nor jitter explains. */
    long queueNanos() {
        return latest - least - Math.min(MAX_JITTER_NANOS, 4 * fall);
    }

    /** Takes the present delay for the path's own, as after a change of route. */
    void rebase() {
        least = latest;
    }
}
