package dev.vwip.table.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The {@code writer="bubble"} values of a state, at any depth. Until the bubble writes one, it is absent or has its
 * starting value: its default, or else zero, false or empty.
 */
public final class BubbleWritten {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    /** One value. It is {@code listed} if it lies in an element of a list or a map, which the owner may add and remove. */
    private record Place(ObjectNode parent, Property property, boolean listed) {
        JsonNode value() {
            return parent.path(property.name());
        }

        JsonNode start() {
            return Table.defaultOf(property).orElseGet(() -> blank(property.type(), value()));
        }

        boolean isAtStart() {
            return value().equals(
                            (a, b) ->
                                    a.equals(b) || (a.isNumber() && b.isNumber() && a.doubleValue() == b.doubleValue())
                                            ? 0
                                            : 1,
                            start());
        }
    }

    private BubbleWritten() {}

    /** The path of a value that a participant would write by going from one payload to another, or by injecting one. */
    public static Optional<String> firstChange(Table table, byte @Nullable [] before, byte[] after) {
        if (!table.hasBubbleWritten()) {
            return Optional.empty();
        }
        Map<List<String>, Place> old = before == null ? new LinkedHashMap<>() : places(table, table.decode(before));
        for (Map.Entry<List<String>, Place> next :
                places(table, table.decode(after)).entrySet()) {
            Place was = old.remove(next.getKey());
            if (was == null
                    ? !next.getValue().isAtStart()
                    : !was.value().equals(next.getValue().value())) {
                return Optional.of(String.join(".", next.getKey()));
            }
        }
        return old.entrySet().stream()
                .filter(gone -> !gone.getValue().listed() || !gone.getValue().isAtStart())
                .map(gone -> String.join(".", gone.getKey()))
                .findFirst();
    }

    /** Puts each such value back to its start, where it has one, and returns the same node. */
    public static ObjectNode reset(Table table, ObjectNode values) {
        for (Place place : places(table, values).values()) {
            if (!place.start().isMissingNode()) {
                place.parent().set(place.property().name(), place.start());
            }
        }
        return values;
    }

    private static Map<List<String>, Place> places(Table table, ObjectNode values) {
        Map<List<String>, Place> found = new LinkedHashMap<>();
        collect(table.schema().root(), values, List.of(), false, false, found);
        return found;
    }

    /** With {@code all}, the group is a struct that the bubble writes as a whole. */
    private static void collect(
            Group group,
            ObjectNode values,
            List<String> path,
            boolean listed,
            boolean all,
            Map<List<String>, Place> found) {
        for (Property property : group.allProperties()) {
            JsonNode value = values.path(property.name());
            boolean written = all || property.writer() == Property.Writer.BUBBLE;
            if (written
                    && property.type() instanceof Type.Struct struct
                    && property.defaultHex().isEmpty()
                    && value instanceof ObjectNode members) {
                collect(struct.root(), members, below(path, property.name()), listed, true, found);
            } else if (written && !value.isMissingNode()) {
                found.put(below(path, property.name()), new Place(values, property, listed));
            } else if (property.type().innermost() instanceof Type.Struct) {
                descend(property.type(), value, below(path, property.name()), listed, found);
            }
        }
    }

    private static void descend(
            Type type, JsonNode value, List<String> path, boolean listed, Map<List<String>, Place> found) {
        if (type instanceof Type.Struct struct && value instanceof ObjectNode members) {
            collect(struct.root(), members, path, listed, false, found);
        } else if (type instanceof Type.MapOf map) {
            value.forEachEntry((key, entry) -> descend(map.element(), entry, below(path, key), true, found));
        } else if (type instanceof Type.ListOf list) {
            for (int i = 0; i < value.size(); i++) {
                descend(list.element(), value.path(i), below(path, String.valueOf(i)), true, found);
            }
        }
    }

    private static List<String> below(List<String> path, String step) {
        List<String> longer = new ArrayList<>(path);
        longer.add(step);
        return longer;
    }

    /** The zero of a type, of which {@code sample} is a value; a missing node if it has none. */
    private static JsonNode blank(Type type, JsonNode sample) {
        if (type instanceof Type.ListOf) {
            return JSON.arrayNode();
        } else if (type instanceof Type.MapOf || type == Type.Plain.JSON) {
            return JSON.objectNode();
        } else if (type instanceof Type.Vector) {
            return JSON.arrayNode()
                    .addAll(sample.valueStream()
                            .<JsonNode>map(lane -> JSON.numberNode(0))
                            .toList());
        } else if (type == Type.Plain.STRING || type == Type.Plain.BYTES) {
            return JSON.textNode("");
        } else if (type == Type.Plain.UUID) {
            return JSON.textNode(new UUID(0, 0).toString());
        }
        return sample.isNumber()
                ? JSON.numberNode(0)
                : sample.isBoolean() ? JSON.booleanNode(false) : JSON.missingNode();
    }
}
