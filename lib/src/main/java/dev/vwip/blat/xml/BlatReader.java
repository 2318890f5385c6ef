package dev.vwip.blat.xml;

import dev.vwip.blat.model.BlatLimits;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.io.text.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.xml.sax.Attributes;

/** Walks a document's elements through their {@link ElementHandler}s. */
public final class BlatReader extends XmlScanner {
    private static final ElementHandler IGNORED = new ElementHandler() {};

    private final BlatGrammar root;
    private final Deque<Open> open = new ArrayDeque<>();
    private int parts;
    private long attributeChars;
    private boolean textReported;

    private record Open(String name, ElementHandler handler) {}

    private BlatReader(XmlErrors errors, boolean keepNumbers) {
        super(errors);
        this.root = new BlatGrammar(errors, keepNumbers);
    }

    /** Throws {@link XmlErrors.Invalid} unless the document is valid. */
    public static SceneGraph read(InputStream xml, String file) throws IOException {
        return new BlatReader(new XmlErrors(file), true).run(xml);
    }

    /** As {@link #read}, but the lists of numbers are left empty, so memory does not grow with them. */
    public static SceneGraph check(InputStream xml, String file) throws IOException {
        return new BlatReader(new XmlErrors(file), false).run(xml);
    }

    private SceneGraph run(InputStream xml) throws IOException {
        scan(xml);
        errors.requireNone();
        return root.scene();
    }

    @Override
    void open(String namespace, String name, Attributes attributes, LineAndColumn place) {
        StartTag tag = new StartTag(name, attributes, place, errors);
        ElementHandler handler = open.isEmpty() ? root(namespace, tag) : child(open.element(), namespace, tag);
        if (handler != IGNORED) {
            tag.finish();
            account(handler, attributes, place);
        }
        open.push(new Open(name, handler));
        textReported = false;
    }

    private ElementHandler root(String namespace, StartTag tag) {
        if (tag.name.equals("blat") && namespace.equals(BlatGrammar.NAMESPACE)) {
            return root;
        }
        if (namespace.startsWith("urn:vwip:blat:") && tag.name.equals("blat")) {
            throw errors.fatal(
                    tag.place,
                    "unsupported-version",
                    "this is BLAT " + Excerpt.quoted(namespace) + ", and this vwip reads " + BlatGrammar.NAMESPACE);
        }
        throw errors.fatal(
                tag.place,
                "not-blat",
                "the root is <" + tag.name + ">" + (namespace.isEmpty() ? "" : " of " + Excerpt.quoted(namespace))
                        + "; expected <blat xmlns=\"" + BlatGrammar.NAMESPACE + "\">");
    }

    private ElementHandler child(Open parent, String namespace, StartTag tag) {
        boolean ours = namespace.equals(BlatGrammar.NAMESPACE);
        if (parent.handler() == IGNORED || (parent.handler() == root && !ours && !namespace.isEmpty())) {
            return IGNORED;
        }
        ElementHandler handler = ours ? parent.handler().child(tag) : null;
        if (handler == null) {
            tag.error(
                    "unknown-element",
                    "<" + tag.name + "> cannot stand in <" + parent.name() + ">"
                            + (ours ? "" : ": it is not in BLAT's namespace"));
            return IGNORED;
        }
        return handler;
    }

    private void account(ElementHandler handler, Attributes attributes, LineAndColumn place) {
        if (!(handler instanceof NumberListReader) && ++parts > BlatLimits.PARTS) {
            throw errors.fatal(place, "limit", "more than " + BlatLimits.PARTS + " elements, besides lists of numbers");
        }
        for (int i = 0; i < attributes.getLength(); i++) {
            attributeChars += attributes.getValue(i).length();
        }
        if (attributeChars > BlatLimits.ATTRIBUTE_CHARS) {
            throw errors.fatal(place, "limit", "more than " + BlatLimits.ATTRIBUTE_CHARS + " characters in attributes");
        }
    }

    @Override
    void text(char[] text, int start, int length, int firstLine, int firstColumn) {
        Open current = open.element();
        if (current.handler() instanceof NumberListReader list) {
            list.text(text, start, length, firstLine, firstColumn);
        } else if (current.handler() != IGNORED && !textReported) {
            LineAndColumn place = new LineAndColumn(firstLine, firstColumn);
            for (int i = start; i < start + length && !textReported; i++) {
                if (text[i] > ' ') {
                    textReported = true;
                    errors.add(place, "unexpected-text", "<" + current.name() + "> cannot hold text");
                }
                place = text[i] == '\n'
                        ? new LineAndColumn(place.line() + 1, 1)
                        : new LineAndColumn(place.line(), place.column() + 1);
            }
        }
    }

    @Override
    void close() {
        open.pop().handler().end();
        textReported = false;
    }

    @Override
    public void skippedEntity(String name) {
        throw errors.fatal(
                parserPlace(),
                "external-entity",
                "the entity " + Excerpt.quoted(name) + " is in another file, and nothing is fetched");
    }
}
