package dev.vwip.schema;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group.Choice;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the groups and properties of a document. A property with a fault gets a stand-in for the faulty part, so that
 * one run finds everything else as well.
 */
final class BodyReader {
    private final Findings findings;
    private final boolean ofInterface;
    private final IdentityHashMap<Property, Xml.Member> elements = new IdentityHashMap<>();

    BodyReader(Findings findings, boolean ofInterface) {
        this.findings = findings;
        this.ofInterface = ofInterface;
    }

    Group read(Xml.Root root) {
        Group group = all(root);
        for (Clash clash : Clash.ofNids(group)) {
            List<Xml.Member> both = inFileOrder(clash);
            String message = "nid " + clash.one().nid() + " is already used on " + findings.lineOf(both.get(0));
            findings.atAttribute(both.get(1), "nid", Rule.DUPLICATE_NID, message);
        }
        for (Clash clash : Clash.ofNames(group)) {
            List<Xml.Member> both = inFileOrder(clash);
            String message = "the name '" + clash.one().name() + "' is already used on " + findings.lineOf(both.get(0))
                    + "; only different arms of one switch may share a name";
            findings.atText(both.get(1).name.get(0), Rule.DUPLICATE_NAME, message);
        }
        return group;
    }

    /** The element of each property that was read. */
    Map<Property, Xml.Member> elements() {
        return elements;
    }

    private List<Xml.Member> inFileOrder(Clash clash) {
        Xml.Member one = Objects.requireNonNull(elements.get(clash.one()));
        Xml.Member other = Objects.requireNonNull(elements.get(clash.other()));
        return one.tag < other.tag ? List.of(one, other) : List.of(other, one);
    }

    private Group all(Xml.Container container) {
        List<Property> properties = new ArrayList<>();
        List<Choice> choices = new ArrayList<>();
        for (Group child : children(container)) {
            properties.addAll(child.properties());
            choices.addAll(child.choices());
        }
        return new Group(properties, choices);
    }

    private List<Group> children(Xml.Container container) {
        List<Group> children = new ArrayList<>();
        for (Xml.Member member : container.properties) {
            children.add(new Group(List.of(property(member)), List.of()));
        }
        for (Xml.Container required : container.required) {
            children.add(all(filled(required, "required")));
        }
        for (Xml.Container optional : container.optional) {
            children.add(choice(true, List.of(all(filled(optional, "optional")))));
        }
        for (Xml.Container alternatives : container.switches) {
            if (ofInterface) {
                findings.atTag(alternatives, Rule.INVALID_INTERFACE, "an interface has no <switch>");
            }
            children.add(choice(false, children(filled(alternatives, "switch"))));
        }
        return children;
    }

    private static Group choice(boolean optional, List<Group> arms) {
        return new Group(List.of(), List.of(new Choice(optional, arms)));
    }

    private Xml.Container filled(Xml.Container container, String name) {
        if (container.isEmpty()) {
            findings.atTag(container, Rule.EMPTY_GROUP, "<" + name + "> holds no property; fill it or remove it");
        }
        return container;
    }

    private Property property(Xml.Member member) {
        Xml.Leaf typeElement = single(member, member.type, "type", true);
        Type type = typeElement == null ? null : TypeReader.read(typeElement, findings);
        Property property = new Property(
                nid(member),
                name(member),
                semantic(member),
                type == null ? Type.Plain.STRING : type,
                typeElement == null ? "" : href(typeElement, type));
        elements.put(property, member);
        if (elements.size() == Schema.MAX_PROPERTIES + 1) {
            findings.atTag(member, Rule.LIMIT, "a schema may have " + Schema.MAX_PROPERTIES + " properties at most");
        }
        return property;
    }

    private int nid(Xml.Member member) {
        int nid = member.nid == null ? -1 : Words.number(member.nid);
        if (ofInterface) {
            if (member.nid != null) {
                findings.atAttribute(
                        member, "nid", Rule.INVALID_INTERFACE, "an interface has no nids: schemas choose them");
            }
        } else if (member.nid == null) {
            findings.atTag(member, Rule.MISSING_ATTRIBUTE, "<property> needs a nid, such as nid=\"1\"");
        } else if (nid < 1) {
            String message =
                    "a nid is a whole number from 1 to " + Integer.MAX_VALUE + ", not " + Words.quote(member.nid);
            findings.atAttribute(member, "nid", Rule.INVALID_NID, message);
        }
        return ofInterface || nid < 1 ? -member.tag : nid;
    }

    private String name(Xml.Member member) {
        Xml.Leaf name = single(member, member.name, "name", !ofInterface);
        if (name != null) {
            try {
                return Words.name(name.value());
            } catch (BadInputException e) {
                findings.atText(name, Rule.INVALID_NAME, String.valueOf(e.getMessage()));
            }
        }
        return "#" + member.tag;
    }

    private String semantic(Xml.Member member) {
        Xml.Leaf semantic = single(member, member.semantic, "semantic", ofInterface);
        try {
            return semantic == null ? "" : Words.uri(semantic.value());
        } catch (BadInputException e) {
            String why = semantic == null || semantic.value().isEmpty() ? "is empty" : e.getMessage();
            findings.atText(member.semantic.get(0), Rule.INVALID_VALUE, "the semantic " + why);
            return "";
        }
    }

    private String href(Xml.Leaf element, @Nullable Type type) {
        try {
            String href = element.href == null ? "" : Words.uri(element.href);
            String doubt = href.isEmpty() || type == null ? "" : BlatHref.doubt(href, type);
            if (!doubt.isEmpty()) {
                findings.atAttribute(element, "href", Rule.BLAT_HREF, doubt);
            }
            return href;
        } catch (BadInputException e) {
            findings.atAttribute(element, "href", Rule.INVALID_VALUE, String.valueOf(e.getMessage()));
            return "";
        }
    }

    private Xml.@Nullable Leaf single(Xml.Member member, List<Xml.Leaf> found, String name, boolean needed) {
        for (int i = 1; i < found.size(); i++) {
            findings.atTag(found.get(i), Rule.DUPLICATE_ELEMENT, "this property already has a <" + name + ">");
        }
        if (found.isEmpty() && needed) {
            findings.atTag(member, Rule.MISSING_ELEMENT, "<property> needs a <" + name + ">");
        }
        return found.isEmpty() ? null : found.get(0);
    }
}
