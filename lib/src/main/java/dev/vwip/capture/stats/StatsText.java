package dev.vwip.capture.stats;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.capture.CaptureStats;
import dev.vwip.capture.CaptureStats.Peer;
import dev.vwip.capture.CaptureStats.Share;
import dev.vwip.capture.CaptureStats.Slice;
import dev.vwip.capture.CaptureStats.Timing;
import dev.vwip.io.text.Printable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Writes {@link CaptureStats} as tables for people. */
public final class StatsText {
    /** The JSON form has every row. */
    private static final int MAX_ROWS = 60;

    private static final int BAR_WIDTH = 40;

    private final CaptureStats stats;
    private final StringBuilder out = new StringBuilder();
    private final List<Object[]> rows = new ArrayList<>();

    public StatsText(CaptureStats stats) {
        this.stats = stats;
    }

    public String text() {
        out.append(stats.summary().describe()).append('\n');
        if (stats.start().isPresent()) {
            out.append(counted(stats.bytes(), "byte")).append(" of MXP in ");
            out.append(rounded(StatsJson.seconds(stats.duration()), 3)).append(" s from ");
            out.append(stats.start().get().toString()).append(", ");
            out.append(counted(stats.resends(), "resend")).append('\n');
        }
        shares(stats.types(), "Type", "Messages");
        peers();
        shares(stats.properties(), "Property", "Values");
        timings();
        timeline();
        return out.toString();
    }

    private void shares(List<Share> shares, String name, String unit) {
        for (Share share : shares) {
            String percent = rounded(100.0 * share.bytes() / stats.bytes(), 1).concat("%");
            row(share.name(), share.count(), share.bytes(), percent);
        }
        table(name, unit, "Bytes", "Share");
    }

    private void peers() {
        for (Peer peer : stats.peers()) {
            row(
                    String.join(" ", peer.address().toString(), peer.name()),
                    peer.sent().messages(),
                    peer.sent().bytes(),
                    peer.received().messages(),
                    peer.received().bytes(),
                    peer.resends());
        }
        table("Peer", "Sent", "Bytes", "Received", "Bytes", "Resends");
    }

    private void timings() {
        List<Timing> timings = new ArrayList<>(stats.responses());
        timings.add(0, stats.roundTrip());
        for (Timing t : timings) {
            if (t.count() > 0) {
                row(
                        t.name(),
                        t.count(),
                        rounded(t.p50Millis(), 2),
                        rounded(t.p99Millis(), 2),
                        rounded(t.maxMillis(), 2));
            }
        }
        table("Time to answer", "Count", "p50 ms", "p99 ms", "Max ms");
    }

    private void timeline() {
        long most = 1;
        for (Slice slice : stats.timeline()) {
            most = Math.max(most, slice.traffic().bytes());
        }
        for (Slice slice : stats.timeline()) {
            int bar = (int) Math.ceil((double) BAR_WIDTH * slice.traffic().bytes() / most);
            String from = rounded(
                    StatsJson.seconds(slice.offset()), stats.sliceWidth().toNanosPart() == 0 ? 0 : 2);
            row(from, slice.traffic().messages(), slice.traffic().bytes(), "#".repeat(bar));
        }
        table("Second", "Messages", "Bytes", "");
    }

    private void row(Object... cells) {
        rows.add(cells);
    }

    /** Writes the rows gathered so far. The first column, and one with no heading, are aligned left. */
    private void table(String... headings) {
        if (rows.isEmpty()) {
            return;
        }
        List<Object[]> shown = new ArrayList<>(rows.subList(0, Math.min(rows.size(), MAX_ROWS)));
        shown.add(0, headings);
        int[] widths = new int[headings.length];
        for (Object[] row : shown) {
            for (int i = 0; i < row.length; i++) {
                widths[i] = headings[i].isEmpty()
                        ? 0
                        : Math.max(widths[i], cell(row[i]).length());
            }
        }
        out.append('\n');
        for (Object[] row : shown) {
            out.append(line(row, widths)).append('\n');
        }
        out.append(rows.size() > MAX_ROWS ? "and " + (rows.size() - MAX_ROWS) + " more\n" : "");
        rows.clear();
    }

    private static String line(Object[] row, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < row.length; i++) {
            String cell = cell(row[i]);
            String padding = " ".repeat(Math.max(0, widths[i] - cell.length()));
            line.append(i == 0 ? cell : padding).append(i == 0 ? padding : cell).append("  ");
        }
        return line.toString().stripTrailing();
    }

    private static String cell(Object value) {
        return Printable.escape(value.toString());
    }

    private static String rounded(double value, int decimals) {
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_EVEN)
                .toPlainString();
    }
}
