package dev.vwip.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.io.BadInputException;
import dev.vwip.io.InputFile;
import dev.vwip.io.TypedText;
import dev.vwip.schema.HeaderReader.Header;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One vwipschema file, with what is wrong in it. Interfaces are not resolved here: {@link Validator} does that. */
public final class Document {
    /** The most bytes that a schema file may have. */
    public static final int MAX_BYTES = 4 << 20;

    /** How a {@code .vwt} table starts when it is read as UTF-8, which its first byte is not. */
    private static final String LOSSY_TABLE_MAGIC = "\ufffdVWT";

    /** What a well-formed document holds, whatever else is wrong with it. */
    record Content(Xml.Root root, Header header, Group body, Map<Property, Xml.Member> elements) {}

    final Findings findings;
    final @Nullable Content content;
    private final @Nullable Schema schema;

    Document(Findings findings, Binder binder) {
        this.findings = findings;
        Xml.Root root = findings.failed() ? null : binder.bind(findings);
        this.content = root == null ? null : content(root, findings);
        this.schema = content == null || content.header().ofInterface() || findings.failed()
                ? null
                : build(content, findings);
    }

    private Document(String file, Schema schema) {
        this.findings = new Findings(file, new SourceText(""));
        this.content = null;
        this.schema = schema;
    }

    /** Stands for a schema that has no text, such as one from a decoder table. */
    public static Document of(String file, Schema schema) {
        return new Document(file, schema);
    }

    public static Document read(Path file) throws IOException {
        return parse(file.toString(), bytes(file));
    }

    /** Reads bytes as a file of that name. Faults become diagnostics, never exceptions. */
    public static Document parse(String file, byte[] xml) {
        return new Document(decode(file, xml), new Binder());
    }

    /** Reads as much of a file as is needed to parse it, or to know that it is too large. */
    public static byte[] bytes(Path file) throws IOException {
        return InputFile.head(file, MAX_BYTES + 1);
    }

    static Findings decode(String file, byte[] xml) {
        if (xml.length > MAX_BYTES) {
            return unreadable(
                    file, new String(xml, 0, 4096, UTF_8), Rule.LIMIT, "a schema file may have 4 MiB at most");
        }
        StringWriter text = new StringWriter(xml.length);
        try (Reader in = TypedText.reader(new ByteArrayInputStream(xml))) {
            in.transferTo(text);
            return new Findings(file, new SourceText(text.toString()));
        } catch (IOException e) {
            return notText(file, new String(xml, UTF_8));
        }
    }

    private static Findings notText(String file, String lossy) {
        return lossy.startsWith(LOSSY_TABLE_MAGIC)
                ? unreadable(
                        file,
                        "",
                        Rule.ENCODING,
                        "this is a compiled table; give the XML schema that it was compiled from")
                : unreadable(file, lossy, Rule.ENCODING, "this is not UTF-8 text; save the file as UTF-8");
    }

    private static Findings unreadable(String file, String lossy, Rule rule, String message) {
        Findings findings = new Findings(file, new SourceText(lossy));
        findings.add(rule == Rule.ENCODING ? Math.max(0, findings.source.text().indexOf(0xfffd)) : 0, rule, message);
        return findings;
    }

    private static Content content(Xml.Root root, Findings findings) {
        Header header = new HeaderReader(findings).read(root);
        if (root.isEmpty() && !findings.failed()) {
            findings.atTag(root, Rule.EMPTY_SCHEMA, "this document has no property");
        }
        BodyReader body = new BodyReader(findings, header.ofInterface());
        return new Content(root, header, body.read(root), body.elements());
    }

    private static @Nullable Schema build(Content content, Findings findings) {
        Header header = content.header();
        try {
            return new Schema(header.id(), header.version(), header.compatible(), header.interfaces(), content.body());
        } catch (BadInputException e) {
            // The readers have checked every rule that has a place of its own.
            findings.atTag(content.root(), Rule.LIMIT, String.valueOf(e.getMessage()));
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
    boolean isInterface() {
        return content != null && content.header().ofInterface();
    }

    /** The entity schema; nothing where the document has an error or is an interface. */
    public Optional<Schema> schema() {
        return Optional.ofNullable(schema);
    }

    /**
     * The entity schema.
     *
     * @throws BadInputException with the first error
     */
    public Schema requireSchema() {
        if (schema != null) {
            return schema;
        }
        List<Diagnostic> errors = diagnostics().stream()
                .filter(d -> d.severity() == Severity.ERROR)
                .toList();
        if (errors.isEmpty()) {
            throw new BadInputException(file() + " is an interface, not an entity's schema");
        }
        String more = " (and " + (errors.size() - 1) + " more: see vwip schema validate)";
        throw new BadInputException(errors.get(0) + (errors.size() > 1 ? more : ""));
    }
}
