package dev.vwip.table.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.Layout;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads a value as a person types it after {@code name=}. What fits no form stays text, for the type to refuse. */
public final class TypedValue {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,40}");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");

    private TypedValue() {}

    /** The value for the first field at a path that accepts it, or else the failure of the last. */
    public static JsonNode parse(Layout layout, String path, String typed) {
        if (path.equals(ArmChooser.HINT) || path.endsWith("." + ArmChooser.HINT)) {
            return JsonText.parse(typed.strip().startsWith("[") ? typed : "[" + typed + "]");
        }
        List<FieldLayout> fields = PropertyPath.targets(layout, path).stream()
                .map(PropertyPath.Target::field)
                .toList();
        if (typed.strip().equals("null") && !isRequiredString(fields.get(fields.size() - 1))) {
            return NODES.nullNode();
        }
        for (int i = 0; ; i++) {
            try {
                JsonNode value = parse(fields.get(i), typed);
                FromJson.value(fields.get(i), value);
                return value;
            } catch (BadInputException e) {
                if (i == fields.size() - 1) {
                    throw new BadInputException("property '" + JsonText.shorten(path) + "': " + e.getMessage(), e);
                }
            }
        }
    }

    private static boolean isRequiredString(FieldLayout field) {
        return field.kind == Kind.TEXT && !field.isElement() && field.index < field.owner.root.fields().length;
    }

    static JsonNode parse(FieldLayout field, String typed) {
        String word = typed.strip();
        return switch (field.kind) {
            case TEXT -> NODES.textNode(typed);
            case BOOL -> bool(word);
            case INTEGER, FLOAT32, FLOAT64, RANGE -> number(word);
            case COLOR -> NODES.textNode(word.startsWith("#") ? word : "#" + word);
            case ENUM, UUID, BYTES, URI -> NODES.textNode(word);
            case JSON -> JsonText.parse(word);
            case MAP, STRUCT -> word.isEmpty() ? NODES.objectNode() : object(word);
            case FLOATS, RANGES, ROTATION, LIST -> word.startsWith("[") ? JsonText.parse(word) : commaList(field, word);
        };
    }

    private static JsonNode object(String word) {
        if (!word.startsWith("{")) {
            throw new BadInputException(
                    "write a struct or a map as JSON, such as {\"key\":1}, or set one part of it by its path");
        }
        return JsonText.parse(word);
    }

    private static JsonNode bool(String word) {
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> NODES.booleanNode(true);
            case "false", "no", "off", "0" -> NODES.booleanNode(false);
            default -> NODES.textNode(word);
        };
    }

    private static JsonNode number(String word) {
        if (WHOLE.matcher(word).matches()) {
            BigInteger whole = new BigInteger(word);
            return whole.bitLength() < Long.SIZE ? ToJson.whole(whole.longValue()) : NODES.numberNode(whole);
        }
        return DECIMAL.matcher(word).matches() ? NODES.numberNode(Double.parseDouble(word)) : NODES.textNode(word);
    }

    private static JsonNode commaList(FieldLayout field, String text) {
        ArrayNode list = NODES.arrayNode();
        if (text.isEmpty()) {
            return list;
        }
        if (field.kind == Kind.LIST
                && (field.element().type instanceof Type.Vector || field.element().type instanceof Type.Quat)) {
            throw new BadInputException("write a list of vectors as JSON, such as [[1,2,3],[4,5,6]]");
        }
        if (field.kind == Kind.LIST && field.element().kind == Kind.STRUCT) {
            throw new BadInputException(
                    "write a list of structs as JSON, such as [{\"name\":1}], or set one part of it by its path");
        }
        for (String part : text.split(",", -1)) {
            list.add(field.kind == Kind.LIST ? parse(field.element(), part.strip()) : number(part.strip()));
        }
        return list;
    }
}
