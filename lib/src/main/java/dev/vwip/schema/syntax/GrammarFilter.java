package dev.vwip.schema.syntax;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.schema.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.xml.XMLConstants;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** Stands between the parser and JAXB: reports what JAXB would drop in silence, and trims attribute values. */
public final class GrammarFilter extends XMLFilterImpl {
    public static final String ROOT = "vwipschema";
    /** More than the largest schema has, and few enough that binding them is cheap. */
    private static final int MAX_TAGS = 100_000;

    private static final List<String> EMPTY = List.of("include", "reserved");

    /** Ends the parse, once the reason is among the findings. */
    static final class Stop extends SAXException {}

    private final FileFindings findings;
    private final Deque<String> open = new ArrayDeque<>();

    private int tag = -1;
    private int skippedDepth;
    private int strayAfter = -1;

    GrammarFilter(FileFindings findings) {
        this.findings = findings;
    }

    /** The number of the latest tag. */
    int tag() {
        return tag;
    }

    /** A property's are in their canonical order. */
    public static List<String> children(String element) {
        return switch (element) {
            case ROOT ->
                List.of(
                        "interface",
                        "property",
                        "required",
                        "optional",
                        "switch",
                        "struct",
                        "include",
                        "reserved",
                        "doc");
            case "struct" -> List.of("property", "required", "optional", "switch", "reserved", "doc");
            case "required", "optional", "switch" -> List.of("property", "required", "optional", "switch");
            case "property" -> List.of("semantic", "name", "doc", "type", "default");
            default -> List.of();
        };
    }

    /** In their canonical order. */
    public static List<String> attributes(String element) {
        return switch (element) {
            case ROOT -> List.of("target", "id", "version", "compatible");
            case "interface" -> List.of("restriction");
            case "property" -> List.of("nid", "visibility", "writer", "deprecated");
            case "struct" -> List.of("name");
            case "include" -> List.of("href");
            case "reserved" -> List.of("nids", "names");
            case "type" -> List.of("href", "of", "min", "max", "step", "bits", "values", "fallback", "max-length");
            default -> List.of();
        };
    }

    @Override
    public void startElement(String namespace, String name, String written, Attributes attributes) throws SAXException {
        tag++;
        checkLimits();
        List<String> allowed = open.isEmpty() ? List.of(ROOT) : children(open.getFirst());
        if (skippedDepth > 0) {
            skippedDepth++;
        } else if (namespace.isEmpty() && allowed.contains(name)) {
            open.push(name);
            super.startElement(namespace, name, written, known(name, attributes));
        } else {
            unknownElement(namespace, written, allowed);
        }
    }

    private void checkLimits() throws Stop {
        // The root, a property and its name are levels too, and so is a struct.
        if (open.size() + skippedDepth >= Schema.MAX_DEPTH + (open.contains("struct") ? 4 : 3)) {
            stop(SchemaRule.LIMIT, "groups may nest " + Schema.MAX_DEPTH + " deep at most");
        }
        if (tag >= MAX_TAGS) {
            stop(SchemaRule.LIMIT, "a schema file may have " + MAX_TAGS / 2 + " elements at most");
        }
        if (findings.full()) {
            throw new Stop();
        }
    }

    private void unknownElement(String namespace, String written, List<String> allowed) throws Stop {
        boolean ours = allowed.contains(written.substring(written.indexOf(':') + 1));
        String advice = namespace.isEmpty() || !ours
                ? advice(
                        written,
                        allowed,
                        EMPTY.contains(String.valueOf(open.peek())) ? "it holds nothing" : "it holds only text")
                : "; the language has no XML namespace, so remove xmlns=\"" + namespace + "\"";
        if (open.isEmpty()) {
            stop(SchemaRule.UNKNOWN_ELEMENT, "<" + written + "> is not the root of a schema" + advice);
        }
        String message = "<" + open.getFirst() + "> has no element <" + written + ">" + advice;
        findings.add(findings.source.tag(tag), SchemaRule.UNKNOWN_ELEMENT, message);
        skippedDepth = 1;
    }

    private void stop(SchemaRule rule, String message) throws Stop {
        findings.add(findings.source.tag(tag), rule, message);
        throw new Stop();
    }

    private Attributes known(String element, Attributes written) {
        AttributesImpl known = new AttributesImpl();
        for (int i = 0; i < written.getLength() && !findings.full(); i++) {
            String name = written.getQName(i);
            if (attributes(element).contains(name)) {
                known.addAttribute("", name, name, "CDATA", Lexicon.trim(written.getValue(i)));
            } else if (!written.getURI(i).equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)
                    || !written.getLocalName(i).endsWith("chemaLocation")) {
                String message = "<" + element + "> has no attribute '" + name + "'"
                        + advice(name, attributes(element), "it takes none");
                findings.add(findings.source.attribute(tag, name), SchemaRule.UNKNOWN_ATTRIBUTE, message);
            }
        }
        return known;
    }

    private static String advice(String written, List<String> allowed, String whereNone) {
        String hint = NearMiss.hint(written, allowed);
        return !hint.isEmpty()
                ? hint
                : "; " + (allowed.isEmpty() ? whereNone : "expected " + String.join(", ", allowed));
    }

    @Override
    public void endElement(String namespace, String name, String written) throws SAXException {
        tag++;
        if (skippedDepth > 0) {
            skippedDepth--;
        } else {
            open.pop();
            super.endElement(namespace, name, written);
        }
    }

    @Override
    public void characters(char[] text, int start, int length) throws SAXException {
        if (skippedDepth > 0) {
            return;
        }
        if (children(open.getFirst()).isEmpty() && !EMPTY.contains(open.getFirst())) {
            super.characters(text, start, length);
        } else if (strayAfter != tag && !isPadding(text, start, length)) {
            strayAfter = tag;
            String message =
                    "text directly inside <" + open.getFirst() + "> is ignored; remove it or make it a comment";
            findings.add(findings.source.textAfter(tag), SchemaRule.STRAY_TEXT, message);
        }
    }

    private static boolean isPadding(char[] text, int start, int length) {
        for (int i = start; i < start + length; i++) {
            if (text[i] > ' ' && !Lexicon.isPadding(text[i])) {
                return false;
            }
        }
        return true;
    }
}
