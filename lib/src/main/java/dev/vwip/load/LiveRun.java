package dev.vwip.load;

import dev.vwip.load.bots.ScenarioRunner;
import dev.vwip.load.report.Criterion;
import dev.vwip.load.report.GeneratorRun;
import dev.vwip.load.report.PrometheusReport;
import dev.vwip.load.report.RunConditions;
import dev.vwip.load.report.RunResult;
import dev.vwip.load.scenario.BubbleUrl;
import dev.vwip.load.scenario.GroupSetup;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** A run while it goes on: its result so far, and whether a threshold is lost. */
final class LiveRun {
    private final String id = UUID.randomUUID().toString().substring(0, 8);
    private final Scenario scenario;
    private final BubbleUrl url;
    private final LoadOptions options;
    private final BooleanSupplier stopped;
    private final Map<String, String> setups;
    private final Instant started;
    private final ScenarioRunner runner;
    private volatile String lostThreshold = "";
    private volatile int present;

    LiveRun(Platform platform, Scenario scenario, BubbleUrl url, LoadOptions options, BooleanSupplier stopped)
            throws IOException {
        this.scenario = scenario;
        this.url = url;
        this.options = options;
        this.stopped = stopped;
        setups = GroupSetup.of(scenario);
        started = Instant.EPOCH.plusNanos(platform.nowNanos()).truncatedTo(ChronoUnit.SECONDS);
        runner = new ScenarioRunner(
                platform, scenario, options.settings(url, scenario, id), this::harvested, this::isStopped);
    }

    RunResult run() throws IOException {
        runner.run();
        return soFar();
    }

    private boolean isStopped() {
        return stopped.getAsBoolean() || !lostThreshold.isEmpty();
    }

    private void harvested(LoadRun.Progress progress) {
        present = progress.present();
        options.progress.accept(progress);
        if (options.stopsEarly
                && !isStopped()
                && progress.done() < 1
                && !progress.phase().equals("finishing")) {
            lostThreshold = soFar().lostThreshold(runner.growth())
                    .map(Criterion::toString)
                    .orElse("");
        }
    }

    /** From any thread. It works on a copy, so that a slow reader does not hold the run up. */
    void writeMetrics(OutputStream out) throws IOException {
        PrometheusReport.write(soFar(), present, out);
    }

    private RunResult soFar() {
        RunConditions conditions = new RunConditions(
                scenario.name(),
                url.toString(),
                runner.isExtended(),
                options.impairment,
                started,
                runner.seconds(),
                isStopped(),
                setups,
                runner.gatewayGroups(),
                lostThreshold,
                runner.lateSeconds(),
                List.of());
        return new RunResult(
                conditions,
                List.of(new GeneratorRun(id, options.shard)),
                runner.total(),
                runner.timeline,
                scenario.thresholds().stream()
                        .map(Threshold::criterion)
                        .distinct()
                        .toList(),
                List.of());
    }
}
