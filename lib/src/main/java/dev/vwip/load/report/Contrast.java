package dev.vwip.load.report;

import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import java.util.List;
import java.util.Locale;
import org.HdrHistogram.Histogram;

/** One metric of two results, and whether it has changed by more than the tolerance and more than chance. */
record Contrast(String metric, double base, double next, Outcome outcome) {
    static final List<String> HEADINGS = List.of("metric", "base", "new", "change", "verdict");

    /** How many standard deviations apart two figures must be. A comparison has dozens, and each could cry wolf. */
    private static final double DEVIATIONS = 3;

    private static final int MIN_SAMPLES = 30;

    /** So many are enough if even the fastest is slower than most of the base's. */
    private static final int MIN_SLOW_SAMPLES = 5;

    /** A percentile rests on the samples above it. */
    private static final int MIN_TAIL_SAMPLES = 10;

    /** A change of less than this is what an operating system's scheduler does to any run. */
    private static final double MIN_MILLIS = 2;

    /** Joins come in a rush, before either side has warmed up. */
    private static final double MIN_JOIN_MILLIS = 100;

    private static final double MIN_LOSS = 0.001;
    private static final double NOTABLE_FAILURES_A_PARTICIPANT = 0.01;

    enum Outcome {
        WORSE("WORSE"),
        BETTER("better"),
        SAME("same"),
        /** Beyond the tolerance, but too little or too uncertain to count. */
        NOISE("within noise"),
        TOO_FEW_SAMPLES("too few samples");

        final String label;

        Outcome(String label) {
            this.label = label;
        }
    }

    /**
     * How bad a figure is, with the range that chance leaves it.
     *
     * @param least the smallest change that counts
     */
    private record Estimate(double value, double low, double high, double least, boolean enough) {
        boolean isClearlyAbove(Estimate other) {
            return low > other.high && value - other.value >= Math.max(least, other.least);
        }
    }

    static Contrast of(String name, RunResult base, RunResult next, double tolerance) {
        Metric metric = Metric.named(name);
        Estimate before = estimate(metric, base);
        Estimate after = estimate(metric, next);
        Outcome outcome;
        if (before.enough
                && hasSameCrowd(base, next)
                && (Double.isNaN(after.value) || (!after.enough && isStarved(metric, base, next, tolerance)))) {
            outcome = Outcome.WORSE;
        } else if (!before.enough || !after.enough) {
            outcome = Outcome.TOO_FEW_SAMPLES;
        } else if (after.value > before.value * (1 + tolerance) * moreDelivered(metric, base, next)) {
            outcome = after.isClearlyAbove(before) ? Outcome.WORSE : Outcome.NOISE;
        } else if (before.value > after.value * (1 + tolerance)) {
            outcome = before.isClearlyAbove(after) ? Outcome.BETTER : Outcome.NOISE;
        } else {
            outcome = Outcome.SAME;
        }
        return new Contrast(name, metric.value(base), metric.value(next), outcome);
    }

    /** A bubble that loses fewer updates than it did sends more bytes a second, by this factor, and is no worse for it. */
    private static double moreDelivered(Metric metric, RunResult base, RunResult next) {
        String delivered = (metric.group().isEmpty() ? "" : metric.group() + ":") + "delivered";
        double factor = metric.key().equals("bytes_per_s") ? next.value(delivered) / base.value(delivered) : 1;
        return Double.isFinite(factor) ? Math.max(1, factor) : 1;
    }

    /** Only then is it the bubble's fault that something which used to happen never did. */
    private static boolean hasSameCrowd(RunResult base, RunResult next) {
        return (base.conditions().groups().isEmpty()
                        || next.conditions().groups().isEmpty())
                ? base.conditions().scenario().equals(next.conditions().scenario())
                : base.conditions().groups().equals(next.conditions().groups());
    }

    /** A script waits for its answers, so the slower the bubble has become, the fewer samples there are to show it. */
    private static boolean isStarved(Metric metric, RunResult base, RunResult next, double tolerance) {
        if (metric.times() == null || !metric.key().matches("(timer|response)\\.[^.]+\\.p50")) {
            return false;
        }
        Histogram times = metric.times().apply(metric.tally(next));
        double usual = LoadTally.percentileMs(metric.times().apply(metric.tally(base)), 90);
        double lag = LoadTally.percentileMs(next.total().lag, 99);
        double fastest = LoadTally.percentileMs(times, 0) - (Double.isNaN(lag) ? 0 : lag);
        return times.getTotalCount() >= MIN_SLOW_SAMPLES
                && fastest > usual * (1 + tolerance)
                && fastest - usual >= leastMillis(metric);
    }

    private static double leastMillis(Metric metric) {
        return metric.key().startsWith("response.join.") ? MIN_JOIN_MILLIS : MIN_MILLIS;
    }

    private static Estimate estimate(Metric metric, RunResult result) {
        LoadTally tally = metric.tally(result);
        double value = metric.value(result);
        if (metric.times() != null) {
            return percentile(metric, metric.times().apply(tally), result);
        } else if (metric.unit() == Metric.Unit.SHARE) {
            return loss(1 - value, independent(tally.get(Count.EXPECTED), result));
        } else if (metric.unit() == Metric.Unit.COUNT) {
            return failures(value, tally.get(Count.PARTICIPANTS));
        }
        return bytes(value, tally, result);
    }

    /** Walkers move at a steady rate, but what scripts do may be drawn at random, and its count then varies by its square root. */
    private static Estimate bytes(double value, LoadTally tally, RunResult result) {
        long answers = answers(result.total());
        long samples = result.total().get(Count.MOVEMENTS) + answers;
        double spread = value * DEVIATIONS * Math.sqrt((double) answers) / Math.max(1, samples);
        boolean enough =
                Double.isFinite(value) && independent(tally.allUpdates(), result) + answers(tally) >= MIN_SAMPLES;
        return new Estimate(value, value - spread, value + spread, 0, enough);
    }

    private static long answers(LoadTally tally) {
        return tally.responses.values().stream()
                .mapToLong(Histogram::getTotalCount)
                .sum();
    }

    /** One late movement is late for all who see it, so it counts once. */
    private static double independent(long updates, RunResult result) {
        long movements = result.total().get(Count.MOVEMENTS);
        return (double) (movements == 0 ? updates : Math.min(updates, movements));
    }

    /** The rank of a percentile among the samples is binomial. The generator's own lag is part of the time, and no evidence. */
    private static Estimate percentile(Metric metric, Histogram times, RunResult result) {
        double share = Double.parseDouble(metric.key().substring(metric.key().lastIndexOf(".p") + 2)) / 100;
        double samples = metric.key().startsWith("latency.")
                ? independent(times.getTotalCount(), result)
                : (double) times.getTotalCount();
        double spread = DEVIATIONS * Math.sqrt(share * (1 - share) / Math.max(1, samples));
        double lag = LoadTally.percentileMs(result.total().lag, 100 * share);
        return new Estimate(
                metric.value(result),
                LoadTally.percentileMs(times, 100 * Math.max(0, share - spread)) - (Double.isNaN(lag) ? 0 : lag),
                LoadTally.percentileMs(times, 100 * Math.min(1, share + spread)),
                leastMillis(metric),
                samples >= MIN_SAMPLES && Math.round(samples * (1 - share)) >= MIN_TAIL_SAMPLES);
    }

    /** Wilson's interval, which holds where nothing at all was lost. */
    private static Estimate loss(double share, double samples) {
        double weight = DEVIATIONS * DEVIATIONS / samples;
        double middle = (share + weight / 2) / (1 + weight);
        double spread = Math.sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight);
        return new Estimate(share, middle - spread, middle + spread, MIN_LOSS, samples >= MIN_SAMPLES);
    }

    /** A count varies by its square root. Where there were none, a few count if the crowd is small. */
    private static Estimate failures(double count, long participants) {
        double spread = Math.sqrt(count);
        double least = Math.min(DEVIATIONS * DEVIATIONS, participants * NOTABLE_FAILURES_A_PARTICIPANT);
        return new Estimate(count, count - spread, count + spread, least, !Double.isNaN(count));
    }

    /** From the base to the new, as a share of the base. */
    double change() {
        return base == next ? 0 : next / base - 1;
    }

    List<String> cells() {
        Metric.Unit unit = Metric.named(metric).unit();
        String change = Double.isFinite(change()) ? String.format(Locale.ROOT, "%+,.1f%%", 100 * change()) : "-";
        return List.of(metric, unit.show(base), unit.show(next), change, outcome.label);
    }
}
