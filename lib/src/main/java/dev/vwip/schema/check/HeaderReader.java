package dev.vwip.schema.check;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Schema.Restriction;
import dev.vwip.schema.Version;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.Lexicon;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the root's attributes and its {@code <interface>} elements. Faulty parts get stand-ins. */
public final class HeaderReader {
    /** What a document is for. */
    public enum Target {
        ENTITY,
        INTERFACE,
        TYPES
    }

    /** What a document says of itself. {@code declarations} has the element of each interface. */
    public record Header(
            Target target,
            String id,
            Version version,
            Version compatible,
            SortedMap<String, Restriction> interfaces,
            Map<String, SchemaXml.Leaf> declarations) {}

    private final FileFindings findings;
    private final SortedMap<String, Restriction> interfaces = new TreeMap<>();
    private final Map<String, SchemaXml.Leaf> declarations = new HashMap<>();

    HeaderReader(FileFindings findings) {
        this.findings = findings;
    }

    Header read(SchemaXml.Root root) {
        Target target = switch (findings.keyword(root, "target", List.of("entity", "interface", "types"))) {
            case "interface" -> Target.INTERFACE;
            case "types" -> Target.TYPES;
            default -> Target.ENTITY;
        };
        if (root.attribute("version") == null && target == Target.ENTITY) {
            findings.atTag(root, SchemaRule.MISSING_ATTRIBUTE, "<vwipschema> needs a version, such as version=\"1.0\"");
        }
        Version version = version(root, "version", new Version(255, 255));
        Version compatible = version(root, "compatible", version);
        if (compatible.compareTo(version) > 0) {
            String message = "compatible " + compatible + " is newer than version " + version
                    + "; it is the oldest version that this one works with";
            findings.atAttribute(root, "compatible", SchemaRule.INVALID_VERSION, message);
        }
        for (SchemaXml.Leaf declaration : root.interfaces) {
            if (target == Target.INTERFACE) {
                findings.atTag(declaration, SchemaRule.INVALID_INTERFACE, "an interface cannot declare another");
            } else {
                declare(declaration);
            }
        }
        Header header = new Header(target, id(root), version, compatible, interfaces, declarations);
        checkContent(root, target);
        return header;
    }

    private void checkContent(SchemaXml.Root root, Target target) {
        boolean types = target == Target.TYPES;
        if (types && !(root.isEmpty() && root.interfaces.isEmpty() && root.reserved.isEmpty())) {
            String message = "a types document holds only structs, includes and a doc; put the rest in a <struct>";
            findings.atAttribute(root, "target", SchemaRule.INVALID_TYPES, message);
        }
        if ((types ? root.structs.isEmpty() && root.includes.isEmpty() : root.isEmpty()) && !findings.failed()) {
            findings.atTag(root, SchemaRule.EMPTY_SCHEMA, "this document has no " + (types ? "struct" : "property"));
        }
    }

    private String id(SchemaXml.Root root) {
        String id = root.attribute("id");
        try {
            return id == null ? "" : Lexicon.uri(id);
        } catch (BadInputException e) {
            findings.atAttribute(root, "id", SchemaRule.INVALID_VALUE, String.valueOf(e.getMessage()));
            return "";
        }
    }

    private Version version(SchemaXml.Root root, String attribute, Version standIn) {
        String text = root.attribute(attribute);
        try {
            return text == null ? standIn : parse(text);
        } catch (BadInputException e) {
            findings.atAttribute(root, attribute, SchemaRule.INVALID_VERSION, String.valueOf(e.getMessage()));
            return standIn;
        }
    }

    private static Version parse(String text) {
        int dot = text.indexOf('.');
        int major = dot < 0 ? -1 : Lexicon.number(text.substring(0, dot));
        int minor = dot < 0 ? -1 : Lexicon.number(text.substring(dot + 1));
        if (major < 0 || minor < 0) {
            throw new BadInputException(Lexicon.quote(text) + " is not a version: write MAJOR.MINOR, such as 1.0");
        }
        return new Version(major, minor);
    }

    private void declare(SchemaXml.Leaf declaration) {
        boolean required = findings.keyword(declaration, "restriction", List.of("required", "optional"))
                .equals("required");
        try {
            declare(declaration, Lexicon.uri(declaration.value()), required);
        } catch (BadInputException e) {
            findings.atText(declaration, SchemaRule.INVALID_VALUE, String.valueOf(e.getMessage()));
        }
    }

    private void declare(SchemaXml.Leaf declaration, String uri, boolean required) {
        SchemaXml.Leaf earlier = declarations.putIfAbsent(uri, declaration);
        if (earlier != null) {
            String message =
                    "the interface " + Lexicon.quote(uri) + " is already declared on " + findings.lineOf(earlier);
            findings.atText(declaration, SchemaRule.DUPLICATE_INTERFACE, message);
        } else if (declarations.size() == Schema.MAX_INTERFACES + 1) {
            findings.atTag(
                    declaration,
                    SchemaRule.LIMIT,
                    "a schema may have " + Schema.MAX_INTERFACES + " interfaces at most");
        }
        if (required || earlier == null) {
            interfaces.put(uri, required ? Restriction.REQUIRED : Restriction.OPTIONAL);
        }
    }
}
