package dev.vwip.script.attributes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.script.render.ObjectText;
import dev.vwip.table.Table;
import dev.vwip.world.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The values in an object that a script can name, such as {@code health.points}. */
public final class ValuePaths {
    private ValuePaths() {}

    /** A schema's property, or else a metadata component; dots lead into it. Missing if there is none. */
    static JsonNode valueAt(Snapshot object, String path) {
        JsonNode property = typedValueAt(object, path).orElseGet(() -> follow(object.state(), path));
        return property.isMissingNode() ? follow(object.view(), path) : property;
    }

    /** Empty where the schema has no such path, as for a vector's component or a part of a json value. */
    static Optional<JsonNode> typedValueAt(Snapshot object, String path) {
        try {
            return Optional.ofNullable(object.table()).map(table -> table.valueAt(object.state(), path));
        } catch (BadInputException e) {
            return Optional.empty();
        }
    }

    /** Whether the path leads into a list or a struct, and there names a part that the schema does not allow. */
    static boolean isImpossible(Snapshot object, String path) {
        Table table = object.table();
        if (table == null || typedValueAt(object, path).isPresent()) {
            return false;
        }
        for (int dot = path.lastIndexOf('.'); dot > 0; dot = path.lastIndexOf('.', dot - 1)) {
            String parent = path.substring(0, dot);
            if (typedValueAt(object, parent).isPresent()) {
                return firstParts(table)
                        .anyMatch(part ->
                                typedValueAt(object, parent + "." + part).isPresent());
            }
        }
        return false;
    }

    /** The property that a path's first step is like, if that step is neither a property nor a metadata component. */
    static Optional<String> probablyMeant(Snapshot object, String path) {
        Table table = object.table();
        String first = path.split("\\.", 2)[0];
        if (table == null
                || typedValueAt(object, first).isPresent()
                || object.view().has(first)) {
            return Optional.empty();
        }
        return NearMiss.closest(
                first,
                table.schema().root().allProperties().stream()
                        .map(property -> property.name())
                        .toList());
    }

    /** Each list and struct takes one of these steps, and a vector or a json value takes none. */
    private static Stream<String> firstParts(Table table) {
        return Stream.concat(
                Stream.of("0"),
                table.schema().structs().stream()
                        .map(struct -> struct.root().allProperties().get(0).name()));
    }

    public static JsonNode require(Snapshot object, String path) {
        JsonNode value = valueAt(object, path);
        if (value.isMissingNode()) {
            throw new BadInputException("'" + ObjectText.name(object) + "' has no '" + path + "'" + hint(object, path));
        }
        return value;
    }

    /** Offers what is like the path's last step, among the values beside it. */
    static String hint(Snapshot object, String path) {
        String parent = path.substring(0, path.lastIndexOf('.') + 1);
        return parent.isEmpty()
                ? NearMiss.hint(path, names(object))
                : NearMiss.hint(
                        path,
                        valueAt(object, parent.substring(0, parent.length() - 1))
                                .propertyStream()
                                .map(value -> parent + value.getKey())
                                .toList());
    }

    public static List<String> names(Snapshot object) {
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
