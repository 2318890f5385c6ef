package dev.vwip.schema.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import dev.vwip.schema.Reserved;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.schema.Type.Plain;
import dev.vwip.schema.Version;
import dev.vwip.schema.syntax.Lexicon;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rules that the model's constructors hold, whether its parts came from XML, from a table or from a program. Each
 * check throws {@link BadInputException}.
 */
public final class ModelRules {
    /** How many bytes names, semantics, URIs, enum values and defaults may have together, so that a table can be sent. */
    private static final int MAX_TEXT_BYTES = 80 << 10;
    /** Counting a struct's properties at each use of it. This bounds every walk that follows types into their structs. */
    private static final int MAX_EXPANDED_PROPERTIES = 16_384;

    private static final Set<Type> WITH_LENGTH =
            Set.of(Plain.BYTES, Plain.STRING, Plain.MESH, Plain.ANIMATION, Plain.SOUND, Plain.JSON);

    private ModelRules() {}

    public static void checkHeader(String id, Version version, Version compatible, Set<String> interfaces) {
        checkOptionalUri(id);
        if (compatible.compareTo(version) > 0) {
            throw new BadInputException("compatible " + compatible + " is newer than version " + version);
        }
        checkCount(interfaces.size(), Schema.MAX_INTERFACES, "interfaces");
        for (String uri : interfaces) {
            Lexicon.uri(uri);
        }
    }

    /** Returns the name. */
    public static String checkStructName(String name) {
        if (TypeReader.BUILT_IN.contains(Lexicon.name(name))) {
            throw new BadInputException("'" + name + "' is a type of the language; give the struct another name");
        }
        return name;
    }

    /** Checks the groups of a root, whose level is 0, or of a struct, whose level is 1. */
    public static void checkBody(Group root, Reserved reserved, int level) {
        checkDepth(root, 0);
        List<Property> properties = root.allProperties();
        checkCount(properties.size(), Schema.MAX_PROPERTIES, "properties");
        for (Property property : properties) {
            checkProperty(property, reserved);
        }
        refuse(Clash.ofNids(root), "nid");
        refuse(Clash.ofNames(root), "name");
        countExpanded(root, level, 0);
    }

    private static void checkDepth(Group group, int depth) {
        checkCount(depth, Schema.MAX_DEPTH, "levels of groups");
        for (Choice choice : group.choices()) {
            for (Group arm : choice.arms()) {
                checkDepth(arm, depth + 1);
            }
        }
    }

    private static void checkProperty(Property property, Reserved reserved) {
        Lexicon.name(property.name());
        checkOptionalUri(property.semantic());
        checkOptionalUri(property.href());
        if (property.nid() < 1) {
            throw new BadInputException("a nid is 1 or more, not " + property.nid());
        }
        if (reserved.nids().contains(property.nid()) || reserved.names().contains(property.name())) {
            throw new BadInputException(property + " has a reserved nid or name");
        }
        int length = property.maxLength();
        if (length != 0 && (length < 0 || length > Property.MAX_LENGTH || !hasLength(property.type()))) {
            throw new BadInputException(property + " cannot have the max-length " + length);
        }
    }

    static boolean hasLength(Type type) {
        return type instanceof Type.ListOf
                || type instanceof Type.MapOf
                || (type instanceof Plain && WITH_LENGTH.contains(type));
    }

    private static int countExpanded(Group root, int level, int before) {
        checkCount(level, Type.Struct.MAX_DEPTH, "levels of structs");
        int count = before;
        for (Property property : root.allProperties()) {
            checkCount(++count, MAX_EXPANDED_PROPERTIES, "properties, counting a struct's at each use,");
            if (property.type().innermost() instanceof Type.Struct struct) {
                count = countExpanded(struct.root(), level + 1, count);
            }
        }
        return count;
    }

    /** Holds a root and its structs together to the limits that keep a table small. */
    public static void checkSize(String header, Group root) {
        StringBuilder text = new StringBuilder(header);
        List<Property> properties = root.allProperties();
        for (Type.Struct struct : structs(root)) {
            text.append(struct.name());
            properties.addAll(struct.root().allProperties());
        }
        checkCount(properties.size(), Schema.MAX_PROPERTIES, "properties, with those of its structs,");
        int defaults = 0;
        for (Property property : properties) {
            text.append(property.name()).append(property.semantic()).append(property.href());
            if (property.type().innermost() instanceof Type.Enumeration enumeration) {
                text.append(String.join("  ", enumeration.values()));
            }
            defaults += property.defaultHex().length() / 2;
        }
        checkCount(
                text.toString().getBytes(UTF_8).length + defaults,
                MAX_TEXT_BYTES,
                "bytes of names, URIs, enum values and defaults");
    }

    /** The structs below a group, each after those that it uses. Two that differ may not share a name. */
    public static List<Type.Struct> structs(Group root) {
        Map<String, Type.Struct> found = new LinkedHashMap<>();
        collect(root, found);
        return List.copyOf(found.values());
    }

    private static void collect(Group root, Map<String, Type.Struct> found) {
        for (Property property : root.allProperties()) {
            if (property.type().innermost() instanceof Type.Struct struct) {
                if (!found.containsKey(struct.name())) {
                    collect(struct.root(), found);
                }
                Type.Struct namesake = found.putIfAbsent(struct.name(), struct);
                if (namesake != null && !namesake.equals(struct)) {
                    throw new BadInputException("two structs have the name '" + struct.name() + "'");
                }
            }
        }
    }

    public static Group withoutNotes(Group group) {
        List<Property> properties = new ArrayList<>();
        for (Property property : group.properties()) {
            properties.add(property.withNotes("", "").withType(withoutNotes(property.type())));
        }
        List<Choice> choices = new ArrayList<>();
        for (Choice choice : group.choices()) {
            choices.add(new Choice(
                    choice.optional(),
                    choice.arms().stream().map(ModelRules::withoutNotes).toList()));
        }
        return new Group(properties, choices);
    }

    public static Type withoutNotes(Type type) {
        if (!(type.innermost() instanceof Type.Struct struct)) {
            return type;
        }
        Type bare = new Type.Struct(struct.name(), withoutNotes(struct.root()));
        return type instanceof Type.ListOf
                ? new Type.ListOf(bare)
                : type instanceof Type.MapOf ? new Type.MapOf(bare) : bare;
    }

    private static void refuse(List<Clash> clashes, String what) {
        if (!clashes.isEmpty()) {
            throw new BadInputException(
                    clashes.get(0).one() + " and " + clashes.get(0).other() + " share a " + what);
        }
    }

    private static void checkOptionalUri(String text) {
        if (!text.isEmpty()) {
            Lexicon.uri(text);
        }
    }

    private static void checkCount(int count, int most, String what) {
        if (count > most) {
            throw new BadInputException("a schema may have " + most + " " + what + " at most");
        }
    }
}
