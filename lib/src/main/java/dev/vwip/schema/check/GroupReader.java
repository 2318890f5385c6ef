package dev.vwip.schema.check;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.Lexicon;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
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
final class GroupReader {
    private final FileFindings findings;
    private final boolean ofInterface;
    private final IdentityHashMap<Property, SchemaXml.Member> elements = new IdentityHashMap<>();

    GroupReader(FileFindings findings, boolean ofInterface) {
        this.findings = findings;
        this.ofInterface = ofInterface;
    }

    Group read(SchemaXml.Root root) {
        Group group = all(root);
        for (Clash clash : Clash.ofNids(group)) {
            List<SchemaXml.Member> both = inFileOrder(clash);
            String message = "nid " + clash.one().nid() + " is already used on " + findings.lineOf(both.get(0));
            findings.atAttribute(both.get(1), "nid", SchemaRule.DUPLICATE_NID, message);
        }
        for (Clash clash : Clash.ofNames(group)) {
            List<SchemaXml.Member> both = inFileOrder(clash);
            String message = "the name '" + clash.one().name() + "' is already used on " + findings.lineOf(both.get(0))
                    + "; only different arms of one switch may share a name";
            findings.atText(both.get(1).name.get(0), SchemaRule.DUPLICATE_NAME, message);
        }
        return group;
    }

    /** The element of each property that was read. */
    Map<Property, SchemaXml.Member> elements() {
        return elements;
    }

    private List<SchemaXml.Member> inFileOrder(Clash clash) {
        SchemaXml.Member one = Objects.requireNonNull(elements.get(clash.one()));
        SchemaXml.Member other = Objects.requireNonNull(elements.get(clash.other()));
        return one.tag < other.tag ? List.of(one, other) : List.of(other, one);
    }

    private Group all(SchemaXml.Container container) {
        List<Property> properties = new ArrayList<>();
        List<Choice> choices = new ArrayList<>();
        for (Group child : children(container)) {
            properties.addAll(child.properties());
            choices.addAll(child.choices());
        }
        return new Group(properties, choices);
    }

    private List<Group> children(SchemaXml.Container container) {
        List<Group> children = new ArrayList<>();
        for (SchemaXml.Member member : container.properties) {
            children.add(new Group(List.of(property(member)), List.of()));
        }
        for (SchemaXml.Container required : container.required) {
            children.add(all(filled(required, "required")));
        }
        for (SchemaXml.Container optional : container.optional) {
            children.add(choice(true, List.of(all(filled(optional, "optional")))));
        }
        for (SchemaXml.Container alternatives : container.switches) {
            if (ofInterface) {
                findings.atTag(alternatives, SchemaRule.INVALID_INTERFACE, "an interface has no <switch>");
            }
            children.add(choice(false, children(filled(alternatives, "switch"))));
        }
        return children;
    }

    private static Group choice(boolean optional, List<Group> arms) {
        return new Group(List.of(), List.of(new Choice(optional, arms)));
    }

    private SchemaXml.Container filled(SchemaXml.Container container, String name) {
        if (container.isEmpty()) {
            findings.atTag(container, SchemaRule.EMPTY_GROUP, "<" + name + "> holds no property; fill it or remove it");
        }
        return container;
    }

    private Property property(SchemaXml.Member member) {
        SchemaXml.Leaf typeElement = single(member, member.type, "type", true);
        Type type = typeElement == null ? null : TypeReader.read(typeElement, findings);
        Property property = new Property(
                nid(member),
                name(member),
                semantic(member),
                type == null ? Type.Plain.STRING : type,
                typeElement == null ? "" : href(typeElement, type));
        elements.put(property, member);
        if (elements.size() == Schema.MAX_PROPERTIES + 1) {
            findings.atTag(
                    member, SchemaRule.LIMIT, "a schema may have " + Schema.MAX_PROPERTIES + " properties at most");
        }
        return property;
    }

    private int nid(SchemaXml.Member member) {
        int nid = member.nid == null ? -1 : Lexicon.number(member.nid);
        if (ofInterface) {
            if (member.nid != null) {
                findings.atAttribute(
                        member, "nid", SchemaRule.INVALID_INTERFACE, "an interface has no nids: schemas choose them");
            }
        } else if (member.nid == null) {
            findings.atTag(member, SchemaRule.MISSING_ATTRIBUTE, "<property> needs a nid, such as nid=\"1\"");
        } else if (nid < 1) {
            String message =
                    "a nid is a whole number from 1 to " + Integer.MAX_VALUE + ", not " + Lexicon.quote(member.nid);
            findings.atAttribute(member, "nid", SchemaRule.INVALID_NID, message);
        }
        return ofInterface || nid < 1 ? -member.tag : nid;
    }

    private String name(SchemaXml.Member member) {
        SchemaXml.Leaf name = single(member, member.name, "name", !ofInterface);
        if (name != null) {
            try {
                return Lexicon.name(name.value());
            } catch (BadInputException e) {
                findings.atText(name, SchemaRule.INVALID_NAME, String.valueOf(e.getMessage()));
            }
        }
        return "#" + member.tag;
    }

    private String semantic(SchemaXml.Member member) {
        SchemaXml.Leaf semantic = single(member, member.semantic, "semantic", ofInterface);
        try {
            return semantic == null ? "" : Lexicon.uri(semantic.value());
        } catch (BadInputException e) {
            String why = semantic == null || semantic.value().isEmpty() ? "is empty" : e.getMessage();
            findings.atText(member.semantic.get(0), SchemaRule.INVALID_VALUE, "the semantic " + why);
            return "";
        }
    }

    private String href(SchemaXml.Leaf element, @Nullable Type type) {
        try {
            String href = element.href == null ? "" : Lexicon.uri(element.href);
            String doubt = href.isEmpty() || type == null ? "" : BlatHref.doubt(href, type);
            if (!doubt.isEmpty()) {
                findings.atAttribute(element, "href", SchemaRule.BLAT_HREF, doubt);
            }
            return href;
        } catch (BadInputException e) {
            findings.atAttribute(element, "href", SchemaRule.INVALID_VALUE, String.valueOf(e.getMessage()));
            return "";
        }
    }

    private SchemaXml.@Nullable Leaf single(
            SchemaXml.Member member, List<SchemaXml.Leaf> found, String name, boolean needed) {
        for (int i = 1; i < found.size(); i++) {
            findings.atTag(found.get(i), SchemaRule.DUPLICATE_ELEMENT, "this property already has a <" + name + ">");
        }
        if (found.isEmpty() && needed) {
            findings.atTag(member, SchemaRule.MISSING_ELEMENT, "<property> needs a <" + name + ">");
        }
        return found.isEmpty() ? null : found.get(0);
    }
}
