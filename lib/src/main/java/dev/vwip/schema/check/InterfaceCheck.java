package dev.vwip.schema.check;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.check.SchemaFile.Content;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Checks that a schema supplies an interface that it declares. Properties are matched by semantic. */
public final class InterfaceCheck {
    private final FileFindings findings;
    private final Content schema;
    private final Map<String, List<Property>> bySemantic = new HashMap<>();

    public InterfaceCheck(FileFindings findings, Content schema) {
        this.findings = findings;
        this.schema = schema;
        for (Property property : schema.body().allProperties()) {
            bySemantic.putIfAbsent(property.semantic(), new ArrayList<>());
            suppliers(property).add(property);
        }
    }

    public void check(String uri, SchemaXml.Leaf declaration, Group members) {
        boolean required = schema.header().interfaces().get(uri) == Schema.Restriction.REQUIRED;
        Set<Integer> anyMember = new HashSet<>();
        for (Property member : members.allProperties()) {
            checkTypes(uri, member);
            anyMember.addAll(nids(member));
        }
        for (Property member : members.properties()) {
            if (required && Variants.canLack(schema.body(), nids(member))) {
                String message = "the interface " + uri + " is required, but " + lack(member);
                findings.atText(declaration, SchemaRule.INTERFACE_MISSING, message);
            } else if (Variants.canHaveWithout(schema.body(), anyMember, nids(member))) {
                String message = "the interface " + uri + " must be supplied whole or not at all, but " + lack(member);
                findings.atText(declaration, SchemaRule.INTERFACE_PARTIAL, message);
            }
        }
    }

    private void checkTypes(String uri, Property member) {
        for (Property supplier : suppliers(member)) {
            boolean tooLong =
                    member.maxLength() > 0 && (supplier.maxLength() == 0 || supplier.maxLength() > member.maxLength());
            if (!supplier.sameType(member) || tooLong) {
                SchemaXml.Member element =
                        Objects.requireNonNull(schema.elements().get(supplier));
                String message = "the interface " + uri + " gives '" + member.semantic() + "' the type "
                        + member.fullType() + ", but " + supplier + " is " + supplier.fullType();
                findings.atText(element.type.get(0), SchemaRule.INTERFACE_TYPE, message);
            }
        }
    }

    private String lack(Property member) {
        String semantic = "the semantic '" + member.semantic() + "'";
        return suppliers(member).isEmpty()
                ? "no property has " + semantic + NearMiss.hint(member.semantic(), bySemantic.keySet())
                : "some variants lack " + semantic + ", as " + suppliers(member).get(0) + " can be absent";
    }

    private List<Property> suppliers(Property member) {
        return bySemantic.getOrDefault(member.semantic(), List.of());
    }

    private Set<Integer> nids(Property member) {
        Set<Integer> nids = new HashSet<>();
        for (Property supplier : suppliers(member)) {
            nids.add(supplier.nid());
        }
        return nids;
    }
}
