package dev.vwip.replay;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What came of a replay. The counts are over all copies.
 *
 * @param answered whether the bubble answered any join
 * @param stopped whether it was ended early
 * @param sent messages, leaving out acknowledgements, keepalives and guaranteed ones that never arrived
 * @param skipped recorded messages that could not be sent, as when their object never appeared, or never arrived
 * @param refused messages that the live bubble refused
 * @param lateness how long after its recorded moment a message went; empty at the maximum speed
 * @param codesCompared failure codes; 0 unless verifying
 * @param statesCompared objects as one participant sees them; 0 unless verifying
 * @param statesInFlight those that were left out because a change was still on its way in the recording
 * @param differences the first few, for people. Lost connections and joins count as such even when not verifying.
 */
public record ReplayReport(
        int participants,
        int joined,
        boolean answered,
        boolean stopped,
        long sent,
        long skipped,
        long refused,
        Duration duration,
        Optional<Lateness> lateness,
        long codesCompared,
        long statesCompared,
        long statesInFlight,
        long differenceCount,
        List<String> differences) {

    /** Percentiles over all messages sent. */
    public record Lateness(double p50Millis, double p99Millis, double maxMillis) {}
}
