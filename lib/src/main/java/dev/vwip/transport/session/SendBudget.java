package dev.vwip.transport.session;

/** How many bytes a session may send now: by its peer's THROTTLE, by congestion, and before its address is proven. */
final class SendBudget {
    private static final int AMPLIFICATION = 3;
    private static final long CONGESTED_BYTES_PER_SECOND = 32_000;
    private static final double BURST_SECONDS = 0.25;
    private static final int MIN_BURST_BYTES = 300;

    private boolean validated;
    private long credit;
    private long throttle;
    private long rate;
    private double tokens;
    private long refilledAt;

    SendBudget(boolean validated) {
        this.validated = validated;
    }

    boolean validated() {
        return validated;
    }

    void validate() {
        validated = true;
    }

    void received(int bytes) {
        credit += (long) AMPLIFICATION * bytes;
    }

    /** 0 lifts the limit. */
    void throttle(long bytesPerSecond) {
        throttle = bytesPerSecond;
    }

    void refill(long now, boolean congested) {
        long wanted = congested && (throttle == 0 || throttle > CONGESTED_BYTES_PER_SECOND)
                ? CONGESTED_BYTES_PER_SECOND
                : throttle;
        tokens = rate == 0 ? MIN_BURST_BYTES : tokens + (now - refilledAt) * 1e-9 * rate;
        rate = wanted;
        tokens = Math.min(tokens, burstBytes());
        refilledAt = now;
    }

    boolean limited() {
        return rate != 0;
    }

    int availableBytes() {
        return (int) tokens;
    }

    int burstBytes() {
        return (int) Math.max(MIN_BURST_BYTES, rate * BURST_SECONDS);
    }

    /** A datagram may overdraw the rate; the next then waits. */
    boolean paced() {
        return rate == 0 || tokens > 0;
    }

    /** When {@link #paced} will next hold. */
    long pacedAt() {
        return paced() ? refilledAt : refilledAt + (long) ((1 - tokens) / rate * 1e9);
    }

    boolean affords(int bytes) {
        return validated || bytes <= credit;
    }

    void spend(int bytes) {
        credit -= bytes;
        tokens -= bytes;
    }
}
