package dev.vwip.load.scenario;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.script.attributes.AttributeOptions;
import dev.vwip.table.Table;
import java.util.Map;

/** The properties that a persona gives to one participant's avatar. */
final class AvatarValues {
    private final Table schema;
    private final Map<String, String> variables;

    private AvatarValues(Table schema, Map<String, String> variables) {
        this.schema = schema;
        this.variables = variables;
    }

    /** Throws {@link BadInputException} unless they make a whole state of the schema. */
    static ObjectNode of(Table schema, Map<String, JsonNode> written, Map<String, String> variables) {
        AvatarValues reader = new AvatarValues(schema, variables);
        ObjectNode values = JsonNodeFactory.instance.objectNode();
        written.forEach((property, value) -> values.set(
                property,
                value.isTextual()
                        ? schema.parseValue(property, Variables.fill(value.asText(), variables))
                        : reader.typed(property, value)));
        return values;
    }

    private JsonNode typed(String path, JsonNode written) {
        if (written.isObject()) {
            ObjectNode parts = JsonNodeFactory.instance.objectNode();
            written.forEachEntry((key, part) -> parts.set(key, typed(path + "." + key, part)));
            return parts;
        } else if (written.isArray()) {
            ArrayNode items = JsonNodeFactory.instance.arrayNode();
            written.forEach(item -> items.add(typed(path + "." + items.size(), item)));
            return items;
        }
        String text = Variables.fill(written.asText(), variables);
        try {
            return schema.parseValue(path, text);
        } catch (BadInputException noSuchPath) {
            // A part of a vector or of a json value has no type of its own. A wrong value is refused with the whole
            // state.
            return AttributeOptions.json(text);
        }
    }
}
