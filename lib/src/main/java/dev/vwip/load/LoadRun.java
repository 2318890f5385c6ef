package dev.vwip.load;

import dev.vwip.load.report.FigureText;
import dev.vwip.load.scenario.BubbleUrl;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts a scenario on a bubble and measures it. Every participant is a real connection with a socket of its own.
 *
 * <pre>{@code
 * try (LoadNetwork network = LoadNetwork.open(1)) {
 *     LoadResult result = new LoadRun(network, url, new LoadOptions()).run(Scenario.walkers().withParticipants(200));
 * }
 * }</pre>
 */
public final class LoadRun {
    /** What it means for a bubble to hold a crowd. */
    private static final List<Threshold> HOLDS =
            List.of(Threshold.parse("delivered>=0.99"), Threshold.parse("latency.p99<=100ms"));

    /**
     * How a run goes. The figures are those of the last second, and NaN where it had no samples.
     *
     * @param phase {@code joining}, {@code waiting}, {@code warming up}, {@code running} or {@code finishing}
     * @param done of the measured time, from 0 to 1
     */
    public record Progress(
            String phase, double done, int present, double updatesPerSecond, double p99Ms, long failures) {
        /** All of it, on a line of under 80 columns. */
        public String line() {
            String figures = phase.matches("joining|waiting|finishing")
                    ? ""
                    : ", " + FigureText.count(updatesPerSecond) + " updates/s, p99 " + FigureText.millis(p99Ms);
            return phase + (phase.equals("running") ? " " + Math.round(100 * done) + "%" : "") + ": "
                    + FigureText.count(present) + " in" + figures
                    + (failures == 0 ? "" : ", " + FigureText.count((double) failures) + " failed");
        }
    }

    private final Platform platform;
    private final BubbleUrl url;
    private final LoadOptions options;
    private volatile boolean stopped;
    private volatile @Nullable LiveRun current;

    public LoadRun(Platform platform, MxpUrl url, LoadOptions options) {
        this(platform, new BubbleUrl(url, null), options);
    }

    /** Takes an {@code mxp} or {@code mxps} URL, or the {@code ws} or {@code wss} of a bubble's gateway. */
    public static LoadRun at(Platform platform, String url, LoadOptions options) {
        return new LoadRun(platform, BubbleUrl.parse(url), options);
    }

    private LoadRun(Platform platform, BubbleUrl url, LoadOptions options) {
        this.platform = platform;
        this.url = url;
        this.options = options;
    }

    /** From any thread: ends the run early. It still returns what it has measured. */
    public void stop() {
        stopped = true;
    }

    /**
     * Runs a scenario to its end.
     *
     * @throws dev.vwip.participant.NoAnswerException if nobody has joined and the bubble does not answer
     * @throws dev.vwip.participant.RefusedException if nobody has joined and the bubble refuses
     */
    public LoadResult run(Scenario scenario) throws IOException {
        LiveRun run = new LiveRun(platform, scenario, url, options, () -> stopped);
        current = run;
        return new LoadResult(run.run());
    }

    /** From any thread: writes what the current or last run has measured, in Prometheus's text format. Before the first, that is nothing. */
    public void writeMetrics(OutputStream out) throws IOException {
        LiveRun run = current;
        if (run != null) {
            run.writeMetrics(out);
        }
    }

    /**
     * Finds, to within 5%, the largest crowd that passes: it doubles the scenario's until a run fails, and then bisects.
     * A scenario with no thresholds gets {@code delivered>=0.99} and {@code latency.p99<=100ms}.
     *
     * @param limit the largest crowd to try
     * @param tried is told of each run
     * @return the result of the largest crowd that passed, or else of the smallest, with every run's figures
     */
    public LoadResult findMax(Scenario scenario, int limit, Consumer<Trial> tried) throws IOException {
        Scenario judged = scenario.thresholds().isEmpty() ? scenario.withThresholds(HOLDS) : scenario;
        CrowdSearch search = new CrowdSearch(scenario.participants(), limit);
        do {
            search.add(run(judged.withParticipants(search.next())).run, tried);
        } while (!stopped && !search.isDone());
        return search.result();
    }
}
