package dev.vwip.schema.check;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Change;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.schema.check.HeaderReader.Header;
import dev.vwip.schema.check.HeaderReader.Target;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import dev.vwip.schema.syntax.SourceText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one file holds, where each part stands in it, and what is wrong. Its interfaces are not resolved. */
public final class SchemaFile {
    /**
     * What a well-formed document holds, whatever else is wrong with it.
     *
     * @param structs by name: its own, and those of the files that it includes
     */
    public record Content(
            SchemaXml.Root root,
            Header header,
            Group body,
            Map<Property, SchemaXml.Member> elements,
            Map<String, StructDefinition> structs) {}

    public final FileFindings findings;
    public final @Nullable Content content;
    private final Set<SchemaFile> included = new LinkedHashSet<>();
    private final @Nullable Schema schema;

    /** Checks a document. The function gives the file that an include names, or null after reporting why not. */
    SchemaFile(
            FileFindings findings,
            SchemaXml.Root root,
            Function<SchemaXml.Leaf, @Nullable SchemaFile> includes,
            Supplier<DefaultEncoder> defaults) {
        this.findings = findings;
        Header header = new HeaderReader(findings).read(root);
        StructReader structs = new StructReader(findings, defaults);
        for (SchemaXml.Leaf include : root.includes) {
            SchemaFile file = includes.apply(include);
            structs.include(include, file);
            if (file != null && included.add(file)) {
                included.addAll(file.included);
            }
            if (included.size() > IncludeResolver.MAX_FILES && !failed()) {
                IncludeResolver.tooMany(include, findings);
            }
        }
        Map<String, StructDefinition> definitions = structs.read(root.structs);
        GroupReader.Body body =
                structs.groupReader(header.target() == Target.INTERFACE).read(root);
        content = new Content(root, header, body.group(), body.elements(), definitions);
        schema = header.target() == Target.ENTITY && !failed() ? build(root, header, body, findings) : null;
    }

    /** Stands for a schema that has no text, or with null for a file that is no schema document at all. */
    SchemaFile(FileFindings findings, @Nullable Schema schema) {
        this.findings = findings;
        this.content = null;
        this.schema = schema;
    }

    /** Stands for a schema that has no text, such as one from a decoder table. */
    public static SchemaFile of(String file, Schema schema) {
        return new SchemaFile(new FileFindings(file, new SourceText("")), schema);
    }

    private static @Nullable Schema build(
            SchemaXml.Root root, Header header, GroupReader.Body body, FileFindings findings) {
        try {
            return new Schema(
                    header.id(),
                    header.version(),
                    header.compatible(),
                    header.interfaces(),
                    body.group(),
                    body.doc(),
                    body.reserved());
        } catch (BadInputException e) {
            // The readers have checked every rule that has a place of its own.
            findings.atTag(root, SchemaRule.LIMIT, String.valueOf(e.getMessage()));
            return null;
        }
    }

    public String file() {
        return findings.file;
    }

    /** The files that it includes, directly or not. */
    public List<SchemaFile> included() {
        return List.copyOf(included);
    }

    /** The errors and warnings, sorted, with those of the files that it includes. */
    public List<Diagnostic> diagnostics() {
        Set<Diagnostic> all = new TreeSet<>(findings.list());
        for (SchemaFile file : included) {
            all.addAll(file.findings.list());
        }
        return List.copyOf(all);
    }

    /** Whether it has an error, or a file that it includes has. */
    public boolean failed() {
        boolean failed = findings.failed();
        for (SchemaFile file : included) {
            failed |= file.findings.failed();
        }
        return failed;
    }

    /** Whether the document's target is {@code interface}. */
    public boolean isInterface() {
        return content != null && content.header().target() == Target.INTERFACE;
    }

    /** Whether the document's target is {@code types}. */
    public boolean isTypes() {
        return content != null && content.header().target() == Target.TYPES;
    }

    /** Whether both are well-formed, and for the same thing. */
    public boolean sameTarget(SchemaFile other) {
        return content != null
                && other.content != null
                && content.header().target() == other.content.header().target();
    }

    /** What a message calls it. */
    public String noun() {
        return isInterface() ? "interface" : isTypes() ? "types document" : "schema";
    }

    /** Only an entity's schema needs one. */
    public boolean hasVersion() {
        return content == null || content.root().attribute("version") != null;
    }

    /** For a document that is known to be well-formed. */
    public Content requireContent() {
        return Objects.requireNonNull(content);
    }

    /** The entity schema; nothing where the document has an error or another target. */
    public Optional<Schema> schema() {
        return Optional.ofNullable(schema);
    }

    /** The faultless structs that it defines itself, each after those that it uses. */
    public List<Type.Struct> structs() {
        List<Type.Struct> structs = new ArrayList<>();
        for (StructDefinition struct : content == null
                ? List.<StructDefinition>of()
                : content.structs().values()) {
            if (struct.type() != null && struct.findings().equals(findings)) {
                structs.add(struct.type());
            }
        }
        return structs;
    }

    /** A finding at the property, struct or attribute that a change is about, which may be in an included file. */
    public Diagnostic diagnostic(Change change, Severity severity, String message) {
        String rule = change.kind().rule();
        if (content == null) {
            return findings.diagnostic(0, severity, rule, message);
        }
        StructDefinition struct = content.structs().get(change.struct());
        FileFindings file = struct == null ? findings : struct.findings();
        int offset = struct != null
                ? file.source.tag(struct.element().tag)
                : file.source.attribute(content.root().tag, attributeAbout(change));
        for (var element : (struct == null ? content.elements() : struct.elements()).entrySet()) {
            offset = element.getKey().nid() == change.nid() ? file.source.tag(element.getValue().tag) : offset;
        }
        return file.diagnostic(
                offset, severity, rule, file.equals(findings) ? message : "for " + file() + ": " + message);
    }

    private static String attributeAbout(Change change) {
        return switch (change.kind()) {
            case ID_CHANGED -> "id";
            case VERSION_UNCHANGED, VERSION_DECREASED, NOT_RESERVED -> "version";
            default -> "compatible";
        };
    }
}
