package dev.vwip.capture.stats;

import dev.vwip.capture.CaptureStats.Slice;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Traffic over time, in one pass: slices start at the first datagram, and merge as the capture grows longer. */
final class TrafficTimeline {
    private static final int MAX_SLICES = 30;
    /** From 10 ms by way of 1 s, 1 min and 1 h to a day; after that each width is ten times the last. */
    private static final int[] WIDENINGS = {5, 2, 5, 2, 5, 2, 3, 2, 5, 2, 3, 2, 6, 4};

    private NavigableMap<Long, TrafficCounter> slices = new TreeMap<>();
    private long widthNanos = 10_000_000;
    private int widenings;
    private long origin;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;
    private TrafficCounter current = new TrafficCounter();
    private long currentIndex = Long.MIN_VALUE;

    void add(long epochNanos, int messages, int bytes) {
        origin = slices.isEmpty() ? epochNanos : origin;
        earliest = Math.min(earliest, epochNanos);
        latest = Math.max(latest, epochNanos);
        if (index(epochNanos) != currentIndex) {
            while (index(latest) - index(earliest) >= MAX_SLICES) {
                widen();
            }
            currentIndex = index(epochNanos);
            current = slices.computeIfAbsent(currentIndex, index -> new TrafficCounter());
        }
        current.add(1, messages, bytes);
    }

    Optional<Instant> start() {
        return slices.isEmpty() ? Optional.empty() : Optional.of(Instant.EPOCH.plusNanos(earliest));
    }

    Duration duration() {
        return Duration.ofNanos(slices.isEmpty() ? 0 : latest - earliest);
    }

    Duration width() {
        return Duration.ofNanos(widthNanos);
    }

    List<Slice> slices() {
        List<Slice> all = new ArrayList<>();
        for (long i = slices.isEmpty() ? 1 : slices.firstKey(); i <= (slices.isEmpty() ? 0 : slices.lastKey()); i++) {
            Duration offset = width().multipliedBy(i).plusNanos(origin - earliest);
            all.add(new Slice(
                    offset, slices.getOrDefault(i, new TrafficCounter()).traffic()));
        }
        return List.copyOf(all);
    }

    private long index(long epochNanos) {
        return Math.floorDiv(epochNanos - origin, widthNanos);
    }

    private void widen() {
        long factor = widenings < WIDENINGS.length ? WIDENINGS[widenings++] : 10;
        NavigableMap<Long, TrafficCounter> wider = new TreeMap<>();
        slices.forEach(
                (index, volume) -> wider.computeIfAbsent(Math.floorDiv(index, factor), key -> new TrafficCounter())
                        .add(volume));
        slices = wider;
        widthNanos *= factor;
    }
}
