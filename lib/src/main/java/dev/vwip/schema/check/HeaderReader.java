package dev.vwip.schema.check;

import dev.vwip.diagnostic.NearMiss;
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
import org.jspecify.annotations.Nullable;

/** Reads the root's attributes and its {@code <interface>} elements. Faulty parts get stand-ins. */
public final class HeaderReader {
    /** What a document says of itself. {@code declarations} has the element of each interface. */
    public record Header(
            boolean ofInterface,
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
        boolean ofInterface = keyword(root, "target", root.target, List.of("entity", "interface")) == 1;
        if (root.version == null && !ofInterface) {
            findings.atTag(root, SchemaRule.MISSING_ATTRIBUTE, "<vwipschema> needs a version, such as version=\"1.0\"");
        }
        Version version = version(root, "version", root.version, new Version(255, 255));
        Version compatible = version(root, "compatible", root.compatible, version);
        if (compatible.compareTo(version) > 0) {
            String message = "compatible " + compatible + " is newer than version " + version
                    + "; it is the oldest version that this one works with";
            findings.atAttribute(root, "compatible", SchemaRule.INVALID_VERSION, message);
        }
        for (SchemaXml.Leaf declaration : root.interfaces) {
            if (ofInterface) {
                findings.atTag(declaration, SchemaRule.INVALID_INTERFACE, "an interface cannot declare another");
            } else {
                declare(declaration);
            }
        }
        return new Header(ofInterface, id(root), version, compatible, interfaces, declarations);
    }

    private String id(SchemaXml.Root root) {
        try {
            return root.id == null ? "" : Lexicon.uri(root.id);
        } catch (BadInputException e) {
            findings.atAttribute(root, "id", SchemaRule.INVALID_VALUE, String.valueOf(e.getMessage()));
            return "";
        }
    }

    private Version version(SchemaXml.Root root, String attribute, @Nullable String text, Version standIn) {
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
        boolean required =
                keyword(declaration, "restriction", declaration.restriction, List.of("required", "optional")) == 0;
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

    /** The index of an attribute's value among those allowed or, after a report, of the one that was probably meant. */
    private int keyword(SchemaXml.Node node, String attribute, @Nullable String value, List<String> allowed) {
        if (value != null && allowed.contains(value)) {
            return allowed.indexOf(value);
        }
        String expected = attribute + "=\"" + allowed.get(0) + "\" or \"" + allowed.get(1) + "\"";
        if (value == null) {
            findings.atTag(node, SchemaRule.MISSING_ATTRIBUTE, "this element needs " + expected);
            return -1;
        }
        String message = "expected " + expected + ", not " + Lexicon.quote(value) + NearMiss.hint(value, allowed);
        findings.atAttribute(node, attribute, SchemaRule.INVALID_VALUE, message);
        return allowed.indexOf(NearMiss.closest(value, allowed).orElse(""));
    }
}
