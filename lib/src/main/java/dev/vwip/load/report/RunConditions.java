package dev.vwip.load.report;

import dev.vwip.load.Impairment;
import java.time.Instant;

/**
 * What a run was.
 *
 * @param extended whether the bubble and the participants spoke the extension
 * @param seconds the measured time
 */
public record RunConditions(
        String scenario,
        String url,
        boolean extended,
        Impairment impairment,
        Instant started,
        double seconds,
        boolean interrupted) {
    /** This run and one that went on beside it, as one. */
    RunConditions alongside(RunConditions other) {
        return new RunConditions(
                scenario,
                url,
                extended && other.extended,
                impairment,
                started.isBefore(other.started) ? started : other.started,
                Math.max(seconds, other.seconds),
                interrupted || other.interrupted);
    }
}
