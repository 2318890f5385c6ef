package dev.vwip.transport.path;

/** How many bytes a session may send now: by its peer's THROTTLE, by congestion, and before its address is proven. */
public final class SendBudget {
    private static final int AMPLIFICATION = 3;
    private static final double BURST_SECONDS = 0.25;
    private static final int MIN_BURST_BYTES = 300;

    private boolean validated;
    private long credit;
    private long throttle;
    private long rate;
    private double tokens;
    private long refilledAt;

    public SendBudget(boolean validated) {
        this.validated = validated;
    }

    public boolean validated() {
        return validated;
    }

    public void validate() {
        validated = true;
    }

    public void received(int bytes) {
        credit += (long) AMPLIFICATION * bytes;
    }

    /** 0 lifts the limit. */
    public void throttle(long bytesPerSecond) {
        throttle = bytesPerSecond;
    }

    /** {@code pathRate} is in bytes a second, and 0 for a path that is not congested. */
    public void refill(long now, long pathRate) {
        tokens = rate == 0 ? MIN_BURST_BYTES : tokens + (now - refilledAt) * 1e-9 * rate;
        rate = throttle == 0 || pathRate == 0 ? throttle + pathRate : Math.min(throttle, pathRate);
        tokens = Math.min(tokens, burstBytes());
        refilledAt = now;
    }

    /** Whether congestion alone, and not the peer's wish, has brought the rate down to a few datagrams a second. */
    public boolean isCrawling() {
        return throttle == 0 && rate != 0 && burstBytes() < 2 * DatagramSize.SAFE_BYTES;
    }

    public boolean limited() {
        return rate != 0;
    }

    public int availableBytes() {
        return (int) tokens;
    }

    public int burstBytes() {
        return (int) Math.max(MIN_BURST_BYTES, rate * BURST_SECONDS);
    }

    /** A datagram may overdraw the rate; the next then waits. */
    public boolean paced() {
        return rate == 0 || tokens > 0;
    }

    /** When {@link #paced} will next hold. */
    public long pacedAt() {
        return paced() ? refilledAt : refilledAt + (long) ((1 - tokens) / rate * 1e9);
    }

    public boolean affords(int bytes) {
        return validated || bytes <= credit;
    }

    /** Bare acknowledgements are not {@code paced}, or a peer that sends much would leave no room for anything else. */
    public void spend(int bytes, boolean paced) {
        credit -= bytes;
        tokens -= paced ? bytes : 0;
        if (isCrawling()) {
            tokens = Math.max(tokens, -2 * DatagramSize.SAFE_BYTES);
        }
    }
}
