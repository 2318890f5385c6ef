package dev.vwip.load.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import dev.vwip.load.Group;
import dev.vwip.load.Persona;
import dev.vwip.table.Table;
import dev.vwip.yaml.YamlValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the keys that say who a group's participants are. */
final class PersonaReader {
    /** An alias can make a small file into an endless value. */
    private static final int MAX_PARTS = 100_000;

    private static final int MAX_DEPTH = 50;

    private final Path folder;
    private final ScenarioValues values;
    private final Map<Path, List<Map<String, String>>> data = new HashMap<>();
    private final Map<Path, Table> schemas = new HashMap<>();
    private int parts;

    PersonaReader(Path folder, ScenarioValues values) {
        this.folder = folder;
        this.values = values;
    }

    Persona read(YamlValue item, Map<String, YamlValue> keys) {
        YamlValue schema = keys.get("schema");
        YamlValue rows = keys.get("data");
        YamlValue set = keys.get("set");
        Map<String, JsonNode> written = new LinkedHashMap<>();
        if (set != null) {
            set.entries("set").forEach((property, value) -> written.put(property, tree(value, 0)));
        }
        return keys.getOrDefault("set", item)
                .check(() -> new Persona(
                        schema == null
                                ? null
                                : schemas.computeIfAbsent(
                                        path(schema), file -> ScenarioValues.load(schema, file, Table::load)),
                        written,
                        values.variables(),
                        rows == null
                                ? List.of()
                                : data.computeIfAbsent(
                                        path(rows), file -> ScenarioValues.load(rows, file, PersonaReader::rows)),
                        text(keys.get("as")),
                        text(keys.get("secret")),
                        text(keys.get("avatar"))));
    }

    private Path path(YamlValue value) {
        return values.as(value, folder::resolve).normalize();
    }

    private String text(@Nullable YamlValue value) {
        return value == null ? "" : values.mention(value.text());
    }

    private static List<Map<String, String>> rows(Path file) throws IOException {
        try (InputStream in = InputFile.open(file)) {
            return CsvRows.read(file.toString(), in);
        }
    }

    private JsonNode tree(YamlValue value, int depth) {
        if (++parts > MAX_PARTS || depth > MAX_DEPTH) {
            throw value.blame("a scenario sets at most 100,000 values, nested at most 50 deep");
        } else if (value.isList()) {
            ArrayNode items = JsonNodeFactory.instance.arrayNode();
            value.list("a value", MAX_PARTS).forEach(item -> items.add(tree(item, depth + 1)));
            return items;
        } else if (value.isMapping()) {
            ObjectNode fields = JsonNodeFactory.instance.objectNode();
            value.entries("a value").forEach((key, field) -> fields.set(key, tree(field, depth + 1)));
            return fields;
        }
        return TextNode.valueOf(values.mention(value.textOrEmpty()));
    }

    /** Tries the persona with each row, so that a bad one is found before anything is sent. */
    void check(Group group, YamlValue item, Map<String, YamlValue> keys) {
        int rows = group.persona().rows().size();
        for (int row = 0; row < Math.max(1, rows); row++) {
            GroupMember member = new GroupMember(group, 0, 0, row);
            String where =
                    rows == 0 ? "" : " (with row " + (row + 1) + " of the values in " + text(keys.get("data")) + ")";
            attempt(keys.getOrDefault("as", item), where, member::identifier);
            attempt(keys.getOrDefault("secret", item), where, member::secret);
            attempt(keys.getOrDefault("avatar", item), where, member::name);
            attempt(keys.getOrDefault("set", keys.getOrDefault("schema", item)), where, member::values);
        }
    }

    private static void attempt(YamlValue value, String where, Supplier<?> reading) {
        try {
            var unused = reading.get();
        } catch (IllegalArgumentException | BadInputException e) {
            throw value.blame(e.getMessage() + where);
        }
    }
}
