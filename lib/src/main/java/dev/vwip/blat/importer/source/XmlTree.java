package dev.vwip.blat.importer.source;

import dev.vwip.blat.model.BlatLimits;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.xml.NumberSyntax;
import dev.vwip.blat.xml.XmlScanner;
import dev.vwip.io.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSOutput;
import org.w3c.dom.ls.LSSerializer;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** A model file's XML as a tree. A DOCTYPE is accepted, and nothing external is loaded. */
public final class XmlTree {
    private static final int HEAP_BYTES_PER_BYTE = 10;

    private XmlTree() {}

    public static Document read(Path file) throws IOException {
        long most = Math.min(BlatLimits.XML_BYTES, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_BYTE);
        if (Files.size(file) > most) {
            throw new BadInputException("is larger than the limit of " + (most >> 20) + " MiB for this Java heap");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return parse(in);
        }
    }

    public static Document parse(InputStream in) throws IOException {
        try {
            return builder().parse(XmlScanner.source(in));
        } catch (SAXParseException e) {
            throw new BadInputException(
                    "line " + e.getLineNumber() + ", column " + e.getColumnNumber() + ": " + e.getMessage(), e);
        } catch (SAXException | UnsupportedEncodingException e) {
            throw new BadInputException("is not XML that can be read: " + e.getMessage(), e);
        }
    }

    private static DocumentBuilder builder() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            for (String feature : XmlScanner.EXTERNAL_FEATURES) {
                factory.setFeature(feature, false);
            }
            XmlScanner.PROPERTIES.forEach(factory::setAttribute);
            DocumentBuilder builder = factory.newDocumentBuilder();
            builder.setErrorHandler(new DefaultHandler2());
            return builder;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("the JDK's XML parser refuses its own settings", e);
        }
    }

    /** UTF-8, without the DOCTYPE. */
    public static byte[] bytes(Document document) {
        DOMImplementationLS implementation = (DOMImplementationLS) document.getImplementation();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        LSOutput output = implementation.createLSOutput();
        output.setByteStream(bytes);
        output.setEncoding("UTF-8");
        LSSerializer serializer = implementation.createLSSerializer();
        serializer.getDomConfig().setParameter("namespaces", false);
        serializer.write(document.getDocumentElement(), output);
        return bytes.toByteArray();
    }

    public static List<Element> children(Element parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, child -> child.getNextSibling())
                .filter(Element.class::isInstance)
                .map(Element.class::cast)
                .toList();
    }

    /** Every element of that name below the parent, or all of them for {@code *}. */
    public static List<Element> below(Element parent, String name) {
        NodeList found = parent.getElementsByTagName(name);
        return IntStream.range(0, found.getLength())
                .mapToObj(i -> (Element) found.item(i))
                .toList();
    }

    public static Element add(Element parent, String name) {
        return (Element) parent.appendChild(parent.getOwnerDocument().createElement(name));
    }

    /** The finite numbers of an attribute, with spaces or commas between them. */
    public static float[] numbers(Element element, String attribute) {
        double[] numbers = Pattern.compile("[\\s,]+")
                .splitAsStream(element.getAttribute(attribute))
                .filter(token -> !token.isEmpty())
                .mapToDouble(token -> NumberSyntax.parse(token.toCharArray(), token.length()))
                .toArray();
        return PackedVectors.requireFinite(
                PackedVectors.floats(numbers), "'" + attribute + "' of <" + element.getTagName() + ">");
    }

    public static float number(Element element, String attribute, float absent) {
        float[] numbers = numbers(element, attribute);
        return numbers.length == 0 ? absent : numbers[0];
    }
}
