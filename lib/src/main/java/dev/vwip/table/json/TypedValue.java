package dev.vwip.table.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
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

    /** The value for the first of some namesakes that accepts it, or else the failure of the last. */
    public static JsonNode parseAsAny(List<FieldLayout> fields, String typed, FieldValues scratch) {
        for (int i = 0; ; i++) {
            try {
                return checked(fields.get(i), typed, scratch);
            } catch (BadInputException e) {
                if (i == fields.size() - 1) {
                    throw e;
                }
            }
        }
    }

    private static JsonNode checked(FieldLayout field, String typed, FieldValues scratch) {
        JsonNode value;
        try {
            value = parse(field, typed);
        } catch (BadInputException e) {
            throw field.blame(e);
        }
        FromJson.set(scratch, field, value);
        return value;
    }

    private static JsonNode parse(FieldLayout field, String typed) {
        String word = typed.strip();
        return switch (field.kind) {
            case TEXT -> NODES.textNode(typed);
            case BOOL -> bool(word);
            case INTEGER, FLOAT32, FLOAT64, RANGE -> number(word);
            case COLOR -> NODES.textNode(word.startsWith("#") ? word : "#" + word);
            case ENUM, UUID, BYTES, URI -> NODES.textNode(word);
            case JSON -> JsonText.parse(word);
            case FLOATS, RANGES, ROTATION, LIST -> word.startsWith("[") ? JsonText.parse(word) : commaList(field, word);
        };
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
        for (String part : text.split(",", -1)) {
            list.add(field.kind == Kind.LIST ? parse(field.element(), part.strip()) : number(part.strip()));
        }
        return list;
    }
}
