package dev.vwip.generate.outline;

import static java.util.stream.Collectors.joining;

import dev.vwip.generate.outline.Outline.Member;
import dev.vwip.generate.outline.Outline.Options;
import dev.vwip.generate.outline.Outline.Shape;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the outline of a schema. Names go to properties in the order of their nids, so that a new one renames no other. */
public final class Outliner {
    private static final int MOST_NAMED = 6;

    private final Backend.Naming naming;
    private final NameScope types;
    private final Map<String, String> structNames = new HashMap<>();
    private final List<Options> enums = new ArrayList<>();

    private Outliner(Backend.Naming naming, String entity) {
        this.naming = naming;
        types = new NameScope(with(naming.reservedTypes().stream(), entity));
    }

    /** The name of the type that a schema's file gives. */
    public static String entityName(String file) {
        return Casing.PASCAL.of(Outline.stem(file));
    }

    public static Outline outline(String file, Table table, Backend.Naming naming) {
        String name = entityName(file);
        if (naming.refusedEntities().contains(name)) {
            throw new BadInputException(file + ": the generated code needs the name " + name + "; rename the file");
        }
        Schema schema = table.schema();
        Outliner outliner = new Outliner(naming, name);
        schema.structs()
                .forEach(struct ->
                        outliner.structNames.put(struct.name(), outliner.types.claim(Casing.PASCAL.of(struct.name()))));
        String about = "Version " + schema.version() + " of " + (schema.id().isEmpty() ? file : schema.id()) + ".";
        Shape entity = outliner.shape(name, "", with(paragraphs(schema.doc()), about), schema.root());
        List<Shape> structs = schema.structs().stream().map(outliner::shape).toList();
        return new Outline(file, table, entity, structs, List.copyOf(outliner.enums));
    }

    private Shape shape(Type.Struct struct) {
        String doc = struct.doc().isBlank() ? "The struct '" + struct.name() + "'." : struct.doc();
        return shape(typeName(struct), struct.name(), paragraphs(doc).toList(), struct.root());
    }

    private String typeName(Type.Struct struct) {
        return Objects.requireNonNull(structNames.get(struct.name()));
    }

    private Shape shape(String name, String struct, List<String> comment, Group root) {
        Map<Integer, String> presence = new HashMap<>();
        describeChoices(root, presence);
        NameScope scope = new NameScope(naming.reservedMembers());
        List<Member> members = new ArrayList<>();
        for (Property property : root.allProperties().stream()
                .sorted(Comparator.comparingInt(Property::nid))
                .toList()) {
            members.add(new Member(
                    scope.claim(naming.members().of(property.name()), property.nid()),
                    property,
                    !presence.containsKey(property.nid()) && !property.isOwnerOnly(),
                    typeName(struct, property),
                    with(paragraphs(property.doc()), facts(property) + presence.getOrDefault(property.nid(), ""))));
        }
        return new Shape(name, struct, comment, root, List.copyOf(members));
    }

    private String typeName(String struct, Property property) {
        Type type = property.type().innermost();
        if (type instanceof Type.Enumeration values) {
            String name = types.claim(Casing.PASCAL.of(struct + " " + property.name()), property.nid());
            String fallback = values.fallback().isEmpty()
                    ? ""
                    : " A value that only another version has is read as '" + values.fallback() + "'.";
            enums.add(
                    new Options(name, List.of("The values of '" + property.name() + "'." + fallback), values.values()));
            return name;
        }
        return type instanceof Type.Struct named ? typeName(named) : "";
    }

    private static String facts(Property property) {
        Type inner = property.type().innermost();
        String type =
                property.fullType().replace(inner instanceof Type.Enumeration ? inner.toString() : "enum", "enum");
        return property + ": " + type + (inner == Type.Plain.COLOR ? ", as 0xRRGGBBAA." : ".")
                + Table.defaultOf(property)
                        .map(value -> " The default is " + Excerpt.of(value.toString(), 80) + ".")
                        .orElse("")
                + (property.isOwnerOnly() ? " Only the object's owner sees it." : "")
                + (property.writer() == Property.Writer.BUBBLE ? " Only the bubble changes it." : "");
    }

    /** Says, by nid, when each property below a group's choices is present. */
    private static void describeChoices(Group group, Map<Integer, String> presence) {
        for (Group.Choice choice : group.choices()) {
            List<Property> firsts = choice.arms().stream()
                    .map(arm -> arm.allProperties().get(0))
                    .toList();
            for (Group arm : choice.arms()) {
                String rule = firsts.size() == 1
                        ? " It is optional."
                        : " It is in one arm of the switch of " + names(firsts) + ".";
                String together =
                        arm.properties().size() > 1 ? " These come together: " + names(arm.properties()) + "." : "";
                arm.properties().forEach(property -> presence.put(property.nid(), rule + together));
                describeChoices(arm, presence);
            }
        }
    }

    /** The first few names, for a comment or a message. */
    public static String names(List<Property> properties) {
        return properties.stream().limit(MOST_NAMED).map(Property::name).collect(joining(", "))
                + (properties.size() > MOST_NAMED ? " and others" : "");
    }

    private static Stream<String> paragraphs(String doc) {
        return Stream.of(doc.split("\\n\\s*\\n")).filter(text -> !text.isBlank());
    }

    private static List<String> with(Stream<String> texts, String last) {
        return Stream.concat(texts, Stream.of(last)).toList();
    }
}
