package dev.vwip.blat.xml;

import dev.vwip.blat.model.BlatLimits;
import dev.vwip.io.file.BulkInput;
import dev.vwip.io.file.TypedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/**
 * Streams an XML document in bounded memory, loading nothing external. By itself it checks that the document is well
 * formed; a subclass is told of elements and text, and where they start.
 */
public class XmlScanner extends DefaultHandler2 {
    /** The parser's features that would load other files. */
    public static final List<String> EXTERNAL_FEATURES = List.of(
            "http://xml.org/sax/features/external-general-entities",
            "http://xml.org/sax/features/external-parameter-entities",
            "http://apache.org/xml/features/nonvalidating/load-external-dtd");

    /** Messages and limits that are the same in every locale and on every Java. */
    public static final Map<String, Object> PROPERTIES = Map.of(
            "http://apache.org/xml/properties/locale",
            Locale.ROOT,
            "jdk.xml.maxElementDepth",
            String.valueOf(BlatLimits.XML_DEPTH),
            "jdk.xml.maxGeneralEntitySizeLimit",
            "0",
            "jdk.xml.totalEntitySizeLimit",
            String.valueOf(BlatLimits.MARKUP_BYTES));

    final XmlErrors errors;
    private final Set<String> names = new HashSet<>();
    private @Nullable Locator locator;
    private long bytes;
    private long bytesAtLastEvent;
    private boolean inDoctype;
    private int depth;
    /** The first byte that is neither white space nor zero, or 0 until there is one. */
    private int firstPrintable;
    /** Where the next event starts. The parser itself only tells where one has ended. */
    private int line = 1;

    private int column = 1;

    XmlScanner(XmlErrors errors) {
        this.errors = errors;
    }

    /** Throws {@link XmlErrors.Invalid} unless the document is well formed. */
    public static void requireWellFormed(InputStream xml, String file) throws IOException {
        new XmlScanner(new XmlErrors(file)).scan(xml);
    }

    /** An element starts at {@code place}. */
    void open(String namespace, String name, Attributes attributes, LineAndColumn place) {}

    void text(char[] text, int start, int length, int firstLine, int firstColumn) {}

    /** The element opened last ends. */
    void close() {}

    /** Reads to the end of the stream, and leaves it open. */
    final void scan(InputStream xml) throws IOException {
        try {
            InputSource source = source(xml);
            source.setByteStream(new Metered(source.getByteStream()));
            parser().parse(source);
        } catch (SAXParseException e) {
            LineAndColumn place = new LineAndColumn(Math.max(1, e.getLineNumber()), Math.max(1, e.getColumnNumber()));
            throw errors.fatal(place, "xml-syntax", describe(e));
        } catch (SAXException e) {
            throw errors.fatal(parserPlace(), "xml-syntax", "the markup is not well formed");
        } catch (UnsupportedEncodingException e) {
            throw errors.fatal(new LineAndColumn(1, 1), "xml-syntax", "unknown encoding " + e.getMessage());
        }
    }

    /** An editor that changes the encoding leaves the declaration as it was, so a byte order mark overrules that. */
    public static InputSource source(InputStream xml) throws IOException {
        BOMInputStream in = TypedText.afterMark(xml);
        InputSource source = new InputSource(in);
        source.setEncoding(in.getBOMCharsetName());
        return source;
    }

    private String describe(SAXParseException failure) {
        if (firstPrintable != 0 && firstPrintable != '<') {
            return "this is neither XML nor a blob; `vwip blat import` converts other model formats";
        }
        return bytes == 0 ? "the file is empty" : String.valueOf(failure.getMessage());
    }

    private XMLReader parser() {
        try {
            XMLReader reader =
                    SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
            for (String feature : EXTERNAL_FEATURES) {
                reader.setFeature(feature, false);
            }
            for (Map.Entry<String, Object> property : PROPERTIES.entrySet()) {
                reader.setProperty(property.getKey(), property.getValue());
            }
            reader.setProperty("http://xml.org/sax/properties/lexical-handler", this);
            reader.setProperty("jdk.xml.cdataChunkSize", "8192");
            reader.setContentHandler(this);
            reader.setErrorHandler(this);
            return reader;
        } catch (SAXException | ParserConfigurationException e) {
            throw new IllegalStateException("the JDK's XML parser refuses its own settings", e);
        }
    }

    @Override
    public final void setDocumentLocator(Locator given) {
        locator = given;
    }

    @Override
    public final void startElement(String namespace, String name, String qualified, Attributes attributes) {
        count(qualified);
        for (int i = 0; i < attributes.getLength(); i++) {
            count(attributes.getQName(i));
        }
        // White space before the root is not reported, so only the line where its tag ends is known.
        open(
                namespace,
                name,
                attributes,
                depth++ == 0 ? new LineAndColumn(parserPlace().line(), 1) : new LineAndColumn(line, column));
        catchUp();
    }

    @Override
    public final void endElement(String namespace, String name, String qualified) {
        close();
        depth--;
        catchUp();
    }

    @Override
    public final void characters(char[] text, int start, int length) {
        text(text, start, length, line, column);
        bytesAtLastEvent = bytes;
        int lineStart = start - column + 1;
        for (int i = start; i < start + length; i++) {
            if (text[i] == '\n') {
                line++;
                lineStart = i + 1;
            }
        }
        column = start + length - lineStart + 1;
    }

    @Override
    public final void ignorableWhitespace(char[] text, int start, int length) {
        characters(text, start, length);
    }

    @Override
    public final void comment(char[] text, int start, int length) {
        catchUp();
    }

    @Override
    public final void processingInstruction(String target, String data) {
        count(target);
        catchUp();
    }

    @Override
    public final void startPrefixMapping(String prefix, String namespace) {
        count(prefix);
        count(namespace);
    }

    @Override
    public void skippedEntity(String name) {
        count(name);
        catchUp();
    }

    @Override
    public final void startCDATA() {
        column += "<![CDATA[".length();
    }

    @Override
    public final void endCDATA() {
        catchUp();
    }

    @Override
    public final void startDTD(String name, @Nullable String publicId, @Nullable String systemId) {
        inDoctype = true;
    }

    final LineAndColumn parserPlace() {
        return locator == null
                ? new LineAndColumn(1, 1)
                : new LineAndColumn(Math.max(1, locator.getLineNumber()), Math.max(1, locator.getColumnNumber()));
    }

    private void catchUp() {
        LineAndColumn place = parserPlace();
        line = place.line();
        column = place.column();
        inDoctype &= depth == 0;
        bytesAtLastEvent = inDoctype ? bytesAtLastEvent : bytes;
    }

    /** The parser remembers every name that it has seen. */
    private void count(String name) {
        if (names.add(name) && names.size() > BlatLimits.XML_NAMES) {
            throw errors.fatal(parserPlace(), "limit", "more than " + BlatLimits.XML_NAMES + " different XML names");
        }
    }

    /** Stops the parser before it holds too much. */
    private final class Metered extends BulkInput {
        private final InputStream source;

        Metered(InputStream source) {
            this.source = source;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = source.read(into, offset, length);
            bytes += Math.max(0, read);
            for (int i = offset; firstPrintable == 0 && i < offset + read; i++) {
                firstPrintable = Byte.toUnsignedInt(into[i]) > ' ' ? into[i] : 0;
            }
            if (bytes - bytesAtLastEvent > (inDoctype ? BlatLimits.MARKUP_BYTES / 16 : BlatLimits.MARKUP_BYTES)) {
                String what = inDoctype
                        ? "a DOCTYPE is longer than the limit of 1"
                        : "a tag or comment is longer than the limit of 16";
                throw errors.fatal(new LineAndColumn(line, column), "limit", what + " MiB");
            }
            // Java 17's parser prints a stack trace when it meets the end of the file in a DOCTYPE.
            if (read < 0 && inDoctype && depth == 0) {
                throw errors.fatal(parserPlace(), "xml-syntax", "the file ends before its first element");
            }
            return read;
        }
    }
}
