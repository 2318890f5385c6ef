package dev.vwip.cli.capture;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.replay.Replay;
import dev.vwip.replay.ReplayReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code capture replay} says before and after. */
final class ReplayText {
    private ReplayText() {}

    static List<String> plan(Replay replay, String url, int copies) {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "replaying %s (%s, %s)%s against %s",
                replay.bubble(),
                counted(replay.participants(), "participant"),
                seconds(replay.duration()),
                copies > 1 ? " in " + copies + " copies" : "",
                url));
        if (!replay.otherBubbles().isEmpty()) {
            lines.add("not replayed: "
                    + String.join(", ", replay.otherBubbles().stream().limit(10).toList()));
        }
        if (replay.messagesLeftOut() > 0) {
            lines.add("left out: " + counted(replay.messagesLeftOut(), "message")
                    + " on links, or to objects of an unknown type");
        }
        if (replay.participantsJoinedEarlier() > 0) {
            lines.add("joined before the capture began, so made up from what it shows: "
                    + counted(replay.participantsJoinedEarlier(), "participant"));
        }
        return lines;
    }

    static List<String> result(ReplayReport report, boolean verify) {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "%d of %d joined; %s sent in %s, %d refused, %d skipped",
                report.joined(),
                report.participants(),
                counted(report.sent(), "message"),
                seconds(report.duration()),
                report.refused(),
                report.skipped()));
        report.lateness()
                .ifPresent(late -> lines.add(String.format(
                        Locale.ROOT,
                        "lateness: p50 %.1f ms, p99 %.1f ms, max %.1f ms",
                        late.p50Millis(),
                        late.p99Millis(),
                        late.maxMillis())));
        report.differences().forEach(difference -> lines.add("  " + difference));
        if (report.differenceCount() > report.differences().size()) {
            lines.add(
                    "  and " + (report.differenceCount() - report.differences().size()) + " more");
        }
        if (report.stopped() || verify) {
            lines.add(report.stopped() ? "stopped before the end" : verdict(report));
        }
        return lines;
    }

    private static String verdict(ReplayReport report) {
        if (report.differenceCount() + report.codesCompared() + report.statesCompared() == 0) {
            return "not verified: the capture has no answer and no view that can be compared";
        }
        return String.format(
                Locale.ROOT,
                "%s in %s and %s%s",
                report.differenceCount() == 0
                        ? "verified: no difference"
                        : counted(report.differenceCount(), "difference"),
                counted(report.codesCompared(), "failure code"),
                counted(report.statesCompared(), "object view"),
                report.statesInFlight() == 0
                        ? ""
                        : " (" + report.statesInFlight() + " more had not settled in the recording)");
    }

    private static String seconds(Duration duration) {
        return String.format(Locale.ROOT, "%.2f s", duration.toMillis() / 1000.0);
    }
}
