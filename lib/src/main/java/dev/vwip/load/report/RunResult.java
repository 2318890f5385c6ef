package dev.vwip.load.report;

import dev.vwip.io.BadInputException;
import dev.vwip.load.Impairment;
import dev.vwip.load.Trial;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.measure.TimeSeries;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a run measured, or several runs together, and how that is judged. */
public record RunResult(
        RunConditions conditions,
        List<GeneratorRun> generators,
        LoadTally total,
        TimeSeries timeline,
        List<Criterion> thresholds,
        List<Trial> trials) {
    private static final double NOTABLE_LAG_MS = 10;
    private static final double NOTABLE_LATENESS_SECONDS = 0.5;

    /** A generator this late also acknowledges late, and a bubble that then slows down makes latency far worse. */
    private static final double GRAVE_LAG_MS = 200;

    /**
     * Adds up this result and that of a run which went on beside it.
     *
     * @throws BadInputException if they are of different scenarios, or share a run or a shard
     */
    public RunResult merge(RunResult other) {
        checkDisjoint(other);
        LoadTally sum = new LoadTally();
        TimeSeries both = new TimeSeries(1);
        for (RunResult result : List.of(this, other)) {
            sum.add(result.total());
            both.addAlongside(result.timeline());
        }
        return new RunResult(
                conditions.alongside(other.conditions()),
                Stream.concat(generators.stream(), other.generators().stream()).toList(),
                sum,
                both,
                union(thresholds, other.thresholds()),
                List.of());
    }

    private void checkDisjoint(RunResult other) {
        if (!conditions.scenario().equals(other.conditions().scenario())) {
            throw new BadInputException("it is a run of '" + other.conditions().scenario()
                    + "', and the others are of '" + conditions.scenario() + "'");
        }
        for (GeneratorRun theirs : other.generators()) {
            for (GeneratorRun ours : generators) {
                if (ours.id().equals(theirs.id())) {
                    throw new BadInputException("this run has been counted already");
                } else if (ours.shard().count() != theirs.shard().count()) {
                    throw new BadInputException("shard " + theirs.shard() + " does not go with " + ours.shard());
                } else if (ours.shard().count() > 1 && ours.shard().equals(theirs.shard())) {
                    throw new BadInputException("shard " + theirs.shard() + " has been counted already");
                }
            }
        }
    }

    public RunResult withThresholds(List<Criterion> more) {
        return new RunResult(conditions, generators, total, timeline, union(thresholds, more), trials);
    }

    public RunResult withTrials(List<Trial> tried) {
        return new RunResult(conditions, generators, total, timeline, thresholds, tried);
    }

    public double value(String metric) {
        return Metric.named(metric).value(this);
    }

    /** Whether every threshold is met, and nothing failed. A threshold on {@code failures} takes the latter's place. */
    public boolean passed() {
        return criteria().stream().allMatch(threshold -> threshold.isMetBy(this));
    }

    /** The thresholds, and those that failures imply. Once a group's failures are judged, the other groups' are each by itself. */
    List<Criterion> criteria() {
        Set<String> judged = thresholds.stream()
                .map(threshold -> Metric.named(threshold.metric()))
                .filter(metric -> metric.key().equals(Count.FAILURES.key()))
                .map(Metric::group)
                .collect(Collectors.toSet());
        Stream<String> unjudged = judged.isEmpty() || total.groups.isEmpty()
                ? Stream.of("")
                : total.groups.keySet().stream()
                        .filter(group -> !judged.contains(group))
                        .map(group -> group + ":");
        return judged.contains("")
                ? thresholds
                : union(
                        thresholds,
                        unjudged.map(prefix -> new Criterion(prefix + Count.FAILURES.key(), "==", "0"))
                                .filter(none -> value(none.metric()) > 0)
                                .toList());
    }

    /** The largest crowd that passed in a search, or 0. */
    public int largestCrowd() {
        return trials.stream()
                .filter(Trial::passed)
                .mapToInt(Trial::participants)
                .max()
                .orElse(0);
    }

    /** The first threshold that the rest of the run cannot save, if its samples grow to so many times their number. */
    public Optional<Criterion> lostThreshold(double growth) {
        return criteria().stream()
                .filter(threshold -> threshold.isLost(this, growth))
                .findFirst();
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (isLagging(value("lag.p99"), value("latency.p99"))) {
            warnings.add("the generator is the bottleneck: it ran " + FigureText.millis(value("lag.p99"))
                    + " late (p99), and that is part of every time here; give it more cores, or use --shard");
        }
        trials.stream()
                .filter(trial -> !trial.passed())
                .min(Comparator.comparingInt(Trial::participants))
                .filter(trial -> isLagging(trial.lagP99Ms(), trial.p99Ms()))
                .ifPresent(trial -> warnings.add("the generator fell behind at "
                        + FigureText.count(trial.participants()) + " participants, so the bubble may hold more"));
        if (generators.size() > 1
                && generators.size() < generators.get(0).shard().count()) {
            warnings.add("only " + generators.size() + " of "
                    + generators.get(0).shard().count() + " shards are here");
        }
        conditions
                .shardDifferences()
                .forEach(difference -> warnings.add("the shards are not the same test: " + difference));
        Impairment path = conditions.impairment();
        if (!conditions.gatewayGroups().isEmpty()
                && (path.loss() > 0 || !path.jitter().isZero())) {
            warnings.add("loss and jitter were not applied to those who came through the gateway, which is TCP: "
                    + String.join(", ", conditions.gatewayGroups()));
        }
        if (conditions.interrupted()) {
            warnings.add("the run was stopped early"
                    + (conditions.lostThreshold().isEmpty()
                            ? ""
                            : ", since " + conditions.lostThreshold() + " was already lost"));
        }
        if (conditions.lateSeconds() >= NOTABLE_LATENESS_SECONDS) {
            warnings.add("the crowd began " + FigureText.figure(conditions.lateSeconds())
                    + " s after its moment to start; leave more time for joining");
        }
        return warnings;
    }

    private static boolean isLagging(double lagMs, double latencyMs) {
        return lagMs > NOTABLE_LAG_MS && (Double.isNaN(latencyMs) || lagMs > Math.min(GRAVE_LAG_MS, latencyMs / 4));
    }

    private static List<Criterion> union(List<Criterion> some, List<Criterion> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }
}
