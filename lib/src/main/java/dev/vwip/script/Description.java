package dev.vwip.script;

import static dev.vwip.io.Plural.counted;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Event;
import dev.vwip.table.Table;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is told about an object, and the values in it that a script can name. */
final class Description {
    private Description() {}

    /** Rows of a label and a value. What is at its default is left out. */
    static List<List<String>> of(Snapshot object, Actor viewer) {
        UUID parent = object.object().parentId();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("id", object.id().toString()));
        rows.add(List.of("owner", owners(viewer).apply(object)));
        rows.add(List.of("parent", parent.equals(Ids.NIL) ? "" : viewer.nameOf(parent)));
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
        object.state()
                .properties()
                .forEach(value ->
                        rows.add(List.of("  " + value.getKey(), value.getValue().toString())));
        return rows.stream().filter(row -> !row.get(1).isEmpty()).toList();
    }

    private static Map<String, String> body(Snapshot object) {
        ObjectState state = object.object();
        Map<String, String> values = new LinkedHashMap<>();
        values.put("type", state.typeName());
        values.put("at", Texts.point(state.location()));
        values.put("facing", facing(state.orientation()));
        values.put("velocity", state.velocity().equals(Vec3.ZERO) ? "" : Texts.point(state.velocity()));
        values.put("radius", unlessZero(state.radius()));
        values.put("mass", unlessZero(state.mass()));
        values.put("awareness", unlessZero(object.extras().awareness()));
        values.put("content", object.extras().contentUrl());
        values.put("payload", object.table() == null ? Texts.payload(state.payload()) : "");
        values.values().removeIf(String::isEmpty);
        return values;
    }

    /** The values that differ, with the schema's properties first. The pose is left to movements. */
    static String ofChange(Event.Modified change) {
        ObjectState now = change.object().object();
        Map<String, String> before =
                values(change.before().with(change.before().object().withPose(now.location(), now.orientation())));
        Map<String, String> after = values(change.object());
        String changed = Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .map(name -> name + "=" + after.getOrDefault(name, "null"))
                .collect(Collectors.joining(" "));
        return Texts.words(
                changed.isEmpty() ? "changed" : "changed:",
                changed,
                change.timeToComplete().isZero() ? "" : "(in " + Texts.duration(change.timeToComplete()) + ")");
    }

    private static Map<String, String> values(Snapshot object) {
        Map<String, String> values = new LinkedHashMap<>();
        object.state()
                .properties()
                .forEach(value -> values.put(value.getKey(), value.getValue().toString()));
        object.metadata()
                .toJson()
                .properties()
                .forEach(value -> values.put(
                        "metadata." + value.getKey(), value.getValue().toString()));
        body(object).forEach((name, value) -> values.putIfAbsent(name, value));
        values.put("object-name", object.name());
        values.put("owner-id", Texts.shortId(object.ownerId()));
        values.put("parent-id", Texts.shortId(object.object().parentId()));
        return values;
    }

    static boolean isAvatar(Snapshot object) {
        return !object.extras().username().isEmpty()
                || object.object().typeName().equalsIgnoreCase("Avatar");
    }

    static String type(Snapshot object) {
        return Texts.words(object.object().typeName(), object.table() == null ? "" : schema(object.table()));
    }

    static String schema(Table table) {
        return Texts.words(table.schema().id(), table.schema().version().toString());
    }

    /** Gives an object's owner by the name of its avatar, where that is in view. */
    static Function<Snapshot, String> owners(Actor viewer) {
        Map<UUID, String> avatarNames = new HashMap<>();
        viewer.participant().objects().stream()
                .filter(Description::isAvatar)
                .forEach(avatar -> avatarNames.put(
                        avatar.ownerId(),
                        avatar.extras().username().isEmpty()
                                ? Texts.name(avatar)
                                : avatar.extras().username()));
        return object -> avatarNames.getOrDefault(object.ownerId(), Texts.shortId(object.ownerId()));
    }

    private static String unlessZero(double value) {
        return value == 0 ? "" : Texts.decimal(value, 3);
    }

    private static String facing(Quat turn) {
        if (turn.x() != 0 || turn.z() != 0) {
            return Stream.of(turn.x(), turn.y(), turn.z(), turn.w())
                    .map(part -> Texts.decimal(part, 3))
                    .collect(Collectors.joining(","));
        }
        return turn.y() == 0 ? "" : Texts.decimal(Math.toDegrees(2 * Math.atan2(turn.y(), turn.w())), 1);
    }

    /** A schema's property, or else a metadata component; dots lead into it. Missing if there is none. */
    static JsonNode valueAt(Snapshot object, String path) {
        JsonNode property = follow(object.state(), path);
        return property.isMissingNode() ? follow(object.view(), path) : property;
    }

    static JsonNode require(Snapshot object, String path) {
        JsonNode value = valueAt(object, path);
        if (value.isMissingNode()) {
            throw new BadInputException(
                    "'" + Texts.name(object) + "' has no '" + path + "'" + NearMiss.hint(path, names(object)));
        }
        return value;
    }

    static List<String> names(Snapshot object) {
        return Stream.of(object.state(), object.view())
                .flatMap(values -> values.properties().stream())
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
    }

    private static JsonNode follow(JsonNode root, String path) {
        return root.has(path)
                ? root.path(path)
                : root.at("/" + path.replace("~", "~0").replace("/", "~1").replace('.', '/'));
    }
}
