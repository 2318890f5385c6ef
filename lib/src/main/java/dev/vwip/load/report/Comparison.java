package dev.vwip.load.report;

import dev.vwip.io.text.Plural;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.report.RunConditions.Difference;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Two results side by side: what is worse, and why the two may not be comparable. */
public final class Comparison {
    private static final List<String> PERCENTILES = List.of(".p50", ".p90", ".p99");

    private final RunResult base;
    private final RunResult next;
    private final double tolerance;
    private final List<Contrast> contrasts = new ArrayList<>();

    public Comparison(RunResult base, RunResult next, double tolerance) {
        this.base = base;
        this.next = next;
        this.tolerance = tolerance;
        contrast("", base.total(), next.total());
        base.total().groups.forEach((name, tally) -> {
            LoadTally other = next.total().groups.get(name);
            if (other != null
                    && base.total().groups.size() + next.total().groups.size() > 2) {
                contrast(name + ":", tally, other);
            }
        });
    }

    private void contrast(String prefix, LoadTally before, LoadTally after) {
        Set<String> times = new TreeSet<>(Set.of("latency"));
        for (LoadTally tally : List.of(before, after)) {
            tally.responses.keySet().stream()
                    .filter(Metric::isCommand)
                    .forEach(command -> times.add("response." + command));
            tally.timers.keySet().stream().filter(Metric::isTimer).forEach(name -> times.add("timer." + name));
        }
        Stream.concat(
                        Stream.of("delivered", "failures", "bytes_per_update", "bytes_per_s"),
                        times.stream().flatMap(time -> PERCENTILES.stream().map(percentile -> time + percentile)))
                .map(metric -> Contrast.of(prefix + metric, base, next, tolerance))
                .filter(row -> !Double.isNaN(row.base()) || !Double.isNaN(row.next()))
                .forEach(contrasts::add);
    }

    RunResult base() {
        return base;
    }

    RunResult next() {
        return next;
    }

    double tolerance() {
        return tolerance;
    }

    List<Contrast> contrasts() {
        return contrasts;
    }

    /** The whole crowd's rows, and those of a group that have changed. */
    List<Contrast> notable() {
        return contrasts.stream()
                .filter(row -> !row.metric().contains(":")
                        || row.outcome() == Contrast.Outcome.WORSE
                        || row.outcome() == Contrast.Outcome.BETTER)
                .toList();
    }

    /** The metrics that are worse. */
    public List<String> regressions() {
        return contrasts.stream()
                .filter(row -> row.outcome() == Contrast.Outcome.WORSE)
                .map(Contrast::metric)
                .toList();
    }

    String verdict() {
        int worse = regressions().size();
        String percent = BigDecimal.valueOf(tolerance)
                .movePointRight(2)
                .stripTrailingZeros()
                .toPlainString();
        return (worse == 0 ? "no regression" : Plural.counted(worse, "regression")) + " beyond " + percent + "%";
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        differences().forEach(difference -> warnings.add("the two are not the same test: " + difference));
        base.warnings().forEach(warning -> warnings.add("in the base, " + warning));
        next.warnings().forEach(warning -> warnings.add("in the new result, " + warning));
        if (base.generators().stream().anyMatch(next.generators()::contains)) {
            warnings.add("the two are of the same run");
        }
        if (!next.passed()) {
            warnings.add("the new result fails by its own thresholds");
        }
        if (contrasts.stream()
                .noneMatch(row -> Metric.named(row.metric()).times() != null
                        && row.outcome() != Contrast.Outcome.TOO_FEW_SAMPLES)) {
            warnings.add("there are too few samples to judge any time; measure for longer");
        }
        return warnings;
    }

    List<String> differences() {
        Set<String> groups = new TreeSet<>();
        if (!base.conditions().groups().isEmpty() && !next.conditions().groups().isEmpty()) {
            groups.addAll(base.conditions().groups().keySet());
            groups.addAll(next.conditions().groups().keySet());
        }
        List<Difference> found = new ArrayList<>(base.conditions().differences(next.conditions(), groups));
        differ(
                found,
                "the number of generators",
                result -> String.valueOf(result.generators().size()));
        differ(found, "the number of participants", result -> FigureText.count(result.value("participants")));
        if (Stream.of(base, next).allMatch(result -> result.value("joined") == result.value("participants"))
                && base.value("joined") == next.value("joined")) {
            differ(
                    found,
                    "the number of observers",
                    result -> FigureText.count((double) result.total().get(Count.OBSERVERS)));
        }
        return found.stream()
                .map(difference -> difference.what() + " was " + difference.first() + ", and is " + difference.second())
                .toList();
    }

    private void differ(List<Difference> found, String what, Function<RunResult, String> words) {
        if (!words.apply(base).equals(words.apply(next))) {
            found.add(new Difference(what, words.apply(base), words.apply(next)));
        }
    }
}
