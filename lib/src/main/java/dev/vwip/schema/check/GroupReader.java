package dev.vwip.schema.check;

import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import dev.vwip.schema.Reserved;
import dev.vwip.schema.Schema;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the groups of a root or of one struct, and checks its properties against each other. */
final class GroupReader {
    /**
     * What was read, which has stand-ins unless it is sound.
     *
     * @param elements the element of each property
     */
    record Body(Group group, String doc, Reserved reserved, Map<Property, SchemaXml.Member> elements, boolean sound) {}

    private final FileFindings findings;
    private final boolean ofInterface;
    private final PropertyReader properties;
    private final ReservedReader reservations;
    private final IdentityHashMap<Property, SchemaXml.Member> elements = new IdentityHashMap<>();

    GroupReader(FileFindings findings, boolean ofInterface, PropertyReader properties, ReservedReader reservations) {
        this.findings = findings;
        this.ofInterface = ofInterface;
        this.properties = properties;
        this.reservations = reservations;
    }

    Body read(SchemaXml.Body element) {
        int errors = findings.errors();
        Group group = all(element);
        Reserved reserved = reservations.read(element.reserved);
        checkClashes(group);
        checkReserved(reserved);
        boolean sound = properties.allTypesKnown() && findings.errors() == errors && !findings.full();
        return new Body(group, findings.doc(element.doc), reserved, elements, sound);
    }

    private void checkClashes(Group group) {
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
    }

    private void checkReserved(Reserved reserved) {
        for (Map.Entry<Property, SchemaXml.Member> element : elements.entrySet()) {
            Property property = element.getKey();
            if (reserved.nids().contains(property.nid())) {
                findings.atAttribute(
                        element.getValue(),
                        "nid",
                        SchemaRule.RESERVED_NID,
                        "nid " + property.nid() + " is reserved; take one that was never used");
            }
            if (reserved.names().contains(property.name())) {
                findings.atText(
                        element.getValue().name.get(0),
                        SchemaRule.RESERVED_NAME,
                        "the name '" + property.name() + "' is reserved; take one that was never used");
            }
        }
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
        Property property = properties.read(member);
        elements.put(property, member);
        if (elements.size() == Schema.MAX_PROPERTIES + 1) {
            findings.atTag(
                    member, SchemaRule.LIMIT, "a schema may have " + Schema.MAX_PROPERTIES + " properties at most");
        }
        return property;
    }
}
