package dev.vwip.schema;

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

/** Binds text to {@link Xml} with JAXB, over a parser that loads nothing external. One thread may reuse one. */
final class Binder {
    private final XMLReader parser;
    private final Unmarshaller unmarshaller;

    private static final class Shared {
        static final JAXBContext CONTEXT = context();

        private static JAXBContext context() {
            try {
                return new JAXBContextFactory().createContext(new Class<?>[] {Xml.Root.class}, Map.of());
            } catch (JAXBException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    Binder() {
        try {
            parser = parser();
            unmarshaller = Shared.CONTEXT.createUnmarshaller();
        } catch (JAXBException | SAXException | ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static XMLReader parser() throws SAXException, ParserConfigurationException {
        XMLReader parser =
                SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
        parser.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        parser.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
        parser.setErrorHandler(new DefaultHandler());
        return parser;
    }

    /** Returns null where the text is no schema document at all; the findings say why. */
    Xml.@Nullable Root bind(Findings findings) {
        try {
            return parse(findings);
        } catch (Grammar.Stop e) {
            return null;
        } catch (SAXParseException e) {
            malformed(findings, e);
            return null;
        } catch (SAXException | IOException e) {
            findings.add(0, Rule.XML_SYNTAX, "not well-formed XML: " + e.getMessage());
            return null;
        } catch (JAXBException e) {
            throw new IllegalStateException(e);
        }
    }

    private Xml.Root parse(Findings findings) throws IOException, SAXException, JAXBException {
        Grammar grammar = new Grammar(findings);
        unmarshaller.setListener(new Unmarshaller.Listener() {
            @Override
            public void beforeUnmarshal(Object target, Object parent) {
                ((Xml.Node) target).tag = grammar.tag();
            }
        });
        UnmarshallerHandler handler = unmarshaller.getUnmarshallerHandler();
        grammar.setContentHandler(handler);
        parser.setContentHandler(grammar);
        parser.parse(new InputSource(new StringReader(findings.source.text())));
        return (Xml.Root) handler.getResult();
    }

    private static void malformed(Findings findings, SAXParseException e) {
        String text = findings.source.text();
        String message = String.valueOf(e.getMessage());
        int at = findings.source.offset(e.getLineNumber(), e.getColumnNumber());
        if (message.startsWith("DOCTYPE is disallowed")) {
            findings.add(Math.max(0, text.lastIndexOf("<!DOCTYPE", at)), Rule.DOCTYPE, "a DOCTYPE is not allowed");
        } else if (message.contains("[xX][mM][lL]")) {
            String first = "<?xml ...?> must be the very first thing in the file, with not even a blank line before it";
            findings.add(Math.max(0, text.lastIndexOf("<?", at)), Rule.XML_SYNTAX, first);
        } else {
            findings.add(at, Rule.XML_SYNTAX, text.isBlank() ? "the file is empty" : "not well-formed XML: " + message);
        }
    }
}
