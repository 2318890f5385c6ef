package dev.vwip.replay.live;

import dev.vwip.replay.ReplayReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.HdrHistogram.Histogram;

/** The running counts of a replay. */
public final class ReplayCounts {
    static final int MAX_DIFFERENCES_KEPT = 50;

    int joined;
    boolean answered;
    boolean stopped;
    public long sent;
    public long skipped;
    long refused;
    long codesCompared;
    long statesCompared;
    long statesInFlight;

    private final Histogram latenessMicros = new Histogram(2);
    private final List<String> differences = new ArrayList<>();
    private long differenceCount;

    void late(long nanos) {
        latenessMicros.recordValue(Math.max(0, nanos / 1000));
    }

    void differs(String text) {
        if (differenceCount++ < MAX_DIFFERENCES_KEPT) {
            differences.add(text);
        }
    }

    ReplayReport report(int participants, Duration duration, boolean timed) {
        ReplayReport.Lateness lateness = new ReplayReport.Lateness(
                latenessMicros.getValueAtPercentile(50) / 1000.0,
                latenessMicros.getValueAtPercentile(99) / 1000.0,
                latenessMicros.getMaxValue() / 1000.0);
        return new ReplayReport(
                participants,
                joined,
                answered,
                stopped,
                sent,
                skipped,
                refused,
                duration,
                timed ? Optional.of(lateness) : Optional.empty(),
                codesCompared,
                statesCompared,
                statesInFlight,
                differenceCount,
                List.copyOf(differences));
    }
}
