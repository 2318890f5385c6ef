package dev.vwip.load.report;

import dev.vwip.load.Impairment;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** The wording and the tables that the text summary and the page share. Nothing here is escaped. */
final class ReportTables {
    private static final List<Double> PERCENTILES = List.of(50.0, 90.0, 99.0, 99.9, 100.0);

    private final RunResult result;
    private final LoadTally total;

    /** A figure with what it is made of. */
    record Figure(String name, String value, String detail) {}

    ReportTables(RunResult result) {
        this.result = result;
        this.total = result.total();
    }

    String conditions() {
        RunConditions conditions = result.conditions();
        Impairment path = conditions.impairment();
        List<String> words = new ArrayList<>(List.of(
                conditions.url(),
                conditions.extended() ? "extended MXP" : "plain MXP 0.5",
                String.format(Locale.ROOT, "%.1f s measured", conditions.seconds())));
        if (result.generators().size() > 1) {
            words.add(result.generators().size() + " generators");
        }
        result.generators().stream()
                .filter(generator ->
                        result.generators().size() == 1 && generator.shard().count() > 1)
                .forEach(generator -> words.add("shard " + generator.shard()));
        if (!path.equals(Impairment.NONE)) {
            words.add(path(path));
        }
        return String.join(", ", words);
    }

    static String path(Impairment path) {
        return FigureText.percent(path.loss()) + " loss, " + path.delay().toMillis() + " ms delay and "
                + path.jitter().toMillis() + " ms jitter each way";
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
                        FigureText.percent(total.delivered()),
                        count(Count.UPDATES) + " of " + count(Count.EXPECTED) + " updates"),
                new Figure(
                        "updates a second",
                        FigureText.count(result.value("updates_per_s")),
                        "from " + count(Count.MOVEMENTS) + " movements"),
                new Figure(
                        "bytes an update",
                        FigureText.figure(result.value("bytes_per_update")),
                        megabytes(Count.BYTES_RECEIVED) + " in, " + megabytes(Count.BYTES_SENT) + " out"),
                new Figure("resends", count(Count.RESENDS), count(Count.DUPLICATES) + " duplicates received"),
                new Figure(
                        "failures",
                        count(Count.FAILURES),
                        total.get(Count.EXPECTED_REFUSALS) == 0
                                ? ""
                                : "and " + count(Count.EXPECTED_REFUSALS) + " refused as expected"));
    }

    /** A heading row, and a row for each kind of time. */
    List<List<String>> times() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("time (ms)", "samples", "p50", "p90", "p99", "p99.9", "max"));
        rows.add(row("latency", total.latency()));
        rows.add(row("transit", total.transit));
        total.responses.forEach((command, times) -> rows.add(row("response." + command, times)));
        total.timers.forEach((name, times) -> rows.add(row("timer." + name, times)));
        rows.add(row("lag (the generator's)", total.lag));
        return rows;
    }

    private static List<String> row(String name, Histogram times) {
        return Stream.concat(
                        Stream.of(name, FigureText.count((double) times.getTotalCount())),
                        PERCENTILES.stream()
                                .map(percentile -> FigureText.figure(LoadTally.percentileMs(times, percentile))))
                .toList();
    }

    /** A heading row and a row for each group, or nothing where there is only one. */
    List<List<String>> groups() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("group", "joined", "delivered", "p50 (ms)", "p99 (ms)", "bytes an update", "failures"));
        total.groups.forEach((name, tally) -> rows.add(List.of(
                name,
                FigureText.count(result.value(name + ":joined")),
                FigureText.percent(tally.delivered()),
                FigureText.figure(result.value(name + ":latency.p50")),
                FigureText.figure(result.value(name + ":latency.p99")),
                FigureText.figure(result.value(name + ":bytes_per_update")),
                FigureText.count(result.value(name + ":failures")))));
        return total.groups.size() > 1 ? rows : List.of();
    }

    /** Each reason with its count, the commonest first. */
    List<List<String>> failures() {
        return total.failures.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(failure -> List.of(FigureText.count(failure.getValue().doubleValue()), failure.getKey()))
                .toList();
    }

    String largestCrowd() {
        boolean bounded = result.trials().stream().anyMatch(trial -> !trial.passed());
        return result.largestCrowd() == 0
                ? "no crowd passed"
                : "largest crowd: " + (bounded ? "" : "at least ") + FigureText.count(result.largestCrowd());
    }

    private String count(Count count) {
        return FigureText.count((double) total.get(count));
    }

    private String megabytes(Count count) {
        return FigureText.figure(total.get(count) / 1e6) + " MB";
    }
}
