package dev.vwip.schema;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlTransient;
import jakarta.xml.bind.annotation.XmlValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax of a document, as JAXB binds it. Every value stays text, since JAXB's conversions fail in silence. */
final class Xml {
    private Xml() {}

    @XmlTransient
    abstract static class Node {
        /** The number of the element's start tag, for {@link SourceText}. */
        int tag;
    }

    @XmlRootElement(name = "vwipschema")
    static final class Root extends Container {
        @XmlAttribute
        @Nullable
        String target;

        @XmlAttribute
        @Nullable
        String id;

        @XmlAttribute
        @Nullable
        String version;

        @XmlAttribute
        @Nullable
        String compatible;

        @XmlElement(name = "interface")
        List<Leaf> interfaces = new ArrayList<>();
    }

    static class Container extends Node {
        @XmlElement(name = "property")
        List<Member> properties = new ArrayList<>();

        @XmlElement
        List<Container> required = new ArrayList<>();

        @XmlElement
        List<Container> optional = new ArrayList<>();

        @XmlElement(name = "switch")
        List<Container> switches = new ArrayList<>();

        boolean isEmpty() {
            return properties.isEmpty() && required.isEmpty() && optional.isEmpty() && switches.isEmpty();
        }
    }

    static final class Member extends Node {
        @XmlAttribute
        @Nullable
        String nid;

        @XmlElement
        List<Leaf> semantic = new ArrayList<>();

        @XmlElement
        List<Leaf> name = new ArrayList<>();

        @XmlElement
        List<Leaf> type = new ArrayList<>();
    }

    /** An element that holds text. {@link Grammar} knows which of them takes which attribute. */
    static final class Leaf extends Node {
        @XmlValue
        String text = "";

        @XmlAttribute
        @Nullable
        String restriction;

        @XmlAttribute
        @Nullable
        String href;

        @XmlAttribute
        @Nullable
        String of;

        @XmlAttribute
        @Nullable
        String min;

        @XmlAttribute
        @Nullable
        String max;

        @XmlAttribute
        @Nullable
        String step;

        @XmlAttribute
        @Nullable
        String bits;

        @XmlAttribute
        @Nullable
        String values;

        String value() {
            return Words.trim(text);
        }
    }
}
