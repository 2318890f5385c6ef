package dev.vwip.load.measure;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** A run's figures over time. A long run's points are joined in pairs, so that their number stays bounded. */
public final class TimeSeries {
    public static final int MAX_POINTS = 600;
    public static final List<Count> COUNTS =
            List.of(Count.UPDATES, Count.EXPECTED, Count.BYTES_RECEIVED, Count.RESENDS, Count.FAILURES);

    /** One interval. Its histograms are coarser than the run's, to keep a result small. */
    public static final class Point {
        public final Map<Count, Long> counts = new EnumMap<>(Count.class);
        public final Histogram latency = new Histogram(2);
        public final Histogram lag = new Histogram(2);
        public double seconds;
        public long present;

        public long get(Count count) {
            return counts.getOrDefault(count, 0L);
        }

        private void addSamples(Point other) {
            other.counts.forEach((count, amount) -> counts.merge(count, amount, Long::sum));
            latency.add(other.latency);
            lag.add(other.lag);
        }
    }

    private final List<Point> points = new ArrayList<>();
    private int intervalSeconds;

    public TimeSeries(int intervalSeconds) {
        this.intervalSeconds = intervalSeconds;
    }

    public int intervalSeconds() {
        return intervalSeconds;
    }

    public List<Point> points() {
        return points;
    }

    /** Adds a stretch of at most a second, which began in the given second of the run. */
    public void add(long second, double seconds, int present, LoadTally tally) {
        while (second / intervalSeconds >= MAX_POINTS) {
            coarsen();
        }
        Point point = at((int) (second / intervalSeconds));
        point.seconds += seconds;
        point.present = Math.max(point.present, present);
        COUNTS.forEach(count -> point.counts.merge(count, tally.get(count), Long::sum));
        point.latency.add(tally.latency());
        point.lag.add(tally.lag);
    }

    /** Adds a run that went on beside this one. */
    public void addAlongside(TimeSeries other) {
        TimeSeries aligned = new TimeSeries(other.intervalSeconds);
        aligned.points.addAll(other.points);
        while (intervalSeconds != aligned.intervalSeconds) {
            (intervalSeconds < aligned.intervalSeconds ? this : aligned).coarsen();
        }
        for (int i = 0; i < aligned.points.size(); i++) {
            Point point = at(i);
            point.seconds = Math.max(point.seconds, aligned.points.get(i).seconds);
            point.present += aligned.points.get(i).present;
            point.addSamples(aligned.points.get(i));
        }
    }

    public Point at(int index) {
        while (points.size() <= index) {
            points.add(new Point());
        }
        return points.get(index);
    }

    private void coarsen() {
        List<Point> fine = List.copyOf(points);
        points.clear();
        intervalSeconds *= 2;
        for (int i = 0; i < fine.size(); i++) {
            Point point = at(i / 2);
            point.seconds += fine.get(i).seconds;
            point.present = Math.max(point.present, fine.get(i).present);
            point.addSamples(fine.get(i));
        }
    }
}
