package dev.vwip.schema.layout;

import dev.vwip.schema.syntax.XmlBinder;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.ext.Locator2;

/** Reads text that is known to be well-formed. */
final class MarkupReader extends DefaultHandler2 {
    /** The root, and the remarks round it. */
    final List<Markup> document = new ArrayList<>();
    /** XML 1.1 allows characters that 1.0 does not. */
    String xmlVersion = "1.0";

    private final Deque<List<Markup>> open = new ArrayDeque<>(List.of(document));
    private final StringBuilder text = new StringBuilder();
    private @Nullable Locator locator;

    MarkupReader(String xml) {
        try {
            XMLReader parser = XmlBinder.parser();
            parser.setFeature("http://xml.org/sax/features/namespace-prefixes", true);
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", this);
            parser.setContentHandler(this);
            parser.parse(new InputSource(new StringReader(xml)));
        } catch (SAXException | ParserConfigurationException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void setDocumentLocator(Locator locator) {
        this.locator = locator;
    }

    @Override
    public void startElement(String namespace, String name, String written, Attributes attributes) {
        if (locator instanceof Locator2 declared) {
            xmlVersion = declared.getXMLVersion();
        }
        Map<String, String> values = new TreeMap<>();
        for (int i = 0; i < attributes.getLength(); i++) {
            values.put(attributes.getQName(i), attributes.getValue(i));
        }
        Markup.Tagged element = new Markup.Tagged(written, values, new ArrayList<>());
        add(element);
        open.push(element.content());
    }

    @Override
    public void endElement(String namespace, String name, String written) {
        endText();
        open.pop();
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
    }

    @Override
    public void comment(char[] characters, int start, int length) {
        add(new Markup.Remark("<!--" + new String(characters, start, length) + "-->"));
    }

    @Override
    public void processingInstruction(String target, String data) {
        add(new Markup.Remark("<?" + target + (data.isEmpty() ? "" : " " + data) + "?>"));
    }

    private void add(Markup part) {
        endText();
        open.getFirst().add(part);
    }

    private void endText() {
        if (!text.isEmpty()) {
            open.getFirst().add(new Markup.Characters(text.toString()));
            text.setLength(0);
        }
    }
}
