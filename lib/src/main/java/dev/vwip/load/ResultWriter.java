package dev.vwip.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Writes a result as JSON. A figure with no samples is null. */
final class ResultWriter {
    static final int VERSION = 1;

    private ResultWriter() {}

    static void write(LoadResult result, OutputStream out) throws IOException {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("vwip_load", VERSION);
        conditions(root, result.conditions);
        root.put("passed", result.passed());
        figures(root, result);
        verdicts(root, result);
        search(root, result);
        ArrayNode parts = root.putArray("runs");
        result.parts.forEach(part ->
                parts.addObject().put("id", part.id()).put("shard", part.shard().toString()));
        timeline(root.putObject("timeline"), result.timeline);
        out.write((root.toPrettyString().replace("\r", "") + "\n").getBytes(UTF_8));
    }

    private static void conditions(ObjectNode root, Conditions conditions) {
        root.put("scenario", conditions.scenario())
                .put("url", conditions.url())
                .put("extended", conditions.extended())
                .put("started", conditions.started().toString())
                .put("seconds", conditions.seconds())
                .put("interrupted", conditions.interrupted());
        root.putObject("impairment")
                .put("loss", conditions.impairment().loss())
                .put("delay_ms", conditions.impairment().delay().toNanos() / 1e6)
                .put("jitter_ms", conditions.impairment().jitter().toNanos() / 1e6);
    }

    private static void figures(ObjectNode root, LoadResult result) {
        Tally total = result.total;
        for (Count count : Count.values()) {
            root.put(count.key(), total.get(count));
        }
        for (String metric : List.of("delivered", "updates_per_s", "bytes_per_update")) {
            put(root, metric, result.value(metric));
        }
        times(root.putObject("latency"), total.latency());
        times(root.putObject("transit"), total.transit);
        times(root.putObject("overtaken"), total.overtaken);
        times(root.putObject("lag"), total.lag);
        ObjectNode responses = root.putObject("response");
        total.responses.forEach((command, times) -> times(responses.putObject(command), times));
        total.failures.forEach(root.putObject("failure_reasons")::put);
    }

    private static void times(ObjectNode node, Histogram times) {
        node.put("count", times.getTotalCount());
        put(node, "mean_ms", Math.rint(Tally.meanMs(times) * 1000) / 1000);
        put(node, "p50_ms", Tally.percentileMs(times, 50));
        put(node, "p90_ms", Tally.percentileMs(times, 90));
        put(node, "p99_ms", Tally.percentileMs(times, 99));
        put(node, "p999_ms", Tally.percentileMs(times, 99.9));
        put(node, "max_ms", Tally.percentileMs(times, 100));
        node.put("histogram", Histograms.encode(times));
    }

    private static void verdicts(ObjectNode root, LoadResult result) {
        ArrayNode thresholds = root.putArray("thresholds");
        for (Threshold threshold : result.thresholds) {
            ObjectNode node = thresholds.addObject().put("threshold", threshold.toString());
            put(node.put("passed", threshold.isMetBy(result)), "value", threshold.value(result));
        }
        result.warnings().forEach(root.putArray("warnings")::add);
    }

    private static void search(ObjectNode root, LoadResult result) {
        if (result.trials.isEmpty()) {
            return;
        }
        ArrayNode trials = root.put("max_participants", result.largestCrowd()).putArray("trials");
        for (Trial trial : result.trials) {
            ObjectNode node =
                    trials.addObject().put("participants", trial.participants()).put("passed", trial.passed());
            put(node, "delivered", trial.delivered());
            put(node, "p99_ms", trial.p99Ms());
            put(node, "lag_p99_ms", trial.lagP99Ms());
        }
    }

    private static void timeline(ObjectNode node, Timeline timeline) {
        ArrayNode points = node.put("interval_s", timeline.intervalSeconds()).putArray("points");
        for (Timeline.Point point : timeline.points()) {
            ObjectNode item = points.addObject().put("seconds", point.seconds).put("present", point.present);
            Timeline.COUNTS.forEach(count -> item.put(count.key(), point.get(count)));
            put(item, "p50_ms", Tally.percentileMs(point.latency, 50));
            put(item, "p99_ms", Tally.percentileMs(point.latency, 99));
            item.put("latency", Histograms.encode(point.latency)).put("lag", Histograms.encode(point.lag));
        }
    }

    private static void put(ObjectNode node, String key, double value) {
        if (Double.isFinite(value)) {
            node.put(key, value);
        } else {
            node.putNull(key);
        }
    }
}
