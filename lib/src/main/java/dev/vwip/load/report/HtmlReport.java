package dev.vwip.load.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vwip.io.text.Printable;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A result as one page. It has no script, and its policy lets it load nothing. */
public final class HtmlReport {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            """;

    private final StringBuilder html = new StringBuilder(HEAD);
    private final RunResult result;
    private final ReportTables summary;

    private final @Nullable Comparison comparison;

    private HtmlReport(RunResult result, @Nullable Comparison comparison) {
        this.comparison = comparison;
        this.result = result;
        this.summary = new ReportTables(result);
    }

    public static String of(RunResult result) throws IOException {
        return of(result, null);
    }

    /** The new result, with the base in its plots. */
    public static String of(Comparison comparison) throws IOException {
        return of(comparison.next(), comparison);
    }

    private static String of(RunResult result, @Nullable Comparison comparison) throws IOException {
        HtmlReport page = new HtmlReport(result, comparison);
        page.element("title", "", result.conditions().scenario() + " - vwip load");
        try (InputStream style = requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            page.html
                    .append("<style>\n")
                    .append(new String(style.readAllBytes(), UTF_8))
                    .append("</style></head><body>\n");
        }
        page.heading();
        page.figures();
        page.plots();
        page.tables();
        return page.html.append("</body></html>\n").toString();
    }

    private void heading() {
        html.append("<header>");
        element("h1", "", result.conditions().scenario());
        if (!result.criteria().isEmpty()) {
            element("span", result.passed() ? "verdict pass" : "verdict fail", result.passed() ? "passed" : "failed");
        }
        if (comparison != null) {
            element("span", comparison.regressions().isEmpty() ? "verdict pass" : "verdict fail", comparison.verdict());
        }
        html.append("</header>");
        element(
                "p",
                "conditions",
                summary.conditions() + ", started " + result.conditions().started());
        if (comparison != null) {
            RunResult base = comparison.base();
            element(
                    "p",
                    "conditions",
                    "Baseline, dashed in the plots: " + new ReportTables(base).conditions() + ", started "
                            + base.conditions().started());
        }
        (comparison == null ? result.warnings() : comparison.warnings())
                .forEach(warning -> element("p", "warning", "Warning: " + warning + "."));
    }

    private void figures() {
        html.append("<section class=\"figures\">");
        for (ReportTables.Figure figure : summary.figures()) {
            html.append("<div>");
            element("span", "", figure.name());
            element("strong", "", figure.value());
            element("span", "", figure.detail());
            html.append("</div>");
        }
        html.append("</section>\n");
    }

    private void plots() {
        html.append("<section class=\"plots\">");
        plot("Latency, ms")
                .line("p99", point -> LoadTally.percentileMs(point.latency, 99))
                .line("p50", point -> LoadTally.percentileMs(point.latency, 50))
                .line("generator lag p99", point -> LoadTally.percentileMs(point.lag, 99))
                .writeTo(html);
        plot("Participants")
                .line("in the bubble", point -> (double) point.present)
                .writeTo(html);
        plot("Updates a second")
                .line("received", point -> point.get(Count.UPDATES) / point.seconds)
                .writeTo(html);
        plot("Delivered, %")
                .line("of those expected", point -> 100.0 * point.get(Count.UPDATES) / point.get(Count.EXPECTED))
                .writeTo(html);
        plot("Bytes a second")
                .line("received", point -> point.get(Count.BYTES_RECEIVED) / point.seconds)
                .writeTo(html);
        plot("Trouble a second")
                .line("resends", point -> point.get(Count.RESENDS) / point.seconds)
                .line("failures", point -> point.get(Count.FAILURES) / point.seconds)
                .writeTo(html);
        html.append("</section>\n");
    }

    private Plot plot(String title) {
        return new Plot(
                title,
                result.timeline(),
                comparison == null ? null : comparison.base().timeline());
    }

    private void tables() {
        html.append("<section class=\"tables\">");
        if (comparison != null) {
            table(
                    "numbers",
                    Contrast.HEADINGS,
                    comparison.notable().stream().map(Contrast::cells).toList());
        }
        Stream.of(summary.times(), summary.groups())
                .filter(rows -> !rows.isEmpty())
                .forEach(rows -> table("numbers", rows.get(0), rows.subList(1, rows.size())));
        table(
                "numbers",
                List.of("threshold", "value", "verdict"),
                result.criteria().stream()
                        .map(rule ->
                                List.of(rule.toString(), rule.shown(result), rule.isMetBy(result) ? "pass" : "FAIL"))
                        .toList());
        table("", List.of("failures", "reason"), summary.failures());
        table(
                "",
                List.of(summary.largestCrowd()),
                result.trials().stream().map(trial -> List.of(trial.line())).toList());
        html.append("</section>\n");
    }

    private void table(String style, List<String> headings, List<List<String>> rows) {
        if (rows.isEmpty()) {
            return;
        }
        html.append("<div><table class=\"").append(style).append("\"><tr>");
        headings.forEach(heading -> element("th", "", heading));
        for (List<String> row : rows) {
            html.append("</tr><tr>");
            row.forEach(cell -> element(
                    "td", cell.matches("FAIL|WORSE") ? "fail" : cell.matches("pass|better") ? "pass" : "", cell));
        }
        html.append("</tr></table></div>\n");
    }

    /** The one way by which text gets into the page. */
    private void element(String tag, String style, String text) {
        html.append('<')
                .append(tag)
                .append(style.isEmpty() ? "" : " class=\"" + style + "\"")
                .append('>');
        html.append(Printable.xml(text)).append("</").append(tag).append(">\n");
    }
}
