package dev.vwip.web;

import dev.vwip.bubble.BubbleTimings;
import dev.vwip.udp.RealClock;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.Unit;
import java.util.stream.Stream;

/** A bubble's timings, as Prometheus's histograms. */
final class TimingHistograms implements BubbleTimings {
    private static final double[] BOUNDS_SECONDS = {
        0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5
    };

    private final Histogram ticks = histogram("vwip_tick_seconds", "The time that a tick took.");
    private final Histogram roundTrips =
            histogram("vwip_round_trip_seconds", "The time from a datagram to its acknowledgement.");
    private final Histogram commits =
            histogram("vwip_commit_seconds", "The time that a commit to the data folder took.");

    private static Histogram histogram(String name, String help) {
        return Histogram.builder()
                .name(name)
                .help(help)
                .unit(Unit.SECONDS)
                .classicOnly()
                .classicUpperBounds(BOUNDS_SECONDS)
                .withoutExemplars()
                .build();
    }

    @Override
    public long nowNanos() {
        return RealClock.nowNanos();
    }

    @Override
    public void tick(long nanos) {
        ticks.observe(Unit.nanosToSeconds(nanos));
    }

    @Override
    public void roundTrip(long nanos) {
        roundTrips.observe(Unit.nanosToSeconds(nanos));
    }

    @Override
    public void commit(long nanos) {
        commits.observe(Unit.nanosToSeconds(nanos));
    }

    Stream<MetricSnapshot> snapshots() {
        return Stream.of(ticks.collect(), roundTrips.collect(), commits.collect());
    }
}
