package dev.vwip.load.report;

import static dev.vwip.io.text.Printable.xml;

import dev.vwip.load.measure.Count;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A result as a CI server reads it: a test case for each threshold. With none, the one case is that nothing failed. */
public final class JunitReport {
    private JunitReport() {}

    public static String of(RunResult result) {
        List<Criterion> cases =
                result.criteria().isEmpty() ? List.of(Criterion.parse("failures==0")) : result.criteria();
        String scenario = xml(result.conditions().scenario());
        String counts = String.format(
                Locale.ROOT,
                " tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\">\n",
                cases.size(),
                cases.stream().filter(threshold -> !threshold.isMetBy(result)).count(),
                result.conditions().seconds());
        StringBuilder page = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + counts);
        page.append("  <testsuite name=\"" + scenario + "\"" + counts);
        for (Criterion threshold : cases) {
            String found = xml(threshold.metric() + ": " + threshold.shown(result));
            page.append("    <testcase classname=\"" + scenario + "\" name=\"" + xml(threshold.toString()) + "\">")
                    .append(
                            threshold.isMetBy(result)
                                    ? "<system-out>" + found + "</system-out>"
                                    : "<failure type=\"threshold\" message=\"" + found + "\">" + found
                                            + reasons(threshold, result) + "</failure>")
                    .append("</testcase>\n");
        }
        page.append("    <system-out>")
                .append(lines(TextReport.of(result).lines()))
                .append("</system-out>\n");
        page.append("    <system-err>")
                .append(lines(result.warnings().stream()))
                .append("</system-err>\n");
        return page.append("  </testsuite>\n</testsuites>\n").toString();
    }

    private static String reasons(Criterion threshold, RunResult result) {
        Metric metric = Metric.named(threshold.metric());
        return metric.key().equals(Count.FAILURES.key())
                ? "\n"
                        + lines(metric.tally(result).failures.entrySet().stream()
                                .map(failure -> failure.getValue() + " " + failure.getKey()))
                : "";
    }

    private static String lines(Stream<String> lines) {
        return lines.map(line -> xml(line) + "\n").collect(Collectors.joining());
    }
}
