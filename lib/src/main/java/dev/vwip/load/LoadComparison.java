package dev.vwip.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.load.report.Comparison;
import dev.vwip.load.report.ComparisonForms;
import dev.vwip.load.report.HtmlReport;
import dev.vwip.load.report.TextReport;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Two results side by side. {@link LoadResult#comparedWith} makes it. */
public final class LoadComparison {
    private final Comparison comparison;

    LoadComparison(Comparison comparison) {
        this.comparison = comparison;
    }

    /** The metrics, as thresholds name them, that are worse by more than the tolerance and more than chance. */
    public List<String> regressions() {
        return comparison.regressions();
    }

    /** Reasons to doubt it, such as that the two are not the same test. */
    public List<String> warnings() {
        return comparison.warnings();
    }

    /** A table for a terminal, without the {@link #warnings}. */
    public void writeText(OutputStream out) throws IOException {
        out.write(TextReport.of(comparison).getBytes(UTF_8));
    }

    public void writeJson(OutputStream out) throws IOException {
        ComparisonForms.writeJson(comparison, out);
    }

    /** A comment for a pull request. */
    public void writeMarkdown(OutputStream out) throws IOException {
        out.write(ComparisonForms.markdown(comparison).getBytes(UTF_8));
    }

    /** The new result's page, with the base beside it. */
    public void writeHtml(OutputStream out) throws IOException {
        out.write(HtmlReport.of(comparison).getBytes(UTF_8));
    }
}
