package dev.vwip.transport.path;

import org.jspecify.annotations.Nullable;

/**
 * Finds the rate that a path carries, from the delay and the loss of acknowledged datagrams.
 *
 * <p>A path has no rate until it shows congestion: a queue that stands for a whole {@link Period}, or heavy loss. One
 * late or lost datagram only asks for more samples, so that jitter, a peer's pause and random loss cost nothing. The
 * rate is then set below what arrived, creeps up past it, and is lifted once it has been ample for a while.
 */
public final class CongestionControl {
    /** A standing queue of this length is congestion. Beside loss, a shorter one is. */
    private static final long QUEUE_NANOS = 100_000_000;

    private static final long SHORT_QUEUE_NANOS = 20_000_000;
    private static final long PERIOD_NANOS = 250_000_000;

    /** For this long after a cut the queue drains, and what arrives still shows what the path carries. */
    private static final long DRAIN_NANOS = 1_000_000_000;

    private static final long STALE_NANOS = 3_000_000_000L;
    private static final long AMPLE_NANOS = 5_000_000_000L;

    /** In bytes a second. It fits 32 kbit/s, and a session that sends less is never taken to be the cause. */
    private static final double MIN_RATE = 2500;

    private static final double BACK_OFF = 0.85;
    private static final double HEAVY_LOSS = 0.25;
    private static final int SAMPLES_TO_JUDGE_LOSS = 20;

    /** What was heard of the path since a moment. */
    private static final class Period {
        final long start;
        final long confirmedBefore;
        final long sentBefore;
        long leastQueue = Long.MAX_VALUE;
        long arrivedBytes;
        int arrived;
        int lost;

        Period(long start, long confirmedBefore, long sentBefore) {
            this.start = start;
            this.confirmedBefore = confirmedBefore;
            this.sentBefore = sentBefore;
        }

        double loss() {
            return (double) lost / (arrived + lost);
        }

        /** Whether the loss is heavy, by so many datagrams more than chance would explain. */
        boolean isLossy(double ownLoss, int margin) {
            return lost > (arrived + lost) * (ownLoss + HEAVY_LOSS) + margin;
        }

        boolean queued() {
            return leastQueue != Long.MAX_VALUE && leastQueue > (lost > 0 ? SHORT_QUEUE_NANOS : QUEUE_NANOS);
        }
    }

    private final RoundTrip roundTrip = new RoundTrip();
    private final SendWindow window = new SendWindow();
    private @Nullable Period period;

    // In bytes a second: what may be sent, 0 for any amount; and what the path carried when it was last full.
    private double rate;
    private double capacity;
    private double lastArriving;

    /** Losses of datagrams that were sent before this say nothing about the present rate. */
    private long changedAt;

    private long scarceAt;
    private double recentLoss;

    /** The loss that the path has at any rate. */
    private double ownLoss;

    private int futileCuts;

    /** The count of bytes sent when the rate last fell. The delay of those before it does not show a cut to be futile. */
    private long slowedAtBytes;

    /** Each lifting of the rate that proves too early makes the next wait twice as long. */
    private int lifts;

    public RoundTrip roundTrip() {
        return roundTrip;
    }

    public SendWindow window() {
        return window;
    }

    /** In bytes a second; 0 is no limit. */
    public long rate() {
        return (long) rate;
    }

    /** Whether as many datagrams as possible should ask for an acknowledgement. */
    public boolean wantsSamples() {
        return period != null;
    }

    /**
     * A datagram was acknowledged.
     *
     * @param through the count of bytes sent, up to its end
     * @param sent the same count now
     * @param nanos its round trip, or a negative number if it was sent twice
     * @param excusedNanos how long this node may have left the acknowledgement unread
     * @param overtakes whether an earlier datagram has yet to be acknowledged
     */
    public void arrived(
            int bytes, long through, long sent, long nanos, long excusedNanos, boolean overtakes, long now) {
        long queue = Long.MAX_VALUE;
        if (nanos >= 0) {
            roundTrip.measure(nanos);
            queue = roundTrip.queueNanos() - excusedNanos - transitNanos(bytes);
        }
        boolean troubled = queue > QUEUE_NANOS
                || (overtakes && window.confirmed() < SendWindow.FIRST_BYTES)
                || (period != null && period.isLossy(ownLoss, 0));
        window.confirm(through, sent, troubled ? 0 : overtakes || queue > SHORT_QUEUE_NANOS ? 1 : 3);
        recentLoss -= recentLoss / SAMPLES_TO_JUDGE_LOSS;
        if (period == null || now - period.start > STALE_NANOS) {
            begin(rate > 0 || (nanos >= 0 && queue > QUEUE_NANOS), sent, now);
        } else {
            period.arrived++;
            period.arrivedBytes += bytes;
            period.leastQueue = Math.min(period.leastQueue, queue);
            judge(period, sent, now);
        }
        if (rate > 0) {
            window.set((long) (rate * (0.6 + roundTrip.leastNanos() * 1e-9)));
        } else if (period == null) {
            ownLoss -= ownLoss / 100;
        }
    }

    /** A datagram has not arrived, and a later one has. */
    public void lost(long sentAt, long sent, long now) {
        if (sentAt < changedAt) {
            return;
        }
        period = period == null ? new Period(now, window.confirmed(), sent) : period;
        period.lost++;
        recentLoss += (1 - recentLoss) / SAMPLES_TO_JUDGE_LOSS;
        if (period.isLossy(ownLoss, 3)) {
            window.halve();
        }
    }

    /** What was sent until now was lost for another reason than its rate. */
    public void excuse(long now) {
        changedAt = now;
    }

    /** The time that so many bytes take to pass the path's narrowest point, as far as that is known. */
    public long transitNanos(int bytes) {
        return rate == 0 ? 0 : (long) (bytes / capacity * 1e9);
    }

    private void begin(boolean watch, long sent, long now) {
        period = watch ? new Period(now, window.confirmed(), sent) : null;
    }

    private void judge(Period heard, long sent, long now) {
        if (now - heard.start < Math.max(PERIOD_NANOS, roundTrip.leastNanos()) || heard.arrived < 2) {
            return;
        }
        double seconds = (now - heard.start) * 1e-9;
        double sending = (sent - heard.sentBefore) / seconds;
        // What passed without loss is known exactly. Otherwise only what was acknowledged is.
        double passing = (heard.lost == 0 ? window.confirmed() - heard.confirmedBefore : heard.arrivedBytes) / seconds;
        double before = rate;
        if (rate > 0) {
            if (rate <= 0.9 * capacity || rate == MIN_RATE) {
                learnOwnLoss(heard);
            }
            adjust(heard, heard.arrivedBytes / seconds, sending, now);
        } else if (Math.max(sending, passing) > MIN_RATE && (heard.queued() || heard.isLossy(ownLoss, 3))) {
            cut(passing, heard, now);
        } else if (heard.lost > 0 && heard.arrived + heard.lost < SAMPLES_TO_JUDGE_LOSS && sending > MIN_RATE) {
            return;
        } else {
            learnOwnLoss(heard);
        }
        slowedAtBytes = rate > 0 && (before == 0 || rate < before) ? sent : slowedAtBytes;
        begin(rate > 0, sent, now);
    }

    /** Takes the loss of a period in which we sent less than the path carries. */
    private void learnOwnLoss(Period heard) {
        ownLoss += (Math.min(0.6, heard.loss()) - ownLoss) * Math.min(0.5, (heard.arrived + heard.lost) / 30.0);
    }

    private void adjust(Period heard, double arriving, double sending, long now) {
        if (heard.queued() || heard.isLossy(ownLoss, 1)) {
            boolean futile = rate == MIN_RATE
                    && arriving < 1.2 * MIN_RATE
                    && heard.queued()
                    && heard.confirmedBefore >= slowedAtBytes;
            cut(Math.max(arriving, lastArriving), heard, now);
            if (futile && ++futileCuts == 3) {
                acceptPath();
            }
        } else if (heard.lost > 0 && rate > 0.9 * capacity && recentLoss > 1.5 * ownLoss + 0.04) {
            cut(Math.min(rate * (1 - ownLoss), Math.max(arriving, lastArriving)), heard, now);
        } else if (arriving > capacity && now - changedAt < Math.max(DRAIN_NANOS, 4 * roundTrip.leastNanos())) {
            capacity = arriving;
            rate = BACK_OFF * capacity;
        } else if (rate < BACK_OFF * capacity || sending > 0.8 * rate) {
            scarceAt = now;
            // Only a rate that has arrived is raised, and the faster the further it has left the old limit behind.
            double periods = (double) (now - heard.start) / Math.max(PERIOD_NANOS, roundTrip.leastNanos());
            double growth = 1 + Math.min(0.4, periods * Math.max(0.025, (rate / capacity - 1) / 3));
            rate = Math.max(Math.max(rate, BACK_OFF * capacity), growth * Math.min(rate, arriving / (1 - ownLoss)));
            futileCuts = rate > 2 * MIN_RATE ? 0 : futileCuts;
        } else if (now - scarceAt > AMPLE_NANOS << Math.min(lifts, 4)) {
            lifts++;
            rate = 0;
        }
        lastArriving = arriving;
    }

    /** A long queue is drained at half speed. */
    private void cut(double arriving, Period heard, long now) {
        capacity = Math.max(MIN_RATE, arriving / (1 - ownLoss));
        rate = Math.max(MIN_RATE, capacity * (heard.queued() && heard.leastQueue > 2 * QUEUE_NANOS ? 0.5 : BACK_OFF));
        changedAt = now;
        scarceAt = now;
    }

    /** The lowest rate has cured nothing, so the delay is not of our making. */
    private void acceptPath() {
        roundTrip.rebase();
        futileCuts = 0;
        rate = 0;
    }
}
