package dev.vwip.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.load.report.Comparison;
import dev.vwip.load.report.GeneratorRun;
import dev.vwip.load.report.HtmlReport;
import dev.vwip.load.report.JunitReport;
import dev.vwip.load.report.ResultReader;
import dev.vwip.load.report.ResultWriter;
import dev.vwip.load.report.RunResult;
import dev.vwip.load.report.TextReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/** What a run measured, or several runs together. */
public final class LoadResult {
    final RunResult run;

    LoadResult(RunResult run) {
        this.run = run;
    }

    /**
     * Reads what {@link #writeJson} wrote.
     *
     * @param name stands before the message of a {@link dev.vwip.io.BadInputException}
     */
    public static LoadResult read(String name, InputStream json) throws IOException {
        return new LoadResult(ResultReader.read(name, json));
    }

    /**
     * Adds up this result and that of a run which went on beside it.
     *
     * @throws dev.vwip.io.BadInputException if they are of different scenarios, or share a run or a shard
     */
    public LoadResult merge(LoadResult other) {
        return new LoadResult(run.merge(other.run));
    }

    /** The shard of each run that it adds up. */
    public List<Shard> shards() {
        return run.generators().stream().map(GeneratorRun::shard).toList();
    }

    /** Adds to the thresholds that it is judged by. One about a group that it lacks is an {@link IllegalArgumentException}. */
    public LoadResult withThresholds(List<Threshold> more) {
        more.forEach(threshold ->
                threshold.criterion().requireGroupAmong(run.total().groups.keySet()));
        return new LoadResult(
                run.withThresholds(more.stream().map(Threshold::criterion).toList()));
    }

    /** A metric as a threshold names it; times are in milliseconds, and it is NaN where there are no samples. */
    public double value(String metric) {
        return run.value(metric);
    }

    /** Whether every threshold is met, and nothing failed. A threshold on {@code failures} takes the latter's place. */
    public boolean passed() {
        return run.passed();
    }

    /** Reasons to read the figures with care. */
    public List<String> warnings() {
        return run.warnings();
    }

    /**
     * Sets this result beside an earlier one.
     *
     * @param tolerance by how much a figure may be worse, such as 0.1 for 10%
     */
    public LoadComparison comparedWith(LoadResult base, double tolerance) {
        if (!(tolerance >= 0 && Double.isFinite(tolerance))) {
            throw new IllegalArgumentException("a tolerance is 0 or more");
        }
        return new LoadComparison(new Comparison(base.run, run, tolerance));
    }

    /** JUnit's XML, with a test case for each threshold. */
    public void writeJunit(OutputStream out) throws IOException {
        out.write(JunitReport.of(run).getBytes(UTF_8));
    }

    /** A summary for a terminal, without the {@link #warnings}. */
    public void writeText(OutputStream out) throws IOException {
        out.write(TextReport.of(run).getBytes(UTF_8));
    }

    /** Everything, histograms included. */
    public void writeJson(OutputStream out) throws IOException {
        ResultWriter.write(run, out);
    }

    /** One page with plots over time, which loads nothing else. */
    public void writeHtml(OutputStream out) throws IOException {
        out.write(HtmlReport.of(run).getBytes(UTF_8));
    }
}
