package dev.vwip.script;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is told about an object, and the values in it that a script can name. */
final class Description {
    private Description() {}

    /** Rows of a label and a value. What is at its default is left out. */
    static List<List<String>> of(Snapshot object, Actor viewer) {
        ObjectState state = object.object();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("id", state.id().toString()));
        rows.add(List.of("type", state.typeName()));
        rows.add(List.of("owner", owner(object, viewer)));
        rows.add(List.of("at", Texts.point(state.location())));
        rows.add(List.of("facing", facing(state.orientation())));
        rows.add(List.of("velocity", state.velocity().equals(Vec3.ZERO) ? "" : Texts.point(state.velocity())));
        rows.add(List.of("radius", unlessZero(state.radius())));
        rows.add(List.of("mass", unlessZero(state.mass())));
        rows.add(List.of("parent", state.parentId().equals(Ids.NIL) ? "" : viewer.nameOf(state.parentId())));
        rows.add(List.of("awareness", unlessZero(object.extras().awareness())));
        rows.add(List.of("content", object.extras().contentUrl()));
        rows.addAll(contents(object));
        return rows.stream().filter(row -> !row.get(1).isEmpty()).toList();
    }

    private static List<List<String>> contents(Snapshot object) {
        Table table = object.table();
        Payload payload = object.object().payload();
        List<List<String>> rows = new ArrayList<>();
        rows.add(
                table == null
                        ? List.of("payload", Texts.payload(payload))
                        : List.of("schema", schema(table) + ", " + Texts.count(payload.data().length, "byte")));
        object.state()
                .properties()
                .forEach(value ->
                        rows.add(List.of("  " + value.getKey(), value.getValue().toString())));
        rows.add(List.of(
                "metadata",
                object.metadata().isEmpty() ? "" : object.metadata().toJson().toString()));
        return rows;
    }

    static String schema(Table table) {
        return Texts.words(table.schema().id(), table.schema().version().toString());
    }

    static String owner(Snapshot object, Actor viewer) {
        if (viewer.participant().owns(object.id())) {
            return viewer.name();
        }
        return object.extras().username().isEmpty()
                ? Texts.shortId(object.ownerId())
                : object.extras().username();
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
