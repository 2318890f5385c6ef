package dev.vwip.schema;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.List;

/** Collects the findings in one file. */
final class Findings {
    static final int MAX_FINDINGS = 2000;

    final String file;
    final SourceText source;
    private final List<Diagnostic> found = new ArrayList<>();
    private boolean failed;

    Findings(String file, SourceText source) {
        this.file = file;
        this.source = source;
    }

    void atTag(Xml.Node node, Rule rule, String message) {
        add(source.tag(node.tag), rule, message);
    }

    void atAttribute(Xml.Node node, String attribute, Rule rule, String message) {
        add(source.attribute(node.tag, attribute), rule, message);
    }

    void atText(Xml.Node node, Rule rule, String message) {
        add(source.textAfter(node.tag), rule, message);
    }

    void add(int offset, Rule rule, String message) {
        if (found.size() < MAX_FINDINGS) {
            failed |= rule.severity == Severity.ERROR;
            found.add(diagnostic(offset, rule.severity, rule.id(), message));
        } else if (!full()) {
            failed = true;
            String stop = "more than " + MAX_FINDINGS + " findings in one file; the rest are not shown";
            found.add(diagnostic(offset, Severity.ERROR, Rule.LIMIT.id(), stop));
        }
    }

    Diagnostic diagnostic(int offset, Severity severity, String rule, String message) {
        int line = source.line(offset);
        return new Diagnostic(file, line, source.column(offset), severity, rule, message, source.lineText(line));
    }

    /** Such as {@code line 12}, to point from one finding at another place. */
    String lineOf(Xml.Node node) {
        return "line " + source.line(source.tag(node.tag));
    }

    boolean full() {
        return found.size() > MAX_FINDINGS;
    }

    boolean failed() {
        return failed;
    }

    List<Diagnostic> list() {
        return found;
    }
}
