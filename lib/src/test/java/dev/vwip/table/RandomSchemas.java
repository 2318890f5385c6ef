package dev.vwip.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import dev.vwip.schema.Property.Visibility;
import dev.vwip.schema.Property.Writer;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.schema.Version;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/** Seeded schemas, and values that fit them. Groups are as a person might write them, not in normal form. */
public final class RandomSchemas {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** The last two sort one way as UTF-8, and the other as UTF-16. */
    private static final List<String> KEYS = List.of("", "a", "a.b", "3", "\\", "$arm", "\ufffd", "😀");

    private final Random random;

    private final boolean format2;
    private int structs;
    private int depth;

    /** For schemas of table format 1. */
    RandomSchemas(long seed) {
        this(seed, false);
    }

    public RandomSchemas(long seed, boolean format2) {
        random = new Random(seed);
        this.format2 = format2;
    }

    public static Schema schema(int minor, Group root) {
        return new Schema("", new Version(1, minor), new Version(1, 0), new TreeMap<>(), root);
    }

    public Group group(int count) {
        return group(IntStream.rangeClosed(1, count).mapToObj(this::property).toList());
    }

    public Property property(int nid) {
        return withOptions(new Property(nid, "p" + nid, "s" + nid, type(true), ""));
    }

    /** Draws the options anew. */
    public Property withOptions(Property property) {
        if (!format2) {
            return property;
        }
        Type type = property.type();
        boolean hasLength = !type.innermost().equals(type) || type == Type.Plain.STRING || type == Type.Plain.BYTES;
        Property drawn = property.withDefaultHex("")
                .withMaxLength(hasLength && random.nextBoolean() ? 1 + random.nextInt(8) : 0)
                .withAccess(
                        random.nextInt(7) == 0 ? Visibility.OWNER : Visibility.ALL,
                        random.nextInt(7) == 0 ? Writer.BUBBLE : Writer.OWNER);
        JsonNode value = value(drawn);
        return random.nextInt(4) > 0
                ? drawn
                : Table.withDefault(drawn, value.isTextual() ? value.textValue() : value.toString());
    }

    Type.Struct struct(Group root) {
        return new Type.Struct("t" + ++structs, root);
    }

    /** A random tree over these properties. */
    public Group group(List<Property> all) {
        List<Property> properties = new ArrayList<>();
        List<Choice> choices = new ArrayList<>();
        for (List<Property> part : split(all)) {
            if (part.size() == 1 && random.nextInt(3) > 0) {
                properties.add(part.get(0));
            } else {
                choices.add(new Choice(
                        random.nextBoolean(),
                        split(part).stream().map(this::group).toList()));
            }
        }
        return new Group(properties, choices);
    }

    private List<List<Property>> split(List<Property> all) {
        List<Property> rest = new ArrayList<>(all);
        Collections.shuffle(rest, random);
        List<List<Property>> parts = new ArrayList<>();
        for (int at = 0; at < rest.size(); at += parts.get(parts.size() - 1).size()) {
            parts.add(rest.subList(at, at + 1 + random.nextInt(random.nextBoolean() ? 1 : rest.size() - at)));
        }
        return parts;
    }

    /** The same tree, with the arms of each choice named alike: its properties are a, b, c and so on in each. */
    public static Group sharingNames(Group group, String prefix) {
        List<Property> properties = IntStream.range(0, group.properties().size())
                .mapToObj(i -> new Property(
                        group.properties().get(i).nid(),
                        prefix + i,
                        "",
                        group.properties().get(i).type(),
                        ""))
                .toList();
        List<Choice> choices = IntStream.range(0, group.choices().size())
                .mapToObj(i -> new Choice(
                        group.choices().get(i).optional(),
                        group.choices().get(i).arms().stream()
                                .map(arm -> sharingNames(arm, prefix + i + "_"))
                                .toList()))
                .toList();
        return new Group(properties, choices);
    }

    /** Every set of properties that the group allows, by brute force. */
    static Set<Set<Property>> variants(Group group) {
        Set<Set<Property>> all = Set.of(Set.copyOf(group.properties()));
        for (Choice choice : group.choices()) {
            Set<Set<Property>> grown = new HashSet<>(choice.optional() ? all : Set.of());
            for (Group arm : choice.arms()) {
                for (Set<Property> inArm : variants(arm)) {
                    all.forEach(before -> grown.add(union(before, inArm)));
                }
            }
            all = grown;
        }
        return all;
    }

    private static Set<Property> union(Set<Property> a, Set<Property> b) {
        Set<Property> both = new HashSet<>(a);
        both.addAll(b);
        return both;
    }

    List<Property> variant(Group group) {
        List<Property> chosen = new ArrayList<>(group.properties());
        for (Choice choice : group.choices()) {
            if (!choice.optional() || random.nextBoolean()) {
                chosen.addAll(
                        variant(choice.arms().get(random.nextInt(choice.arms().size()))));
            }
        }
        return chosen;
    }

    byte[] payload(Table table, Iterable<Property> variant) {
        State state = table.newState();
        variant.forEach(property -> state.setJson(table.field(property.nid()), value(property)));
        return state.toBytes();
    }

    public byte[] payload(Table table) {
        return payload(table, variant(table.schema().root()));
    }

    public Type type(boolean mayBeList) {
        int pick = format2 ? random.nextInt(10) : -1;
        if (pick == 0 && mayBeList) {
            return random.nextBoolean() ? new Type.MapOf(type(false)) : new Type.ListOf(type(false));
        }
        if (pick == 1) {
            return new Type.Enumeration(List.of("v0", "v1", "v2").subList(0, 1 + random.nextInt(3)), "v0");
        }
        if ((pick == 2 || (pick > 6 && !mayBeList)) && depth < 2) {
            depth++;
            Group root = group(1 + random.nextInt(4));
            depth--;
            return struct(root);
        }
        return switch (random.nextInt(mayBeList ? 12 : 11)) {
            case 0 -> range();
            case 1 -> new Type.Vector(2 + random.nextInt(2), random.nextBoolean() ? range() : Type.Plain.FLOAT32);
            case 2 -> new Type.Quat(32);
            case 3 ->
                new Type.Enumeration(IntStream.range(0, 1 + random.nextInt(9))
                        .mapToObj(i -> "v" + i)
                        .toList());
            case 11 -> new Type.ListOf(type(false));
            default -> Type.Plain.values()[random.nextInt(Type.Plain.values().length)];
        };
    }

    private Type.Range range() {
        int min = random.nextInt(-1000, 1000);
        return new Type.Range(
                min, min + 1 + random.nextInt(1000), 1 + (random.nextLong() >>> (33 + random.nextInt(31))));
    }

    JsonNode value(Property property) {
        Type type = property.type();
        if (property.maxLength() == 0) {
            return value(type);
        }
        int length = random.nextInt(property.maxLength() + 1);
        if (type instanceof Type.Plain) {
            return NODES.textNode(
                    type == Type.Plain.STRING
                            ? "😀".repeat(length)
                            : Base64.getEncoder().encodeToString(new byte[length]));
        }
        return type instanceof Type.ListOf ? array(length, type.innermost()) : map(length, type.innermost());
    }

    private JsonNode map(int most, Type element) {
        ObjectNode map = NODES.objectNode();
        IntStream.range(0, most).forEach(i -> map.set(KEYS.get(random.nextInt(KEYS.size())), value(element)));
        return map;
    }

    JsonNode value(Type type) {
        if (type instanceof Type.Struct struct) {
            ObjectNode values = NODES.objectNode();
            variant(struct.root()).forEach(property -> values.set(property.name(), value(property)));
            return values;
        } else if (type instanceof Type.MapOf map) {
            return map(random.nextInt(5), map.element());
        } else if (type instanceof Type.Plain plain) {
            return plain(plain);
        } else if (type instanceof Type.Range range) {
            return NODES.numberNode(random.nextInt(4) == 0 ? range.max() : random.nextDouble(range.min(), range.max()));
        } else if (type instanceof Type.Vector vector) {
            return array(vector.size(), vector.component());
        } else if (type instanceof Type.Enumeration enumeration) {
            return NODES.textNode(
                    enumeration.values().get(random.nextInt(enumeration.values().size())));
        }
        return type instanceof Type.ListOf list
                ? array(random.nextInt(5), list.element())
                : array(4, Type.Plain.FLOAT32);
    }

    private JsonNode array(int size, Type element) {
        ArrayNode array = NODES.arrayNode();
        IntStream.range(0, size).forEach(i -> array.add(value(element)));
        return array;
    }

    private JsonNode plain(Type.Plain type) {
        return switch (type) {
            case BOOL -> NODES.booleanNode(random.nextBoolean());
            case INT8, INT16, INT32, INT64 -> whole(BigInteger.valueOf(random.nextLong() >> (64 - bits(type))));
            case UINT8, UINT16, UINT32, UINT64 -> whole(new BigInteger(bits(type), random));
            case FLOAT32 -> NODES.numberNode(random.nextInt(-99_999, 99_999) / 100.0);
            case FLOAT64 -> NODES.numberNode(random.nextGaussian());
            case COLOR ->
                NODES.textNode("#%06x%s".formatted(random.nextInt(1 << 24), random.nextBoolean() ? "" : "80"));
            case UUID -> NODES.textNode(new UUID(random.nextLong(), random.nextLong()).toString());
            case BYTES ->
                NODES.textNode(
                        Base64.getEncoder().encodeToString(new BigInteger(random.nextInt(2000), random).toByteArray()));
            case STRING -> NODES.textNode(text(List.of("a", " ", "?", "\n", "ö", "名", "😀")));
            case MESH, ANIMATION, SOUND -> NODES.textNode("x" + text(List.of("a", "/", "%20", "?", "ö")));
            case JSON -> NODES.objectNode().put("n", random.nextInt()).set("list", array(2, Type.Plain.STRING));
        };
    }

    private static int bits(Type.Plain integer) {
        return Integer.parseInt(integer.toString().replaceAll("\\D", ""));
    }

    private static JsonNode whole(BigInteger value) {
        return Table.parseJson(value.toString());
    }

    private String text(List<String> pieces) {
        StringBuilder text = new StringBuilder();
        int kinds = 1 + random.nextInt(pieces.size());
        for (int left = random.nextInt(random.nextBoolean() ? 12 : 150); left > 0; left--) {
            text.append(pieces.get(random.nextInt(kinds)));
        }
        return text.toString();
    }
}
