package dev.vwip.schema.syntax;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.List;

/** Collects the findings in one file. */
public final class FileFindings {
    public static final int MAX_FINDINGS = 2000;

    public final String file;
    public final SourceText source;
    private final List<Diagnostic> found = new ArrayList<>();
    private boolean failed;

    public FileFindings(String file, SourceText source) {
        this.file = file;
        this.source = source;
    }

    public void atTag(SchemaXml.Node node, SchemaRule rule, String message) {
        add(source.tag(node.tag), rule, message);
    }

    public void atAttribute(SchemaXml.Node node, String attribute, SchemaRule rule, String message) {
        add(source.attribute(node.tag, attribute), rule, message);
    }

    public void atText(SchemaXml.Node node, SchemaRule rule, String message) {
        add(source.textAfter(node.tag), rule, message);
    }

    public void add(int offset, SchemaRule rule, String message) {
        if (found.size() < MAX_FINDINGS) {
            failed |= rule.severity == Severity.ERROR;
            found.add(diagnostic(offset, rule.severity, rule.id(), message));
        } else if (!full()) {
            failed = true;
            String stop = "more than " + MAX_FINDINGS + " findings in one file; the rest are not shown";
            found.add(diagnostic(offset, Severity.ERROR, SchemaRule.LIMIT.id(), stop));
        }
    }

    public Diagnostic diagnostic(int offset, Severity severity, String rule, String message) {
        int line = source.line(offset);
        return new Diagnostic(file, line, source.column(offset), severity, rule, message, source.lineText(line));
    }

    /** Such as {@code line 12}, to point from one finding at another place. */
    public String lineOf(SchemaXml.Node node) {
        return "line " + source.line(source.tag(node.tag));
    }

    boolean full() {
        return found.size() > MAX_FINDINGS;
    }

    public boolean failed() {
        return failed;
    }

    public List<Diagnostic> list() {
        return found;
    }
}
