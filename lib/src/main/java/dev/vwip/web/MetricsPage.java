package dev.vwip.web;

import dev.vwip.bubble.BubbleStatus;
import dev.vwip.http.HttpReply;
import dev.vwip.transport.Counter;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;

/** A bubble's counters, sizes and timings, and the JVM's figures, in Prometheus's text format. */
final class MetricsPage {
    private static final String PREFIX = "vwip_";
    private static final PrometheusRegistry JVM = new PrometheusRegistry();

    static {
        JvmMetrics.builder().register(JVM);
    }

    private MetricsPage() {}

    static HttpReply get(BubbleStatus status, TimingHistograms timings) {
        MetricSnapshots.Builder metrics = MetricSnapshots.builder()
                .metricSnapshot(gauge(
                        "participants",
                        "Participants that are connected.",
                        status.participants().size()))
                .metricSnapshot(gauge(
                        "links", "Neighbours that are linked.", status.links().size()))
                .metricSnapshot(gauge(
                        "objects", "Objects here, and those of neighbours that are perceived.", status.objects()));
        status.counters().forEach((counter, count) -> metrics.metricSnapshot(counter(counter, count)));
        timings.snapshots().forEach(metrics::metricSnapshot);
        JVM.scrape().forEach(metrics::metricSnapshot);
        return HttpReply.written(
                PrometheusTextFormatWriter.CONTENT_TYPE,
                out -> PrometheusTextFormatWriter.create().write(out, metrics.build()));
    }

    private static GaugeSnapshot gauge(String name, String help, int value) {
        return GaugeSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(GaugeDataPointSnapshot.builder().value(value).build())
                .build();
    }

    private static CounterSnapshot counter(Counter counter, long count) {
        return CounterSnapshot.builder()
                .name(PREFIX + counter.key())
                .help(counter.help())
                .dataPoint(
                        CounterDataPointSnapshot.builder().value((double) count).build())
                .build();
    }
}
