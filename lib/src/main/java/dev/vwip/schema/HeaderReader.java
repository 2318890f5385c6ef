package dev.vwip.schema;

import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Schema.Restriction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the root's attributes and its {@code <interface>} elements. Faulty parts get stand-ins. */
final class HeaderReader {
    /** What a document says of itself. {@code declarations} has the element of each interface. */
    record Header(
            boolean ofInterface,
            String id,
            Version version,
            Version compatible,
            SortedMap<String, Restriction> interfaces,
            Map<String, Xml.Leaf> declarations) {}

    private final Findings findings;
    private final SortedMap<String, Restriction> interfaces = new TreeMap<>();
    private final Map<String, Xml.Leaf> declarations = new HashMap<>();

    HeaderReader(Findings findings) {
        this.findings = findings;
    }

    Header read(Xml.Root root) {
        boolean ofInterface = keyword(root, "target", root.target, List.of("entity", "interface")) == 1;
        if (root.version == null && !ofInterface) {
            findings.atTag(root, Rule.MISSING_ATTRIBUTE, "<vwipschema> needs a version, such as version=\"1.0\"");
        }
        Version version = version(root, "version", root.version, new Version(255, 255));
        Version compatible = version(root, "compatible", root.compatible, version);
        if (compatible.compareTo(version) > 0) {
            String message = "compatible " + compatible + " is newer than version " + version
                    + "; it is the oldest version that this one works with";
            findings.atAttribute(root, "compatible", Rule.INVALID_VERSION, message);
        }
        for (Xml.Leaf declaration : root.interfaces) {
            if (ofInterface) {
                findings.atTag(declaration, Rule.INVALID_INTERFACE, "an interface cannot declare another");
            } else {
                declare(declaration);
            }
        }
        return new Header(ofInterface, id(root), version, compatible, interfaces, declarations);
    }

    private String id(Xml.Root root) {
        try {
            return root.id == null ? "" : Words.uri(root.id);
        } catch (BadInputException e) {
            findings.atAttribute(root, "id", Rule.INVALID_VALUE, String.valueOf(e.getMessage()));
            return "";
        }
    }

    private Version version(Xml.Root root, String attribute, @Nullable String text, Version standIn) {
        try {
            return text == null ? standIn : Version.parse(text);
        } catch (BadInputException e) {
            findings.atAttribute(root, attribute, Rule.INVALID_VERSION, String.valueOf(e.getMessage()));
            return standIn;
        }
    }

    private void declare(Xml.Leaf declaration) {
        boolean required =
                keyword(declaration, "restriction", declaration.restriction, List.of("required", "optional")) == 0;
        try {
            declare(declaration, Words.uri(declaration.value()), required);
        } catch (BadInputException e) {
            findings.atText(declaration, Rule.INVALID_VALUE, String.valueOf(e.getMessage()));
        }
    }

    private void declare(Xml.Leaf declaration, String uri, boolean required) {
        Xml.Leaf earlier = declarations.putIfAbsent(uri, declaration);
        if (earlier != null) {
            String message =
                    "the interface " + Words.quote(uri) + " is already declared on " + findings.lineOf(earlier);
            findings.atText(declaration, Rule.DUPLICATE_INTERFACE, message);
        } else if (declarations.size() == Schema.MAX_INTERFACES + 1) {
            findings.atTag(
                    declaration, Rule.LIMIT, "a schema may have " + Schema.MAX_INTERFACES + " interfaces at most");
        }
        if (required || earlier == null) {
            interfaces.put(uri, required ? Restriction.REQUIRED : Restriction.OPTIONAL);
        }
    }

    /** The index of an attribute's value among those allowed or, after a report, of the one that was probably meant. */
    private int keyword(Xml.Node node, String attribute, @Nullable String value, List<String> allowed) {
        if (value != null && allowed.contains(value)) {
            return allowed.indexOf(value);
        }
        String expected = attribute + "=\"" + allowed.get(0) + "\" or \"" + allowed.get(1) + "\"";
        if (value == null) {
            findings.atTag(node, Rule.MISSING_ATTRIBUTE, "this element needs " + expected);
            return -1;
        }
        String message = "expected " + expected + ", not " + Words.quote(value) + NearMiss.hint(value, allowed);
        findings.atAttribute(node, attribute, Rule.INVALID_VALUE, message);
        return allowed.indexOf(NearMiss.closest(value, allowed).orElse(""));
    }
}
