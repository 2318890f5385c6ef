package dev.vwip.schema.syntax;

import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAnyAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlTransient;
import jakarta.xml.bind.annotation.XmlValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The syntax of a document, as JAXB binds it. Every value stays text, since JAXB's conversions fail in silence. */
public final class SchemaXml {
    private SchemaXml() {}

    /** Any element. {@link GrammarFilter} knows which takes which attributes and children. */
    @XmlTransient
    @XmlAccessorType(XmlAccessType.NONE)
    public abstract static class Node {
        /** The number of the element's start tag, for {@link SourceText}. */
        public int tag;

        @XmlAnyAttribute
        Map<QName, String> attributes = new HashMap<>();

        /** The trimmed value of an attribute. */
        public @Nullable String attribute(String name) {
            return attributes.get(new QName(name));
        }
    }

    /** The root of a document. */
    @XmlRootElement(name = "vwipschema")
    public static final class Root extends Body {
        @XmlElement(name = "interface")
        public List<Leaf> interfaces = new ArrayList<>();

        @XmlElement(name = "include")
        public List<Leaf> includes = new ArrayList<>();

        @XmlElement(name = "struct")
        public List<Body> structs = new ArrayList<>();
    }

    /** The root or a struct: a group with nids of its own. */
    public static class Body extends Container {
        @XmlElement
        public List<Leaf> doc = new ArrayList<>();

        @XmlElement
        public List<Leaf> reserved = new ArrayList<>();
    }

    /** A group. */
    public static class Container extends Node {
        @XmlElement(name = "property")
        public List<Member> properties = new ArrayList<>();

        @XmlElement
        public List<Container> required = new ArrayList<>();

        @XmlElement
        public List<Container> optional = new ArrayList<>();

        @XmlElement(name = "switch")
        public List<Container> switches = new ArrayList<>();

        public boolean isEmpty() {
            return properties.isEmpty() && required.isEmpty() && optional.isEmpty() && switches.isEmpty();
        }
    }

    /** A property. */
    public static final class Member extends Node {
        @XmlElement
        public List<Leaf> semantic = new ArrayList<>();

        @XmlElement
        public List<Leaf> name = new ArrayList<>();

        @XmlElement
        public List<Leaf> type = new ArrayList<>();

        @XmlElement
        public List<Leaf> doc = new ArrayList<>();

        @XmlElement(name = "default")
        public List<Leaf> defaults = new ArrayList<>();
    }

    /** An element with no others in it. */
    public static final class Leaf extends Node {
        @XmlValue
        String text = "";

        public String value() {
            return Lexicon.trim(text);
        }
    }
}
