package dev.vwip.bubble.peer;

/**
 * Measures what the bubble sends on someone's account, and turns it into time. An account is the moment until which its
 * holder has used up its rate: one that lies ahead is a debt to wait out, and one that lies behind allows a burst.
 */
public final class FanoutMeter {
    /** The work of one guaranteed delivery, as so many bytes more. */
    private static final int DELIVERY_BYTES = 200;

    /** A movement is encoded once, and then only copied. */
    private static final int MOVEMENT_BYTES = 16;

    private static final long BURST_NANOS = 250_000_000;

    /** Less than any peer waits for an acknowledgement. */
    private static final long MAX_DEBT_NANOS = 4_000_000_000L;

    private final BubbleClock clock;
    private final double nanosPerByte;
    private long nanos;

    public FanoutMeter(BubbleClock clock, long bytesPerSecond) {
        this.clock = clock;
        this.nanosPerByte = 1e9 / bytesPerSecond;
    }

    /** A message goes to so many receivers. */
    public void add(int bytes, int receivers) {
        nanos += (long) (nanosPerByte * receivers * (DELIVERY_BYTES + bytes));
    }

    public void addMovement(int receivers) {
        nanos += (long) (nanosPerByte * MOVEMENT_BYTES * receivers);
    }

    public void addNanos(long more) {
        nanos += more;
    }

    /** Adds the part of an account that time has not yet paid for. */
    public void addUnpaid(long account) {
        nanos += Math.max(0, account - (clock.now() - BURST_NANOS));
    }

    /** Forgets what was measured, which was on nobody's account. */
    public void reset() {
        nanos = 0;
    }

    /** Returns an account with what was measured charged to it, and starts again. */
    public long charge(long account) {
        long charged = Math.min(Math.max(account, clock.now() - BURST_NANOS) + nanos, clock.now() + MAX_DEBT_NANOS);
        nanos = 0;
        return charged;
    }

    /** Whether an account is so deep in debt that more could hardly be charged to it. */
    public boolean isExhausted(long account) {
        return account > clock.now() + MAX_DEBT_NANOS - BURST_NANOS;
    }

    /** Whether an account is as good as new. */
    public boolean isPaid(long account) {
        return account <= clock.now() - BURST_NANOS;
    }
}
