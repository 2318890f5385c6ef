package dev.vwip.schema.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.schema.Document;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.XmlBinder;
import java.util.Arrays;
import java.util.List;

/**
 * Lays out schema files. A file must be well-formed and have only the language's elements and attributes; it need not
 * be valid, and its includes are not read. One thread may reuse a formatter.
 */
public final class SchemaFormatter {
    /** What formatting a file came to. */
    public sealed interface Formatting {}

    /** The file is in the canonical layout already. */
    public record Unchanged() implements Formatting {}

    /**
     * The file in the canonical layout.
     *
     * @param difference points at the first place that has changed
     */
    public record Rewritten(String text, Diagnostic difference) implements Formatting {}

    /** The file cannot be formatted. */
    public record Refused(List<Diagnostic> errors) implements Formatting {}

    private final XmlBinder binder = new XmlBinder();

    public Formatting format(String file, byte[] xml) {
        FileFindings findings = FileFindings.decode(file, xml);
        if (findings.failed() || binder.bind(findings) == null || findings.failed()) {
            return new Refused(findings.list().stream()
                    .filter(finding -> finding.severity() == Severity.ERROR)
                    .toList());
        }
        String before = findings.source.text();
        String after = CanonicalWriter.write(new MarkupReader(before));
        byte[] bytes = after.getBytes(UTF_8);
        if (bytes.length > Document.MAX_BYTES) {
            return new Refused(List.of(error(
                    findings,
                    0,
                    SchemaRule.LIMIT,
                    "once formatted it would pass the 4 MiB that a schema file may have")));
        }
        if (Arrays.equals(bytes, xml)) {
            return new Unchanged();
        }
        int at = Arrays.mismatch(before.toCharArray(), after.toCharArray());
        String what = at < 0
                ? "the file is not UTF-8 with LF line ends and no byte-order mark"
                : "the layout is not the canonical one";
        return new Rewritten(
                after, error(findings, Math.max(0, at), SchemaRule.NOT_FORMATTED, what + "; run vwip schema format"));
    }

    private static Diagnostic error(FileFindings file, int offset, SchemaRule rule, String message) {
        return file.diagnostic(offset, Severity.ERROR, rule.id(), message);
    }
}
