package dev.vwip.load.measure;

import java.util.SortedMap;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** The counts and times of a stretch of a run. Times are kept in microseconds. One thread at a time uses it. */
public final class LoadTally {
    public static final String JOIN = "join";

    private static final int MAX_KINDS_OF_FAILURE = 100;
    private static final String OTHER_FAILURES = "(other failures)";

    /** From when a movement was due until it reached an observer. */
    public final Histogram transit = times();
    /** For a movement that never came: from when it was due until a later one of the same object did. */
    public final Histogram overtaken = times();
    /** From when something was due until the generator did it. */
    public final Histogram lag = times();

    public final SortedMap<String, Histogram> responses = new TreeMap<>();
    public final SortedMap<String, Long> failures = new TreeMap<>();

    /** Movements that were due before this belong to the warm-up, whenever they arrive. */
    public long measuredFrom;

    private final long[] counts = new long[Count.values().length];

    public static Histogram times() {
        return new Histogram(3);
    }

    public long get(Count count) {
        return counts[count.ordinal()];
    }

    public void add(Count count, long amount) {
        counts[count.ordinal()] += amount;
    }

    public void arrived(long nanos) {
        add(Count.UPDATES, 1);
        add(Count.EXPECTED, 1);
        record(transit, nanos);
    }

    void overtaken(long nanos) {
        add(Count.EXPECTED, 1);
        record(overtaken, nanos);
    }

    public void lagged(long nanos) {
        record(lag, nanos);
    }

    public void answered(String command, long nanos) {
        record(response(command), nanos);
    }

    public Histogram response(String command) {
        return responses.computeIfAbsent(command, name -> times());
    }

    public void failed(String reason, long times) {
        add(Count.FAILURES, times);
        boolean room = failures.size() < MAX_KINDS_OF_FAILURE || failures.containsKey(reason);
        failures.merge(room ? reason : OTHER_FAILURES, times, Long::sum);
    }

    private static void record(Histogram times, long nanos) {
        times.recordValue(Math.max(0, nanos) / 1000);
    }

    /** How long observers waited for each movement, or for one that replaced it. */
    public Histogram latency() {
        Histogram latency = transit.copy();
        latency.add(overtaken);
        return latency;
    }

    public void add(LoadTally other) {
        for (Count count : Count.values()) {
            add(count, count == Count.FAILURES ? 0 : other.get(count));
        }
        transit.add(other.transit);
        overtaken.add(other.overtaken);
        lag.add(other.lag);
        other.responses.forEach((command, times) -> response(command).add(times));
        other.failures.forEach(this::failed);
    }

    /** The part that counts even before the warm-up is over. */
    public LoadTally joinsAndFailures() {
        LoadTally kept = new LoadTally();
        kept.add(Count.PARTICIPANTS, get(Count.PARTICIPANTS));
        kept.add(Count.JOINED, get(Count.JOINED));
        kept.add(Count.OBSERVERS, get(Count.OBSERVERS));
        if (responses.containsKey(JOIN)) {
            kept.response(JOIN).add(response(JOIN));
        }
        failures.forEach(kept::failed);
        return kept;
    }

    public long allUpdates() {
        return get(Count.UPDATES) + get(Count.FOREIGN_UPDATES);
    }

    /** NaN where nobody should have seen anything. */
    public double delivered() {
        return (double) get(Count.UPDATES) / get(Count.EXPECTED);
    }

    /** NaN where there are no samples. */
    public static double percentileMs(Histogram times, double percentile) {
        return times.getTotalCount() == 0 ? Double.NaN : times.getValueAtPercentile(percentile) / 1000.0;
    }

    public static double meanMs(Histogram times) {
        return times.getTotalCount() == 0 ? Double.NaN : times.getMean() / 1000;
    }
}
