package dev.vwip.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a run measured, or several runs together. */
public final class LoadResult {
    private static final double NOTABLE_LAG_MS = 10;

    /** A generator this late also acknowledges late, and a bubble that then slows down makes latency far worse. */
    private static final double GRAVE_LAG_MS = 200;

    final Conditions conditions;
    final List<Part> parts;
    final Tally total;
    final Timeline timeline;
    final List<Threshold> thresholds;
    final List<Trial> trials;

    LoadResult(
            Conditions conditions,
            List<Part> parts,
            Tally total,
            Timeline timeline,
            List<Threshold> thresholds,
            List<Trial> trials) {
        this.conditions = conditions;
        this.parts = List.copyOf(parts);
        this.total = total;
        this.timeline = timeline;
        this.thresholds = List.copyOf(thresholds);
        this.trials = List.copyOf(trials);
    }

    /**
     * Reads what {@link #writeJson} wrote.
     *
     * @param name stands before the message of a {@link BadInputException}
     */
    public static LoadResult read(String name, InputStream json) throws IOException {
        return ResultReader.read(name, json);
    }

    /**
     * Adds up this result and that of a run which went on beside it.
     *
     * @throws BadInputException if they are of different scenarios, or share a run or a shard
     */
    public LoadResult merge(LoadResult other) {
        checkDisjoint(other);
        Tally sum = new Tally();
        Timeline both = new Timeline(1);
        for (LoadResult result : List.of(this, other)) {
            sum.add(result.total);
            both.addAlongside(result.timeline);
        }
        return new LoadResult(
                conditions.alongside(other.conditions),
                Stream.concat(parts.stream(), other.parts.stream()).toList(),
                sum,
                both,
                Threshold.union(thresholds, other.thresholds),
                List.of());
    }

    private void checkDisjoint(LoadResult other) {
        if (!conditions.scenario().equals(other.conditions.scenario())) {
            throw new BadInputException("it is a run of '" + other.conditions.scenario() + "', and the others are of '"
                    + conditions.scenario() + "'");
        }
        for (Part theirs : other.parts) {
            for (Part ours : parts) {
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

    /** The shard of each run that it adds up. */
    public List<Shard> shards() {
        return parts.stream().map(Part::shard).toList();
    }

    /** Adds to the thresholds that it is judged by. */
    public LoadResult withThresholds(List<Threshold> more) {
        return new LoadResult(conditions, parts, total, timeline, Threshold.union(thresholds, more), trials);
    }

    LoadResult withTrials(List<Trial> tried) {
        return new LoadResult(conditions, parts, total, timeline, thresholds, tried);
    }

    /** A metric as a threshold names it; times are in milliseconds, and it is NaN where there are no samples. */
    public double value(String metric) {
        return Metric.named(metric).reading().applyAsDouble(this);
    }

    /** Whether every threshold is met, and nothing failed. A threshold on {@code failures} takes the latter's place. */
    public boolean passed() {
        return criteria().stream().allMatch(threshold -> threshold.isMetBy(this));
    }

    /** The thresholds, and the one that failures imply. */
    List<Threshold> criteria() {
        boolean judged = thresholds.stream()
                .anyMatch(threshold -> threshold.metric.name().equals(Count.FAILURES.key()));
        return judged || total.get(Count.FAILURES) == 0
                ? thresholds
                : Threshold.union(thresholds, List.of(Threshold.parse("failures==0")));
    }

    /** The largest crowd that passed in a search, or 0. */
    int largestCrowd() {
        return trials.stream()
                .filter(Trial::passed)
                .mapToInt(Trial::participants)
                .max()
                .orElse(0);
    }

    /** Reasons to read the figures with care. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (isLagging(value("lag.p99"), value("latency.p99"))) {
            warnings.add("the generator is the bottleneck: it ran " + Quantities.millis(value("lag.p99"))
                    + " late (p99), and that is part of every time here; give it more cores, or use --shard");
        }
        trials.stream()
                .filter(trial -> !trial.passed())
                .min(Comparator.comparingInt(Trial::participants))
                .filter(trial -> isLagging(trial.lagP99Ms(), trial.p99Ms()))
                .ifPresent(trial -> warnings.add("the generator fell behind at "
                        + Quantities.count(trial.participants()) + " participants, so the bubble may hold more"));
        if (parts.size() > 1 && parts.size() < parts.get(0).shard().count()) {
            warnings.add("only " + parts.size() + " of " + parts.get(0).shard().count() + " shards are here");
        }
        if (conditions.interrupted()) {
            warnings.add("the run was stopped early");
        }
        return warnings;
    }

    private static boolean isLagging(double lagMs, double latencyMs) {
        return lagMs > NOTABLE_LAG_MS && (Double.isNaN(latencyMs) || lagMs > Math.min(GRAVE_LAG_MS, latencyMs / 4));
    }

    /** A summary for a terminal, without the {@link #warnings}. */
    public void writeText(OutputStream out) throws IOException {
        out.write(TextSummary.of(this).getBytes(UTF_8));
    }

    /** Everything, histograms included. */
    public void writeJson(OutputStream out) throws IOException {
        ResultWriter.write(this, out);
    }

    /** One page with plots over time, which loads nothing else. */
    public void writeHtml(OutputStream out) throws IOException {
        out.write(HtmlReport.of(this).getBytes(UTF_8));
    }
}
