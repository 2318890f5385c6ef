package dev.vwip.load.measure;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;

/** The counts and times of a stretch of a run. Times are kept in microseconds. One thread at a time uses it. */
public final class LoadTally {
    public static final String JOIN = "join";

    private static final int MAX_KINDS_OF_FAILURE = 100;
    private static final String OTHER_FAILURES = "(other failures)";
    private static final Pattern SCRIPT_LINE = Pattern.compile(":\\d{1,7}: ");
    private static final Pattern QUOTED = Pattern.compile("'[^']{0,200}'");
    private static final Pattern PARTICULARS =
            Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(?<=[\\p{L}_-])\\d++");

    /** From when a movement was due until it reached an observer. */
    public final Histogram transit = times();
    /** For a movement that never came: from when it was due until a later one of the same object did. */
    public final Histogram overtaken = times();
    /** From when something was due until the generator did it. */
    public final Histogram lag = times();

    public final SortedMap<String, Histogram> responses = new TreeMap<>();
    public final SortedMap<String, Histogram> timers = new TreeMap<>();

    /** Each kind of failure, in the words of its first. */
    public final SortedMap<String, Long> failures = new TreeMap<>();

    /** The part of all this that each group's participants counted. */
    public final SortedMap<String, LoadTally> groups = new TreeMap<>();

    private final Map<String, String> firstOfKind = new HashMap<>();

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
        String kind = kindOf(reason);
        if (firstOfKind.size() < MAX_KINDS_OF_FAILURE) {
            firstOfKind.putIfAbsent(kind, reason);
        }
        failures.merge(firstOfKind.getOrDefault(kind, OTHER_FAILURES), times, Long::sum);
    }

    /** Failures are equal if they differ only in ids, numbered names and, on one line of a script, what is in quotes. */
    private static String kindOf(String reason) {
        Matcher line = SCRIPT_LINE.matcher(reason);
        int start = line.find() ? line.end() : 0;
        String rest =
                start == 0 ? reason : QUOTED.matcher(reason.substring(start)).replaceAll("");
        return reason.substring(0, start) + PARTICULARS.matcher(rest).replaceAll("#");
    }

    public Histogram timer(String name) {
        return timers.computeIfAbsent(name, unknown -> times());
    }

    public void timed(String name, long nanos) {
        record(timer(name), nanos);
    }

    public LoadTally group(String name) {
        return groups.computeIfAbsent(name, unknown -> new LoadTally());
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
        other.timers.forEach((name, times) -> timer(name).add(times));
        other.failures.forEach(this::failed);
        other.groups.forEach((name, part) -> group(name).add(part));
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
        groups.forEach((name, part) -> kept.groups.put(name, part.joinsAndFailures()));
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
