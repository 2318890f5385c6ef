package dev.vwip.blat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.xml.sax.Attributes;

/** Walks a document's elements through their {@link Scope}s. */
final class BlatReader extends XmlScan {
    private static final Scope IGNORED = new Scope() {};

    private final SceneScope root;
    private final Deque<Open> open = new ArrayDeque<>();
    private int parts;
    private long attributeChars;
    private boolean textReported;

    private record Open(String name, Scope scope) {}

    private BlatReader(Findings findings, boolean keepNumbers) {
        super(findings);
        this.root = new SceneScope(findings, keepNumbers);
    }

    /** @throws InvalidBlatException unless the document is valid */
    static Scene read(InputStream xml, String file) throws IOException {
        return new BlatReader(new Findings(file), true).run(xml);
    }

    /** As {@link #read}, in memory that does not grow with the lists of numbers. */
    static void check(InputStream xml, String file) throws IOException {
        new BlatReader(new Findings(file), false).run(xml);
    }

    private Scene run(InputStream xml) throws IOException {
        scan(xml);
        findings.requireNone();
        return root.scene();
    }

    @Override
    void open(String namespace, String name, Attributes attributes, Place place) {
        Tag tag = new Tag(name, attributes, place, findings);
        Scope scope = open.isEmpty() ? root(namespace, tag) : child(open.element(), namespace, tag);
        if (scope != IGNORED) {
            tag.finish();
            account(scope, attributes, place);
        }
        open.push(new Open(name, scope));
        textReported = false;
    }

    private Scope root(String namespace, Tag tag) {
        if (tag.name.equals("blat") && namespace.equals(Blat.NAMESPACE)) {
            return root;
        }
        if (namespace.startsWith("urn:vwip:blat:") && tag.name.equals("blat")) {
            throw findings.fatal(
                    tag.place,
                    "unsupported-version",
                    "this is BLAT " + Findings.quote(namespace) + ", and this vwip reads " + Blat.NAMESPACE);
        }
        throw findings.fatal(
                tag.place,
                "not-blat",
                "the root is <" + tag.name + ">" + (namespace.isEmpty() ? "" : " of " + Findings.quote(namespace))
                        + "; expected <blat xmlns=\"" + Blat.NAMESPACE + "\">");
    }

    private Scope child(Open parent, String namespace, Tag tag) {
        boolean ours = namespace.equals(Blat.NAMESPACE);
        if (parent.scope() == IGNORED || (parent.scope() == root && !ours && !namespace.isEmpty())) {
            return IGNORED;
        }
        Scope scope = ours ? parent.scope().child(tag) : null;
        if (scope == null) {
            tag.error(
                    "unknown-element",
                    "<" + tag.name + "> cannot stand in <" + parent.name() + ">"
                            + (ours ? "" : ": it is not in BLAT's namespace"));
            return IGNORED;
        }
        return scope;
    }

    private void account(Scope scope, Attributes attributes, Place place) {
        if (!(scope instanceof NumberList) && ++parts > Limits.PARTS) {
            throw findings.fatal(place, "limit", "more than " + Limits.PARTS + " elements, besides lists of numbers");
        }
        for (int i = 0; i < attributes.getLength(); i++) {
            attributeChars += attributes.getValue(i).length();
        }
        if (attributeChars > Limits.ATTRIBUTE_CHARS) {
            throw findings.fatal(place, "limit", "more than " + Limits.ATTRIBUTE_CHARS + " characters in attributes");
        }
    }

    @Override
    void text(char[] text, int start, int length, int firstLine, int firstColumn) {
        Open current = open.element();
        if (current.scope() instanceof NumberList list) {
            list.text(text, start, length, firstLine, firstColumn);
        } else if (current.scope() != IGNORED && !textReported) {
            Place place = new Place(firstLine, firstColumn);
            for (int i = start; i < start + length && !textReported; i++) {
                if (text[i] > ' ') {
                    textReported = true;
                    findings.add(place, "unexpected-text", "<" + current.name() + "> cannot hold text");
                }
                place = text[i] == '\n' ? new Place(place.line() + 1, 1) : new Place(place.line(), place.column() + 1);
            }
        }
    }

    @Override
    void close() {
        open.pop().scope().end();
        textReported = false;
    }

    @Override
    public void skippedEntity(String name) {
        throw findings.fatal(
                parserPlace(),
                "external-entity",
                "the entity " + Findings.quote(name) + " is in another file, and nothing is fetched");
    }
}
