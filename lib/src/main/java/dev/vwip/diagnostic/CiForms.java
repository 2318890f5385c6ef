package dev.vwip.diagnostic;

import static dev.vwip.io.text.Printable.xml;
import static java.util.stream.Collectors.groupingBy;

import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;

/** A report as CI servers read it. */
final class CiForms {
    private CiForms() {}

    static void github(Report report, Writer out) throws IOException {
        for (Diagnostic finding : report.diagnostics()) {
            String file = commandText(finding.file()).replace(":", "%3A").replace(",", "%2C");
            out.write("::" + finding.severity().label() + " file=" + file + ",line=" + finding.line() + ",col="
                    + finding.column() + ",title=" + finding.rule() + "::" + commandText(finding.message()) + "\n");
        }
    }

    private static String commandText(String text) {
        return Printable.escape(text).replace("%", "%25");
    }

    static void junit(Report report, Writer out) throws IOException {
        Map<String, List<Diagnostic>> byFile = report.diagnostics().stream().collect(groupingBy(Diagnostic::file));
        long failures = byFile.values().stream()
                .filter(findings -> !failing(report, findings).isEmpty())
                .count();
        String counts = " tests=\"" + report.files().size() + "\" failures=\"" + failures + "\" errors=\"0\">\n";
        out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + counts);
        out.write("  <testsuite name=\"vwip\"" + counts);
        for (String file : report.files()) {
            out.write("    <testcase classname=\"vwip\" name=\"" + xml(file) + "\" file=\"" + xml(file) + "\">");
            outcome(report, byFile.getOrDefault(file, List.of()), out);
            out.write("</testcase>\n");
        }
        out.write("  </testsuite>\n</testsuites>\n");
    }

    private static List<Diagnostic> failing(Report report, List<Diagnostic> findings) {
        return findings.stream()
                .filter(finding -> report.strict() || finding.severity() == Severity.ERROR)
                .toList();
    }

    private static void outcome(Report report, List<Diagnostic> findings, Writer out) throws IOException {
        List<Diagnostic> failing = failing(report, findings);
        StringBuilder lines = new StringBuilder();
        findings.forEach(finding -> lines.append(xml(finding.toString())).append('\n'));
        if (!failing.isEmpty()) {
            Diagnostic first = failing.get(0);
            out.write("<failure type=\"" + first.rule() + "\" message=\"" + xml(first.message()) + "\">" + lines
                    + "</failure>");
        } else if (!findings.isEmpty()) {
            out.write("<system-out>" + lines + "</system-out>");
        }
    }
}
