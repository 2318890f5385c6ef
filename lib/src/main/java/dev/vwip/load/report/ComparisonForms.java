package dev.vwip.load.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A comparison as Markdown for a pull request, and as JSON. */
public final class ComparisonForms {
    private ComparisonForms() {}

    /** What is worse comes first, and the rest is folded away. */
    public static String markdown(Comparison comparison) {
        List<Contrast> worse = comparison.contrasts().stream()
                .filter(row -> row.outcome() == Contrast.Outcome.WORSE)
                .toList();
        StringBuilder page = new StringBuilder("### Load test "
                + code(comparison.next().conditions().scenario()) + ": " + comparison.verdict() + "\n\n");
        comparison
                .warnings()
                .forEach(warning ->
                        page.append("> **Warning:** ").append(text(warning)).append(".\n\n"));
        if (worse.isEmpty()) {
            return page.append(table(comparison.notable())).toString();
        }
        return page.append(table(worse))
                .append("\n<details><summary>The other figures</summary>\n\n")
                .append(table(comparison.notable().stream()
                        .filter(row -> !worse.contains(row))
                        .toList()))
                .append("\n</details>\n")
                .toString();
    }

    private static String table(List<Contrast> rows) {
        StringBuilder table =
                new StringBuilder("| " + String.join(" | ", Contrast.HEADINGS) + " |\n|---|--:|--:|--:|---|\n");
        for (Contrast row : rows) {
            List<String> cells = new ArrayList<>(row.cells());
            cells.set(0, code(row.metric()).replace("|", "\\|"));
            cells.set(4, row.outcome() == Contrast.Outcome.WORSE ? "**worse**" : cells.get(4));
            table.append("| ").append(String.join(" | ", cells)).append(" |\n");
        }
        return table.toString();
    }

    /** In a code span nothing is a link, a tag or a mention. A backslash could undo the escape of a table's bar. */
    private static String code(String text) {
        return "`" + Printable.escape(text).replace('`', '\'').replace("\\|", "\\ |") + "`";
    }

    /** A sentence with nothing but words and figures stands as it is. */
    private static String text(String sentence) {
        return sentence.matches("[A-Za-z0-9 ,.;:%'()-]*") && !sentence.matches("(?s).*[A-Za-z][.:][A-Za-z].*")
                ? sentence
                : code(sentence);
    }

    public static void writeJson(Comparison comparison, OutputStream out) throws IOException {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("vwip_load_comparison", 1)
                .put("passed", comparison.regressions().isEmpty())
                .put("tolerance", comparison.tolerance())
                .put("same_test", comparison.differences().isEmpty());
        comparison.regressions().forEach(root.putArray("regressions")::add);
        comparison.warnings().forEach(root.putArray("warnings")::add);
        ArrayNode metrics = root.putArray("metrics");
        for (Contrast row : comparison.contrasts()) {
            ObjectNode node = metrics.addObject().put("metric", row.metric());
            ResultWriter.put(node, "base", row.base());
            ResultWriter.put(node, "new", row.next());
            ResultWriter.put(node, "change", row.change());
            node.put("verdict", row.outcome().name().toLowerCase(Locale.ROOT));
        }
        ResultWriter.print(root, out);
    }
}
