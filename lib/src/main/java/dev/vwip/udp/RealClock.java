package dev.vwip.udp;

import java.io.InterruptedIOException;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** The time that nodes are given: nanoseconds since 1970, from a clock that never steps. */
public final class RealClock {
    private static final long STARTED_NANOS = System.nanoTime();
    private static final long STARTED_EPOCH_NANOS = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());

    private RealClock() {}

    public static long nowNanos() {
        return STARTED_EPOCH_NANOS + (System.nanoTime() - STARTED_NANOS);
    }

    /** The system's time, which may step. It is for logs, which are read beside those of other programs. */
    public static Instant wallTime() {
        return Instant.now();
    }

    public static void sleep(long nanos) throws InterruptedIOException {
        try {
            TimeUnit.NANOSECONDS.sleep(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }
}
