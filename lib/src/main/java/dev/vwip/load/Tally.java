package dev.vwip.load;

import java.util.SortedMap;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/** The counts and times of a stretch of a run. Times are kept in microseconds. One thread at a time uses it. */
final class Tally {
    static final String JOIN = "join";

    private static final int MAX_KINDS_OF_FAILURE = 100;
    private static final String OTHER_FAILURES = "(other failures)";

    /** From when a movement was due until it reached an observer. */
    final Histogram transit = times();
    /** For a movement that never came: from when it was due until a later one of the same object did. */
    final Histogram overtaken = times();
    /** From when something was due until the generator did it. */
    final Histogram lag = times();

    final SortedMap<String, Histogram> responses = new TreeMap<>();
    final SortedMap<String, Long> failures = new TreeMap<>();

    /** Movements that were due before this belong to the warm-up, whenever they arrive. */
    long measuredFrom;

    private final long[] counts = new long[Count.values().length];

    static Histogram times() {
        return new Histogram(3);
    }

    long get(Count count) {
        return counts[count.ordinal()];
    }

    void add(Count count, long amount) {
        counts[count.ordinal()] += amount;
    }

    void arrived(long nanos) {
        add(Count.UPDATES, 1);
        add(Count.EXPECTED, 1);
        record(transit, nanos);
    }

    void overtaken(long nanos) {
        add(Count.EXPECTED, 1);
        record(overtaken, nanos);
    }

    void lagged(long nanos) {
        record(lag, nanos);
    }

    void answered(String command, long nanos) {
        record(response(command), nanos);
    }

    Histogram response(String command) {
        return responses.computeIfAbsent(command, name -> times());
    }

    void failed(String reason, long times) {
        add(Count.FAILURES, times);
        boolean room = failures.size() < MAX_KINDS_OF_FAILURE || failures.containsKey(reason);
        failures.merge(room ? reason : OTHER_FAILURES, times, Long::sum);
    }

    private static void record(Histogram times, long nanos) {
        times.recordValue(Math.max(0, nanos) / 1000);
    }

    /** How long observers waited for each movement, or for one that replaced it. */
    Histogram latency() {
        Histogram latency = transit.copy();
        latency.add(overtaken);
        return latency;
    }

    void add(Tally other) {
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
    Tally joinsAndFailures() {
        Tally kept = new Tally();
        kept.add(Count.PARTICIPANTS, get(Count.PARTICIPANTS));
        kept.add(Count.JOINED, get(Count.JOINED));
        kept.add(Count.OBSERVERS, get(Count.OBSERVERS));
        if (responses.containsKey(JOIN)) {
            kept.response(JOIN).add(response(JOIN));
        }
        failures.forEach(kept::failed);
        return kept;
    }

    long allUpdates() {
        return get(Count.UPDATES) + get(Count.FOREIGN_UPDATES);
    }

    /** NaN where nobody should have seen anything. */
    double delivered() {
        return (double) get(Count.UPDATES) / get(Count.EXPECTED);
    }

    /** NaN where there are no samples. */
    static double percentileMs(Histogram times, double percentile) {
        return times.getTotalCount() == 0 ? Double.NaN : times.getValueAtPercentile(percentile) / 1000.0;
    }

    static double meanMs(Histogram times) {
        return times.getTotalCount() == 0 ? Double.NaN : times.getMean() / 1000;
    }
}
