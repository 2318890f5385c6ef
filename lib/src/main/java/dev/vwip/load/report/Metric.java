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

/**
 * A figure of a result that a threshold can name.
 *
 * @param reading gives NaN where there are no samples
 */
record Metric(String name, Unit unit, ToDoubleFunction<RunResult> reading) {
    /** The commands that the bubble answers or echoes. */
    private static final List<String> COMMANDS = List.of(
            LoadTally.JOIN, "inject", "modify", "eject", "examine", "upgrade", "metadata", "interact", "say", "act");

    private static final Pattern STATISTIC = Pattern.compile("(.+?)\\.(p(100|\\d{1,2}(?:\\.\\d{1,4})?)|min|mean|max)");
    private static final Map<String, Function<LoadTally, Histogram>> TIMES = times();
    private static final List<Metric> PLAIN = List.of(
            new Metric("delivered", Unit.SHARE, result -> result.total().delivered()),
            new Metric("bytes_per_update", Unit.NUMBER, Metric::bytesPerUpdate),
            new Metric("updates_per_s", Unit.NUMBER, Metric::updatesPerSecond),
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
        Matcher parts = STATISTIC.matcher(name);
        Function<LoadTally, Histogram> times = parts.matches() ? TIMES.get(parts.group(1)) : null;
        if (times != null) {
            ToDoubleFunction<Histogram> statistic = statistic(parts.group(2));
            return new Metric(name, Unit.MILLISECONDS, result -> statistic.applyAsDouble(times.apply(result.total())));
        }
        return PLAIN.stream()
                .filter(metric -> metric.name.equals(name))
                .findFirst()
                .orElseThrow(() -> unknown(name));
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
                        PLAIN.stream().map(Metric::name),
                        TIMES.keySet().stream().map(times -> times + ".p99"))
                .toList();
        String hint = TIMES.containsKey(name) ? "; did you mean '" + name + ".p99'?" : NearMiss.hint(name, known);
        return new IllegalArgumentException(
                "unknown metric '" + name + "'" + (hint.isEmpty() ? "; there are " + String.join(", ", known) : hint));
    }

    private static Map<String, Function<LoadTally, Histogram>> times() {
        Map<String, Function<LoadTally, Histogram>> times = new LinkedHashMap<>();
        times.put("latency", LoadTally::latency);
        times.put("transit", tally -> tally.transit);
        times.put("lag", tally -> tally.lag);
        COMMANDS.forEach(command ->
                times.put("response." + command, tally -> tally.responses.getOrDefault(command, LoadTally.times())));
        return times;
    }

    private static Metric count(Count count) {
        return new Metric(count.key(), Unit.COUNT, result -> result.total().get(count));
    }

    private static double bytesPerUpdate(RunResult result) {
        long updates = result.total().allUpdates();
        return updates == 0 ? Double.NaN : (double) result.total().get(Count.UPDATE_BYTES) / updates;
    }

    private static double updatesPerSecond(RunResult result) {
        double seconds = result.conditions().seconds();
        return seconds == 0 ? Double.NaN : result.total().get(Count.UPDATES) / seconds;
    }
}
