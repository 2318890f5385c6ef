package dev.vwip.load.report;

import dev.vwip.load.Impairment;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * What a run was.
 *
 * @param extended whether the bubble and the participants spoke the extension
 * @param seconds the measured time
 * @param groups what each group was, in words that differ if it does; empty in a result of release 1
 * @param gatewayGroups the groups that came through a gateway
 * @param lostThreshold the one that stopped the run early, or empty
 * @param lateSeconds how long after the moment that it was given it began
 */
public record RunConditions(
        String scenario,
        String url,
        boolean extended,
        Impairment impairment,
        Instant started,
        double seconds,
        boolean interrupted,
        Map<String, String> groups,
        Set<String> gatewayGroups,
        String lostThreshold,
        double lateSeconds) {
    /** This run and one that went on beside it, as one. */
    RunConditions alongside(RunConditions other) {
        return new RunConditions(
                scenario,
                url,
                extended && other.extended,
                impairment,
                started.isBefore(other.started) ? started : other.started,
                Math.max(seconds, other.seconds),
                interrupted || other.interrupted,
                groups,
                gatewayGroups,
                lostThreshold.isEmpty() ? other.lostThreshold : lostThreshold,
                Math.max(lateSeconds, other.lateSeconds));
    }
}
