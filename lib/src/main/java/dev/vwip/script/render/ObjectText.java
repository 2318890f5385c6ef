package dev.vwip.script.render;

import static dev.vwip.io.text.Plural.counted;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.participant.Event;
import dev.vwip.participant.Participant;
import dev.vwip.schema.Type;
import dev.vwip.script.syntax.Literals;
import dev.vwip.table.Table;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How an object is named and described for people. */
public final class ObjectText {
    private ObjectText() {}

    /** Rows of a label and a value. What is at its default is left out. */
    public static List<List<String>> of(Snapshot object, Participant viewer) {
        UUID parent = object.object().parentId();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("id", object.id().toString()));
        rows.add(List.of("owner", owners(viewer).apply(object)));
        rows.add(List.of("parent", parent.equals(Ids.NIL) ? "" : name(viewer, parent)));
        body(object).forEach((name, value) -> rows.add(List.of(name, value)));
        rows.add(List.of(
                "metadata",
                object.metadata().isEmpty() ? "" : object.metadata().toJson().toString()));
        if (object.table() != null) {
            rows.add(List.of(
                    "schema",
                    schema(object.table()) + ", "
                            + counted(object.object().payload().data().length, "byte")));
        }
        state(object).forEach((path, value) -> rows.add(List.of("  " + path, value.toString())));
        return rows.stream().filter(row -> !row.get(1).isEmpty()).toList();
    }

    /** Its properties, with a row for each part of one that {@link #hasParts has parts}. */
    private static Map<String, JsonNode> state(Snapshot object) {
        Map<String, Type> types = new HashMap<>();
        Optional.ofNullable(object.table())
                .ifPresent(table -> table.schema()
                        .root()
                        .allProperties()
                        .forEach(property -> types.put(property.name(), property.type())));
        Map<String, JsonNode> rows = new LinkedHashMap<>();
        object.state().forEachEntry((name, value) -> {
            Type type = types.get(name);
            if (type == null || !hasParts(type) || value.isEmpty()) {
                rows.put(name, value);
            } else if (value.isArray()) {
                IntStream.range(0, value.size()).forEach(index -> rows.put(name + "." + index, value.get(index)));
            } else {
                value.forEachEntry((key, part) ->
                        rows.put(name + "." + (type instanceof Type.MapOf ? step(key) : key), part));
            }
        });
        return rows;
    }

    /** Whether a value is better told and set part by part than whole. */
    public static boolean hasParts(Type type) {
        return type instanceof Type.Struct
                || type instanceof Type.MapOf
                || (type instanceof Type.ListOf list && hasParts(list.element()));
    }

    /** A map's key as a step of a path. */
    public static String step(String key) {
        return key.replace("\\", "\\\\").replace(".", "\\.");
    }

    private static Map<String, String> body(Snapshot object) {
        ObjectState state = object.object();
        Map<String, String> values = new LinkedHashMap<>();
        values.put("type", state.typeName());
        values.put("at", Literals.point(state.location()));
        values.put("facing", facing(state.orientation()));
        values.put("velocity", state.velocity().equals(Vec3.ZERO) ? "" : Literals.point(state.velocity()));
        values.put("radius", unlessZero(state.radius()));
        values.put("mass", unlessZero(state.mass()));
        values.put("awareness", unlessZero(object.extras().awareness()));
        values.put("content", object.extras().contentUrl());
        values.put("payload", object.table() == null ? payload(state.payload()) : "");
        values.values().removeIf(String::isEmpty);
        return values;
    }

    /** The values that differ, with the schema's properties first. The pose is left to movements. */
    static String ofChange(Event.Modified change) {
        ObjectState now = change.object().object();
        Map<String, String> before =
                values(change.before().with(change.before().object().withPose(now.location(), now.orientation())));
        Map<String, String> after = values(change.object());
        Stream<String> others = Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .map(name -> name + "=" + after.getOrDefault(name, "null"));
        String changed = Stream.concat(
                        stateChanges(change.before(), change.object())
                                .propertyStream()
                                .map(value -> value.getKey() + "=" + value.getValue()),
                        others)
                .collect(Collectors.joining(" "));
        return Literals.words(
                changed.isEmpty() ? "changed" : "changed:",
                changed,
                change.timeToComplete().isZero() ? "" : "(in " + Literals.duration(change.timeToComplete()) + ")");
    }

    /** By path, as {@code --set} would take them. A gift shows or hides what is for the owner only, and then all is told. */
    private static JsonNode stateChanges(Snapshot before, Snapshot after) {
        Table table = after.table();
        byte[] from = before.object().payload().data();
        byte[] to = after.object().payload().data();
        return table == null || !table.equals(before.table()) || table.isRedacted(from) != table.isRedacted(to)
                ? after.state()
                : table.changes(table.delta(from, to));
    }

    private static Map<String, String> values(Snapshot object) {
        Map<String, String> values = new LinkedHashMap<>();

        object.metadata()
                .toJson()
                .properties()
                .forEach(value -> values.put(
                        "metadata." + value.getKey(), value.getValue().toString()));
        body(object).forEach((name, value) -> values.putIfAbsent(name, value));
        values.put("object-name", object.name());
        values.put("owner-id", shortId(object.ownerId()));
        values.put("parent-id", shortId(object.object().parentId()));
        return values;
    }

    public static boolean isAvatar(Snapshot object) {
        return !object.extras().username().isEmpty()
                || object.object().typeName().equalsIgnoreCase("Avatar");
    }

    public static String type(Snapshot object) {
        return Literals.words(object.object().typeName(), object.table() == null ? "" : schema(object.table()));
    }

    public static String schema(Table table) {
        return Literals.words(table.schema().id(), table.schema().version().toString());
    }

    /** Gives an object's owner by the name of its avatar, where that is in view. */
    public static Function<Snapshot, String> owners(Participant viewer) {
        Map<UUID, String> avatarNames = new HashMap<>();
        viewer.objects().stream()
                .filter(ObjectText::isAvatar)
                .forEach(avatar -> avatarNames.put(
                        avatar.ownerId(),
                        avatar.extras().username().isEmpty()
                                ? name(avatar)
                                : avatar.extras().username()));
        return object -> avatarNames.getOrDefault(object.ownerId(), shortId(object.ownerId()));
    }

    private static String unlessZero(double value) {
        return value == 0 ? "" : Literals.decimal(value, 3);
    }

    private static String facing(Quat turn) {
        if (turn.x() != 0 || turn.z() != 0) {
            return Stream.of(turn.x(), turn.y(), turn.z(), turn.w())
                    .map(part -> Literals.decimal(part, 3))
                    .collect(Collectors.joining(","));
        }
        return turn.y() == 0 ? "" : Literals.decimal(Math.toDegrees(2 * Math.atan2(turn.y(), turn.w())), 1);
    }

    public static String shortId(UUID id) {
        return id.toString().substring(0, 8);
    }

    public static String name(Snapshot object) {
        return object.name().isEmpty() ? shortId(object.id()) : object.name();
    }

    public static String payload(Payload payload) {
        return payload.asText()
                .orElseGet(() -> payload.data().length == 0
                        ? ""
                        : "(" + counted(payload.data().length, "byte") + " of " + payload.dialect() + ")");
    }

    /** What to call an object, in view or not. */
    public static String name(Participant viewer, UUID objectId) {
        return viewer.find(objectId)
                .map(ObjectText::name)
                .orElseGet(() -> objectId.equals(Ids.NIL) ? "someone" : shortId(objectId));
    }

    /** False for one of the participant's own that is between bubbles, or in one that does not answer. */
    public static boolean isInABubble(Participant viewer, Snapshot object) {
        return !viewer.owns(object.id()) || viewer.isPlaced(object.id());
    }
}
