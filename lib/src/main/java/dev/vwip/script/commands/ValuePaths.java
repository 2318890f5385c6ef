package dev.vwip.script.commands;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.script.render.ObjectText;
import dev.vwip.world.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The values in an object that a script can name, such as {@code health.points}. */
final class ValuePaths {
    private ValuePaths() {}

    /** A schema's property, or else a metadata component; dots lead into it. Missing if there is none. */
    static JsonNode valueAt(Snapshot object, String path) {
        JsonNode property = follow(object.state(), path);
        return property.isMissingNode() ? follow(object.view(), path) : property;
    }

    static JsonNode require(Snapshot object, String path) {
        JsonNode value = valueAt(object, path);
        if (value.isMissingNode()) {
            throw new BadInputException(
                    "'" + ObjectText.name(object) + "' has no '" + path + "'" + NearMiss.hint(path, names(object)));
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
