package dev.vwip.load.report;

import dev.vwip.io.text.Printable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A result for a terminal. */
public final class TextReport {
    private static final int FAILURES_SHOWN = 10;

    private final StringBuilder text = new StringBuilder();

    private TextReport() {}

    public static String of(RunResult result) {
        ReportTables summary = new ReportTables(result);
        TextReport out = new TextReport();
        out.line(result.conditions().scenario() + ": " + summary.conditions());
        out.table(
                "<><",
                summary.figures().stream()
                        .map(f -> List.of(f.name(), f.value(), f.detail()))
                        .toList());
        out.table("<>>>>>>", summary.times());
        out.table("<>>>>>>", summary.groups());
        out.table("><", summary.failures().stream().limit(FAILURES_SHOWN).toList());
        out.table(
                "<<>",
                result.criteria().stream()
                        .map(rule ->
                                List.of(rule.isMetBy(result) ? "pass" : "FAIL", rule.toString(), rule.shown(result)))
                        .toList());
        if (!result.trials().isEmpty()) {
            out.line("");
            out.line(summary.largestCrowd());
        }
        return out.text.toString();
    }

    public static String of(Comparison comparison) {
        TextReport out = new TextReport();
        out.line("base: " + comparison.base().conditions().scenario() + ": "
                + new ReportTables(comparison.base()).conditions());
        out.line("new:  " + comparison.next().conditions().scenario() + ": "
                + new ReportTables(comparison.next()).conditions());
        out.table(
                "<>>><",
                Stream.concat(
                                Stream.of(Contrast.HEADINGS),
                                comparison.notable().stream().map(Contrast::cells))
                        .toList());
        out.line("");
        out.line(comparison.verdict());
        return out.text.toString();
    }

    /** Each character of {@code alignment} says which way a column is set. */
    private void table(String alignment, List<List<String>> rows) {
        int[] widths = IntStream.range(0, alignment.length())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        text.append(rows.isEmpty() ? "" : "\n");
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                String padding = " ".repeat(widths[column] - cell.length());
                line.append("  ").append(alignment.charAt(column) == '<' ? cell + padding : padding + cell);
            }
            line(line.toString().stripTrailing());
        }
    }

    private void line(String line) {
        text.append(Printable.escape(line)).append('\n');
    }
}
