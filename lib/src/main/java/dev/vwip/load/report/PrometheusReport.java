package dev.vwip.load.report;

import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** What a run has measured so far, in Prometheus's text format. */
public final class PrometheusReport {
    private static final String PREFIX = "vwip_load_";
    private static final double[] BOUNDS = {
        0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, Double.POSITIVE_INFINITY
    };

    private final MetricSnapshots.Builder metrics = MetricSnapshots.builder();
    private final RunResult result;

    private PrometheusReport(RunResult result) {
        this.result = result;
    }

    public static void write(RunResult soFar, int present, OutputStream out) throws IOException {
        PrometheusReport report = new PrometheusReport(soFar);
        Stream.of(Count.values()).forEach(report::counter);
        report.times(
                "latency",
                "From when a movement was due until an observer had it, or a newer one.",
                "",
                tally -> Map.of("", tally.latency()));
        report.times(
                "lag", "From when something was due until the generator did it.", "", tally -> Map.of("", tally.lag));
        report.times("response", "From when a command was due until its answer.", "command", tally -> tally.responses);
        report.times("timer", "How long the blocks of a script's timer took.", "timer", tally -> tally.timers);
        report.gauges(present);
        PrometheusTextFormatWriter.create().write(out, report.metrics.build());
    }

    private void counter(Count count) {
        CounterSnapshot.Builder counter =
                CounterSnapshot.builder().name(PREFIX + count.key()).help("The result's '" + count.key() + "' so far.");
        result.total()
                .groups
                .forEach((group, tally) -> counter.dataPoint(CounterDataPointSnapshot.builder()
                        .labels(Labels.of("group", group))
                        .value((double) tally.get(count))
                        .build()));
        metrics.metricSnapshot(counter.build());
    }

    private void times(String name, String help, String label, Function<LoadTally, Map<String, Histogram>> kinds) {
        HistogramSnapshot.Builder histogram =
                HistogramSnapshot.builder().name(PREFIX + name + "_seconds").help(help);
        result.total()
                .groups
                .forEach((group, tally) -> kinds.apply(tally)
                        .forEach((kind, times) -> histogram.dataPoint(HistogramDataPointSnapshot.builder()
                                .labels(
                                        label.isEmpty()
                                                ? Labels.of("group", group)
                                                : Labels.of("group", group, label, kind))
                                .classicHistogramBuckets(buckets(times))
                                .sum(times.getMean() * times.getTotalCount() / 1e6)
                                .build())));
        metrics.metricSnapshot(histogram.build());
    }

    private static ClassicHistogramBuckets buckets(Histogram times) {
        long[] counts = new long[BOUNDS.length];
        times.recordedValues().forEach(value -> {
            int found = Arrays.binarySearch(BOUNDS, times.lowestEquivalentValue(value.getValueIteratedTo()) / 1e6);
            counts[found >= 0 ? found : -found - 1] += value.getCountAtValueIteratedTo();
        });
        return ClassicHistogramBuckets.of(BOUNDS, counts);
    }

    private void gauges(int present) {
        metrics.metricSnapshot(GaugeSnapshot.builder()
                .name(PREFIX + "present")
                .help("Participants that are in the bubble.")
                .dataPoint(GaugeDataPointSnapshot.builder().value(present).build())
                .build());
        GaugeSnapshot.Builder met = GaugeSnapshot.builder()
                .name(PREFIX + "threshold_met")
                .help("1 if the run so far meets it, and otherwise 0.");
        result.criteria()
                .forEach(threshold -> met.dataPoint(GaugeDataPointSnapshot.builder()
                        .labels(Labels.of("threshold", threshold.toString()))
                        .value(threshold.isMetBy(result) ? 1 : 0)
                        .build()));
        metrics.metricSnapshot(met.build());
    }
}
