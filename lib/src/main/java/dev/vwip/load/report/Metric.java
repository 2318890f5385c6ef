package dev.vwip.load.report;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.text.Durations;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.scenario.Quantities;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * A figure of a result that a threshold can name, such as {@code delivered} or {@code trader:latency.p99}.
 *
 * @param group whose participants counted it; empty for all
 * @param key its name without the group
 * @param times the samples that it is a statistic of, if it is a time
 */
record Metric(String group, String key, Unit unit, @Nullable Function<LoadTally, Histogram> times, Reading reading) {
    /** Gives NaN where there are no samples. */
    interface Reading {
        double of(LoadTally tally, RunResult result);
    }

    /** The commands that the bubble answers or echoes. */
    private static final List<String> COMMANDS = List.of(
            LoadTally.JOIN, "inject", "modify", "eject", "examine", "upgrade", "metadata", "interact", "say", "act");

    private static final Pattern STATISTIC = Pattern.compile("(.+?)\\.(p(100|\\d{1,2}(?:\\.\\d{1,4})?)|min|mean|max)");
    private static final Map<String, Function<LoadTally, Histogram>> TIMES = fixedTimes();
    private static final Pattern TIMER = Pattern.compile("timer\\.([\\w-]+)");
    private static final List<Metric> PLAIN = List.of(
            new Metric("", "delivered", Unit.SHARE, null, (tally, result) -> tally.delivered()),
            new Metric(
                    "",
                    "bytes_per_update",
                    Unit.NUMBER,
                    null,
                    (tally, result) -> ratio(tally.get(Count.UPDATE_BYTES), (double) tally.allUpdates())),
            new Metric(
                    "",
                    "bytes_per_s",
                    Unit.NUMBER,
                    null,
                    (tally, result) -> ratio(
                            tally.get(Count.BYTES_RECEIVED), result.conditions().seconds())),
            new Metric(
                    "",
                    "updates_per_s",
                    Unit.NUMBER,
                    null,
                    (tally, result) ->
                            ratio(tally.get(Count.UPDATES), result.conditions().seconds())),
            count(Count.EXPECTED_REFUSALS),
            count(Count.PARTICIPANTS),
            count(Count.JOINED),
            count(Count.UPDATES),
            count(Count.RESENDS),
            count(Count.DUPLICATES),
            count(Count.FAILURES));

    enum Unit {
        MILLISECONDS,
        SHARE,
        NUMBER,
        COUNT;

        double read(String text) {
            return switch (this) {
                case MILLISECONDS -> Durations.parse(text).toNanos() / 1e6;
                case SHARE -> Quantities.share(text);
                case NUMBER, COUNT -> Quantities.number(text);
            };
        }

        String show(double value) {
            return switch (this) {
                case MILLISECONDS -> FigureText.millis(value);
                case SHARE -> FigureText.percent(value);
                case NUMBER -> FigureText.figure(value);
                case COUNT -> FigureText.count(value);
            };
        }
    }

    static Metric named(String name) {
        int colon = name.lastIndexOf(':');
        String group = name.substring(0, Math.max(0, colon));
        String key = name.substring(colon + 1);
        Matcher parts = STATISTIC.matcher(key);
        Function<LoadTally, Histogram> times = parts.matches() ? times(parts.group(1)) : null;
        if (times != null) {
            ToDoubleFunction<Histogram> statistic = statistic(parts.group(2));
            return new Metric(
                    group,
                    key,
                    Unit.MILLISECONDS,
                    times,
                    (tally, result) -> statistic.applyAsDouble(times.apply(tally)));
        }
        Metric plain = PLAIN.stream()
                .filter(metric -> metric.key.equals(key))
                .findFirst()
                .orElseThrow(() -> unknown(key));
        return new Metric(group, key, plain.unit, null, plain.reading);
    }

    static boolean isCommand(String name) {
        return COMMANDS.contains(name);
    }

    static boolean isTimer(String name) {
        return TIMER.matcher("timer." + name).matches();
    }

    private static @Nullable Function<LoadTally, Histogram> times(String name) {
        Matcher timer = TIMER.matcher(name);
        return timer.matches()
                ? tally -> tally.timers.getOrDefault(timer.group(1), LoadTally.times())
                : TIMES.get(name);
    }

    /** What its group counted, which is nothing if the result has no such group. */
    LoadTally tally(RunResult result) {
        LoadTally tally =
                group.isEmpty() ? result.total() : result.total().groups.get(group);
        return tally == null ? new LoadTally() : tally;
    }

    double value(RunResult result) {
        return group.isEmpty() || result.total().groups.containsKey(group)
                ? reading.of(tally(result), result)
                : Double.NaN;
    }

    /**
     * The least that it can come to, if its samples grow to so many times their number. Minus infinity where there is no
     * saying.
     */
    double floor(RunResult result, double growth) {
        String statistic = key.substring(key.lastIndexOf('.') + 1);
        if (unit == Unit.COUNT || statistic.equals("max") || statistic.equals("p100")) {
            return value(result);
        } else if (times == null || statistic.equals("min")) {
            return Double.NEGATIVE_INFINITY;
        } else if (statistic.equals("mean")) {
            return value(result) / growth;
        }
        double percentile = 100 - (100 - Double.parseDouble(statistic.substring(1))) * growth;
        return percentile > 0
                ? LoadTally.percentileMs(times.apply(tally(result)), percentile)
                : Double.NEGATIVE_INFINITY;
    }

    /** As {@link #floor}, the most. */
    double ceiling(RunResult result, double growth) {
        if (unit == Unit.SHARE) {
            return 1 - (1 - value(result)) / growth;
        }
        return key.endsWith(".min") ? value(result) : Double.POSITIVE_INFINITY;
    }

    private static ToDoubleFunction<Histogram> statistic(String name) {
        return switch (name) {
            case "mean" -> LoadTally::meanMs;
            case "min" -> times -> LoadTally.percentileMs(times, 0);
            case "max" -> times -> LoadTally.percentileMs(times, 100);
            default -> times -> LoadTally.percentileMs(times, Double.parseDouble(name.substring(1)));
        };
    }

    private static IllegalArgumentException unknown(String name) {
        List<String> known = Stream.concat(
                        PLAIN.stream().map(Metric::key),
                        Stream.concat(TIMES.keySet().stream(), Stream.of("timer.NAME"))
                                .map(times -> times + ".p99"))
                .toList();
        String hint = times(name) != null ? "; did you mean '" + name + ".p99'?" : NearMiss.hint(name, known);
        return new IllegalArgumentException(
                "unknown metric '" + name + "'" + (hint.isEmpty() ? "; there are " + String.join(", ", known) : hint));
    }

    private static Map<String, Function<LoadTally, Histogram>> fixedTimes() {
        Map<String, Function<LoadTally, Histogram>> times = new LinkedHashMap<>();
        times.put("latency", LoadTally::latency);
        times.put("transit", tally -> tally.transit);
        times.put("lag", tally -> tally.lag);
        COMMANDS.forEach(command ->
                times.put("response." + command, tally -> tally.responses.getOrDefault(command, LoadTally.times())));
        return times;
    }

    private static Metric count(Count count) {
        return new Metric("", count.key(), Unit.COUNT, null, (tally, result) -> (double) tally.get(count));
    }

    private static double ratio(long amount, double per) {
        return per == 0 ? Double.NaN : amount / per;
    }
}
