package dev.vwip.schema.syntax;

import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Unmarshaller;
import jakarta.xml.bind.UnmarshallerHandler;
import java.io.IOException;
import java.io.StringReader;
import java.util.Locale;
import java.util.Map;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.glassfish.jaxb.runtime.v2.JAXBContextFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;

/** Binds text to {@link SchemaXml} with JAXB, over a parser that loads nothing external. One thread may reuse one. */
public final class XmlBinder {
    private final XMLReader parser;
    private final Unmarshaller unmarshaller;

    private static final class Shared {
        static final JAXBContext CONTEXT = context();

        private static JAXBContext context() {
            try {
                return new JAXBContextFactory().createContext(new Class<?>[] {SchemaXml.Root.class}, Map.of());
            } catch (JAXBException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public XmlBinder() {
        try {
            parser = parser();
            unmarshaller = Shared.CONTEXT.createUnmarshaller();
        } catch (JAXBException | SAXException | ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A parser that loads nothing external. */
    public static XMLReader parser() throws SAXException, ParserConfigurationException {
        XMLReader parser =
                SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
        parser.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        parser.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
        parser.setErrorHandler(new DefaultHandler());
        return parser;
    }

    /** Returns null where the text is no schema document at all; the findings say why. */
    public SchemaXml.@Nullable Root bind(FileFindings findings) {
        try {
            return parse(findings);
        } catch (GrammarFilter.Stop e) {
            return null;
        } catch (SAXParseException e) {
            malformed(findings, e);
            return null;
        } catch (SAXException | IOException e) {
            findings.add(0, SchemaRule.XML_SYNTAX, "not well-formed XML: " + e.getMessage());
            return null;
        } catch (JAXBException e) {
            throw new IllegalStateException(e);
        }
    }

    private SchemaXml.Root parse(FileFindings findings) throws IOException, SAXException, JAXBException {
        GrammarFilter grammar = new GrammarFilter(findings);
        unmarshaller.setListener(new Unmarshaller.Listener() {
            @Override
            public void beforeUnmarshal(Object target, Object parent) {
                ((SchemaXml.Node) target).tag = grammar.tag();
            }
        });
        UnmarshallerHandler handler = unmarshaller.getUnmarshallerHandler();
        grammar.setContentHandler(handler);
        parser.setContentHandler(grammar);
        parser.parse(new InputSource(new StringReader(findings.source.text())));
        return (SchemaXml.Root) handler.getResult();
    }

    /** The parser stops just inside a DOCTYPE or a late XML declaration, so the markup there tells those two. */
    private static void malformed(FileFindings findings, SAXParseException e) {
        String text = findings.source.text();
        int at = findings.source.offset(e.getLineNumber(), e.getColumnNumber());
        int markup = Math.max(0, text.lastIndexOf('<', at - 1));
        String read = text.substring(markup, at).strip();
        if (read.equals("<!DOCTYPE")) {
            findings.add(markup, SchemaRule.DOCTYPE, "a DOCTYPE is not allowed");
        } else if (markup > 0 && read.equalsIgnoreCase("<?xml")) {
            String first = "<?xml ...?> must be the very first thing in the file, with not even a blank line before it";
            findings.add(markup, SchemaRule.XML_SYNTAX, first);
        } else {
            findings.add(
                    at,
                    SchemaRule.XML_SYNTAX,
                    text.isBlank() ? "the file is empty" : "not well-formed XML: " + e.getMessage());
        }
    }
}
