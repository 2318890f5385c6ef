package dev.vwip.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** The wording and the tables that the text summary and the page share. Nothing here is escaped. */
final class Summary {
    private static final List<Double> PERCENTILES = List.of(50.0, 90.0, 99.0, 99.9, 100.0);

    private final LoadResult result;
    private final Tally total;

    /** A figure with what it is made of. */
    record Figure(String name, String value, String detail) {}

    Summary(LoadResult result) {
        this.result = result;
        this.total = result.total;
    }

    String conditions() {
        Conditions conditions = result.conditions;
        Impairment path = conditions.impairment();
        List<String> words = new ArrayList<>(List.of(
                conditions.url(),
                conditions.extended() ? "extended MXP" : "plain MXP 0.5",
                String.format(Locale.ROOT, "%.1f s measured", conditions.seconds())));
        if (result.parts.size() > 1) {
            words.add(result.parts.size() + " generators");
        }
        result.parts.stream()
                .filter(part -> result.parts.size() == 1 && part.shard().count() > 1)
                .forEach(part -> words.add("shard " + part.shard()));
        if (!path.equals(Impairment.NONE)) {
            words.add(Quantities.percent(path.loss()) + " loss, " + path.delay().toMillis() + " ms delay and "
                    + path.jitter().toMillis() + " ms jitter each way");
        }
        return String.join(", ", words);
    }

    List<Figure> figures() {
        return List.of(
                new Figure(
                        "joined",
                        count(Count.JOINED),
                        "of " + count(Count.PARTICIPANTS) + " participants"
                                + (total.get(Count.OBSERVERS) < total.get(Count.JOINED)
                                        ? ", " + count(Count.OBSERVERS) + " observing"
                                        : "")),
                new Figure(
                        "delivered",
                        Quantities.percent(total.delivered()),
                        count(Count.UPDATES) + " of " + count(Count.EXPECTED) + " updates"),
                new Figure(
                        "updates a second",
                        Quantities.count(result.value("updates_per_s")),
                        "from " + count(Count.MOVEMENTS) + " movements"),
                new Figure(
                        "bytes an update",
                        Quantities.figure(result.value("bytes_per_update")),
                        megabytes(Count.BYTES_RECEIVED) + " in, " + megabytes(Count.BYTES_SENT) + " out"),
                new Figure("resends", count(Count.RESENDS), count(Count.DUPLICATES) + " duplicates received"),
                new Figure("failures", count(Count.FAILURES), ""));
    }

    /** A heading row, and a row for each kind of time. */
    List<List<String>> times() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("time (ms)", "samples", "p50", "p90", "p99", "p99.9", "max"));
        rows.add(row("latency", total.latency()));
        rows.add(row("transit", total.transit));
        total.responses.forEach((command, times) -> rows.add(row("response." + command, times)));
        rows.add(row("lag (the generator's)", total.lag));
        return rows;
    }

    private static List<String> row(String name, Histogram times) {
        return Stream.concat(
                        Stream.of(name, Quantities.count((double) times.getTotalCount())),
                        PERCENTILES.stream()
                                .map(percentile -> Quantities.figure(Tally.percentileMs(times, percentile))))
                .toList();
    }

    /** Each reason with its count, the commonest first. */
    List<List<String>> failures() {
        return total.failures.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(failure -> List.of(Quantities.count(failure.getValue().doubleValue()), failure.getKey()))
                .toList();
    }

    String largestCrowd() {
        boolean bounded = result.trials.stream().anyMatch(trial -> !trial.passed());
        return result.largestCrowd() == 0
                ? "no crowd passed"
                : "largest crowd: " + (bounded ? "" : "at least ") + Quantities.count(result.largestCrowd());
    }

    private String count(Count count) {
        return Quantities.count((double) total.get(count));
    }

    private String megabytes(Count count) {
        return Quantities.figure(total.get(count) / 1e6) + " MB";
    }
}
