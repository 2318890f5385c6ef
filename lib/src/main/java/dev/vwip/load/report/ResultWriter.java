package dev.vwip.load.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.load.Trial;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.measure.TimeSeries;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Writes a result as JSON. A figure with no samples is null. */
public final class ResultWriter {
    static final int VERSION = 1;

    private ResultWriter() {}

    public static void write(RunResult result, OutputStream out) throws IOException {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("vwip_load", VERSION);
        conditions(root, result.conditions());
        root.put("passed", result.passed());
        figures(root, result, "", result.total());
        ObjectNode groups = root.putObject("groups");
        result.total()
                .groups
                .forEach((name, tally) -> figures(
                        groups.putObject(name)
                                .put("setup", result.conditions().groups().getOrDefault(name, ""))
                                .put(
                                        "gateway",
                                        result.conditions().gatewayGroups().contains(name)),
                        result,
                        name + ":",
                        tally));
        verdicts(root, result);
        search(root, result);
        ArrayNode generators = root.putArray("runs");
        result.generators()
                .forEach(generator -> generators
                        .addObject()
                        .put("id", generator.id())
                        .put("shard", generator.shard().toString()));
        timeline(root.putObject("timeline"), result.timeline());
        print(root, out);
    }

    static void print(ObjectNode root, OutputStream out) throws IOException {
        out.write((root.toPrettyString().replace("\r", "") + "\n").getBytes(UTF_8));
    }

    private static void conditions(ObjectNode root, RunConditions conditions) {
        root.put("scenario", conditions.scenario())
                .put("url", conditions.url())
                .put("extended", conditions.extended())
                .put("started", conditions.started().toString())
                .put("seconds", conditions.seconds())
                .put("interrupted", conditions.interrupted())
                .put("lost_threshold", conditions.lostThreshold().isEmpty() ? null : conditions.lostThreshold())
                .put("late_s", conditions.lateSeconds());
        conditions.shardDifferences().forEach(root.putArray("shard_differences")::add);
        root.putObject("impairment")
                .put("loss", conditions.impairment().loss())
                .put("delay_ms", conditions.impairment().delay().toNanos() / 1e6)
                .put("jitter_ms", conditions.impairment().jitter().toNanos() / 1e6);
    }

    private static void figures(ObjectNode root, RunResult result, String prefix, LoadTally total) {
        for (Count count : Count.values()) {
            root.put(count.key(), total.get(count));
        }
        for (String metric : List.of("delivered", "updates_per_s", "bytes_per_update", "bytes_per_s")) {
            put(root, metric, result.value(prefix + metric));
        }
        times(root.putObject("latency"), total.latency());
        times(root.putObject("transit"), total.transit);
        times(root.putObject("overtaken"), total.overtaken);
        times(root.putObject("lag"), total.lag);
        ObjectNode responses = root.putObject("response");
        total.responses.forEach((command, times) -> times(responses.putObject(command), times));
        ObjectNode timers = root.putObject("timer");
        total.timers.forEach((name, times) -> times(timers.putObject(name), times));
        total.failures.forEach(root.putObject("failure_reasons")::put);
    }

    private static void times(ObjectNode node, Histogram times) {
        node.put("count", times.getTotalCount());
        put(node, "mean_ms", Math.rint(LoadTally.meanMs(times) * 1000) / 1000);
        put(node, "p50_ms", LoadTally.percentileMs(times, 50));
        put(node, "p90_ms", LoadTally.percentileMs(times, 90));
        put(node, "p99_ms", LoadTally.percentileMs(times, 99));
        put(node, "p999_ms", LoadTally.percentileMs(times, 99.9));
        put(node, "max_ms", LoadTally.percentileMs(times, 100));
        node.put("histogram", HistogramText.encode(times));
    }

    private static void verdicts(ObjectNode root, RunResult result) {
        ArrayNode thresholds = root.putArray("thresholds");
        for (Criterion threshold : result.thresholds()) {
            ObjectNode node = thresholds.addObject().put("threshold", threshold.toString());
            put(node.put("passed", threshold.isMetBy(result)), "value", result.value(threshold.metric()));
        }
        result.warnings().forEach(root.putArray("warnings")::add);
    }

    private static void search(ObjectNode root, RunResult result) {
        if (result.trials().isEmpty()) {
            return;
        }
        ArrayNode trials = root.put("max_participants", result.largestCrowd()).putArray("trials");
        for (Trial trial : result.trials()) {
            ObjectNode node =
                    trials.addObject().put("participants", trial.participants()).put("passed", trial.passed());
            put(node, "delivered", trial.delivered());
            put(node, "p99_ms", trial.p99Ms());
            put(node, "lag_p99_ms", trial.lagP99Ms());
        }
    }

    private static void timeline(ObjectNode node, TimeSeries timeline) {
        ArrayNode points = node.put("interval_s", timeline.intervalSeconds()).putArray("points");
        for (TimeSeries.Point point : timeline.points()) {
            ObjectNode item = points.addObject().put("seconds", point.seconds).put("present", point.present);
            TimeSeries.COUNTS.forEach(count -> item.put(count.key(), point.get(count)));
            put(item, "p50_ms", LoadTally.percentileMs(point.latency, 50));
            put(item, "p99_ms", LoadTally.percentileMs(point.latency, 99));
            item.put("latency", HistogramText.encode(point.latency)).put("lag", HistogramText.encode(point.lag));
        }
    }

    static void put(ObjectNode node, String key, double value) {
        if (Double.isFinite(value)) {
            node.put(key, value);
        } else {
            node.putNull(key);
        }
    }
}
