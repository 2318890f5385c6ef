package dev.vwip.schema.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.file.TypedText;
import dev.vwip.schema.Document;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text of one file, and the findings in it. */
public final class FileFindings {
    public static final int MAX_FINDINGS = 2000;

    /** How a {@code .vwt} table starts when it is read as UTF-8, which its first byte is not. */
    private static final String LOSSY_TABLE_MAGIC = "\ufffdVWT";

    public final String file;
    public final SourceText source;
    private final List<Diagnostic> found = new ArrayList<>();
    private int errors;

    public FileFindings(String file, SourceText source) {
        this.file = file;
        this.source = source;
    }

    /** Reads bytes as text. Where they are none, or too many, that is the one finding. */
    public static FileFindings decode(String file, byte[] xml) {
        if (xml.length > Document.MAX_BYTES) {
            return unreadable(
                    file, new String(xml, 0, 4096, UTF_8), SchemaRule.LIMIT, "a schema file may have 4 MiB at most");
        }
        StringWriter text = new StringWriter(xml.length);
        try (Reader in = TypedText.reader(new ByteArrayInputStream(xml))) {
            in.transferTo(text);
            return new FileFindings(file, new SourceText(text.toString()));
        } catch (IOException e) {
            return notText(file, new String(xml, UTF_8));
        }
    }

    private static FileFindings notText(String file, String lossy) {
        return lossy.startsWith(LOSSY_TABLE_MAGIC)
                ? unreadable(
                        file,
                        "",
                        SchemaRule.ENCODING,
                        "this is a compiled table; give the XML schema that it was compiled from")
                : unreadable(file, lossy, SchemaRule.ENCODING, "this is not UTF-8 text; save the file as UTF-8");
    }

    private static FileFindings unreadable(String file, String lossy, SchemaRule rule, String message) {
        FileFindings findings = new FileFindings(file, new SourceText(lossy));
        findings.add(
                rule == SchemaRule.ENCODING ? Math.max(0, findings.source.text().indexOf(0xfffd)) : 0, rule, message);
        return findings;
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
            errors += rule.severity == Severity.ERROR ? 1 : 0;
            found.add(diagnostic(offset, rule.severity, rule.id(), message));
        } else if (!full()) {
            errors++;
            String stop = "more than " + MAX_FINDINGS + " findings in one file; the rest are not shown";
            found.add(diagnostic(offset, Severity.ERROR, SchemaRule.LIMIT.id(), stop));
        }
    }

    public Diagnostic diagnostic(int offset, Severity severity, String rule, String message) {
        int line = source.line(offset);
        return new Diagnostic(file, line, source.column(offset), severity, rule, message, source.lineText(line));
    }

    /** The first of some elements, of which there should be one at most. */
    public SchemaXml.@Nullable Leaf single(List<SchemaXml.Leaf> elements, String name) {
        for (int i = 1; i < elements.size(); i++) {
            atTag(
                    elements.get(i),
                    SchemaRule.DUPLICATE_ELEMENT,
                    name.equals("doc") ? "there is already a <doc>" : "this property already has a <" + name + ">");
        }
        return elements.isEmpty() ? null : elements.get(0);
    }

    /** The text of a single {@code <doc>}, with no white space round its lines, or empty. */
    public String doc(List<SchemaXml.Leaf> elements) {
        SchemaXml.Leaf doc = single(elements, "doc");
        return doc == null ? "" : doc.value().lines().map(Lexicon::trim).collect(Collectors.joining("\n"));
    }

    /** An attribute's value among those allowed or, after a report, the one that was probably meant, or empty. */
    public String keyword(SchemaXml.Node node, String attribute, List<String> allowed) {
        String value = node.attribute(attribute);
        if (value != null && allowed.contains(value)) {
            return value;
        }
        String expected = attribute + "=\"" + String.join("\" or \"", allowed) + "\"";
        if (value == null) {
            atTag(node, SchemaRule.MISSING_ATTRIBUTE, "this element needs " + expected);
            return "";
        }
        atAttribute(
                node,
                attribute,
                SchemaRule.INVALID_VALUE,
                "expected " + expected + ", not " + Lexicon.quote(value) + NearMiss.hint(value, allowed));
        return NearMiss.closest(value, allowed).orElse("");
    }

    /** Such as {@code line 12}, to point from one finding at another place. */
    public String lineOf(SchemaXml.Node node) {
        return "line " + source.line(source.tag(node.tag));
    }

    public boolean full() {
        return found.size() > MAX_FINDINGS;
    }

    public boolean failed() {
        return errors > 0;
    }

    public int errors() {
        return errors;
    }

    public List<Diagnostic> list() {
        return found;
    }
}
