package dev.vwip.schema.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import dev.vwip.schema.Document;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.check.HeaderReader.Header;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import dev.vwip.schema.syntax.SourceText;
import dev.vwip.schema.syntax.XmlBinder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one file holds, where each part stands in it, and what is wrong. Its interfaces are not resolved. */
public final class SchemaFile {
    /** How a {@code .vwt} table starts when it is read as UTF-8, which its first byte is not. */
    private static final String LOSSY_TABLE_MAGIC = "\ufffdVWT";

    /** What a well-formed document holds, whatever else is wrong with it. */
    public record Content(SchemaXml.Root root, Header header, Group body, Map<Property, SchemaXml.Member> elements) {}

    public final FileFindings findings;
    public final @Nullable Content content;
    private final @Nullable Schema schema;

    SchemaFile(FileFindings findings, XmlBinder binder) {
        this.findings = findings;
        SchemaXml.Root root = findings.failed() ? null : binder.bind(findings);
        this.content = root == null ? null : content(root, findings);
        this.schema = content == null || content.header().ofInterface() || findings.failed()
                ? null
                : build(content, findings);
    }

    private SchemaFile(String file, Schema schema) {
        this.findings = new FileFindings(file, new SourceText(""));
        this.content = null;
        this.schema = schema;
    }

    /** Stands for a schema that has no text, such as one from a decoder table. */
    public static SchemaFile of(String file, Schema schema) {
        return new SchemaFile(file, schema);
    }

    static FileFindings decode(String file, byte[] xml) {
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

    private static Content content(SchemaXml.Root root, FileFindings findings) {
        Header header = new HeaderReader(findings).read(root);
        if (root.isEmpty() && !findings.failed()) {
            findings.atTag(root, SchemaRule.EMPTY_SCHEMA, "this document has no property");
        }
        GroupReader body = new GroupReader(findings, header.ofInterface());
        return new Content(root, header, body.read(root), body.elements());
    }

    private static @Nullable Schema build(Content content, FileFindings findings) {
        Header header = content.header();
        try {
            return new Schema(header.id(), header.version(), header.compatible(), header.interfaces(), content.body());
        } catch (BadInputException e) {
            // The readers have checked every rule that has a place of its own.
            findings.atTag(content.root(), SchemaRule.LIMIT, String.valueOf(e.getMessage()));
            return null;
        }
    }

    public String file() {
        return findings.file;
    }

    /** The errors and warnings, sorted. */
    public List<Diagnostic> diagnostics() {
        return List.copyOf(new TreeSet<>(findings.list()));
    }

    /** Whether the document's target is {@code interface}. */
    public boolean isInterface() {
        return content != null && content.header().ofInterface();
    }

    /** The entity schema; nothing where the document has an error or is an interface. */
    public Optional<Schema> schema() {
        return Optional.ofNullable(schema);
    }
}
