package dev.vwip.schema.syntax;

import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlTransient;
import jakarta.xml.bind.annotation.XmlValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax of a document, as JAXB binds it. Every value stays text, since JAXB's conversions fail in silence. */
public final class SchemaXml {
    private SchemaXml() {}

    @XmlTransient
    @XmlAccessorType(XmlAccessType.NONE)
    public abstract static class Node {
        /** The number of the element's start tag, for {@link SourceText}. */
        public int tag;
    }

    @XmlRootElement(name = "vwipschema")
    public static final class Root extends Container {
        @XmlAttribute
        @Nullable
        public String target;

        @XmlAttribute
        @Nullable
        public String id;

        @XmlAttribute
        @Nullable
        public String version;

        @XmlAttribute
        @Nullable
        public String compatible;

        @XmlElement(name = "interface")
        public List<Leaf> interfaces = new ArrayList<>();
    }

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

    public static final class Member extends Node {
        @XmlAttribute
        @Nullable
        public String nid;

        @XmlElement
        public List<Leaf> semantic = new ArrayList<>();

        @XmlElement
        public List<Leaf> name = new ArrayList<>();

        @XmlElement
        public List<Leaf> type = new ArrayList<>();
    }

    /** An element that holds text. {@link GrammarFilter} knows which of them takes which attribute. */
    public static final class Leaf extends Node {
        @XmlValue
        String text = "";

        @XmlAttribute
        @Nullable
        public String restriction;

        @XmlAttribute
        @Nullable
        public String href;

        @XmlAttribute
        @Nullable
        public String of;

        @XmlAttribute
        @Nullable
        public String min;

        @XmlAttribute
        @Nullable
        public String max;

        @XmlAttribute
        @Nullable
        public String step;

        @XmlAttribute
        @Nullable
        public String bits;

        @XmlAttribute
        @Nullable
        public String values;

        public String value() {
            return Lexicon.trim(text);
        }
    }
}
