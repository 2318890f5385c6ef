package dev.vwip.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.Containers;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.ScalarCodes;
import dev.vwip.table.payload.SmallestThree;
import dev.vwip.table.payload.Spans;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;

/** A checked value as JSON. The nodes are those that parsing their text would give, so that they compare equal. */
public final class ToJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private ToJson() {}

    public static JsonNode value(FieldValues values, FieldLayout field) {
        return value(field, values.slots, field.slot, values.source(field));
    }

    /** A value in an array of its own. */
    public static JsonNode value(FieldLayout field, byte[] value) {
        return value(field, field.isFixed() ? field.codes(value) : new long[] {Spans.span(0, value.length)}, 0, value);
    }

    private static JsonNode value(FieldLayout field, long[] codes, int at, byte[] heap) {
        long code = codes[at];
        return switch (field.kind) {
            case BOOL -> NODES.booleanNode(code != 0);
            case INTEGER -> integer(field, ScalarCodes.integer(field, code));
            case COLOR -> NODES.textNode(color((int) code));
            case ENUM -> NODES.textNode(field.words().get((int) code));
            case FLOAT32, FLOAT64, RANGE -> number(field, code);
            case FLOATS, RANGES -> vector(field, codes, at);
            case ROTATION -> rotation(field, codes, at);
            case UUID -> NODES.textNode(uuid(codes, at).toString());
            case BYTES -> NODES.textNode(base64(heap, Spans.from(code), Spans.length(code)));
            case TEXT, URI -> NODES.textNode(new String(heap, Spans.from(code), Spans.length(code), UTF_8));
            case JSON -> JsonText.parse(heap, Spans.from(code), Spans.length(code));
            case LIST, MAP, STRUCT ->
                parts(field, Arrays.copyOfRange(heap, Spans.from(code), Spans.from(code) + Spans.length(code)));
        };
    }

    private static UUID uuid(long[] codes, int at) {
        return new UUID(codes[at], codes[at + 1]);
    }

    private static JsonNode integer(FieldLayout field, long value) {
        return field.type == Type.Plain.UINT64 && value < 0
                ? NODES.numberNode(new BigInteger(Long.toUnsignedString(value)))
                : whole(value);
    }

    static JsonNode whole(long value) {
        return value == (int) value ? NODES.numberNode((int) value) : NODES.numberNode(value);
    }

    private static String color(int rgba) {
        return "#" + HexFormat.of().toHexDigits(rgba).substring(0, (rgba & 0xff) == 0xff ? 6 : 8);
    }

    private static String base64(byte[] heap, int from, int length) {
        return Base64.getEncoder().encodeToString(Arrays.copyOfRange(heap, from, from + length));
    }

    private static JsonNode number(FieldLayout field, long code) {
        double value = ScalarCodes.number(field, code);
        if (field.isRange()) {
            return value == Math.rint(value) ? whole((long) value) : NODES.numberNode(value);
        }
        if (!Double.isFinite(value)) {
            return NODES.textNode(Double.toString(value));
        }
        return field.kind == Kind.FLOAT64 ? NODES.numberNode(value) : shortest((float) value);
    }

    /** The float 0.1 as 0.1, not as 0.10000000149011612. */
    private static JsonNode shortest(float value) {
        double decimal = Double.parseDouble(Float.toString(value));
        return NODES.numberNode((float) decimal == value ? decimal : (double) value);
    }

    private static JsonNode vector(FieldLayout field, long[] codes, int at) {
        ArrayNode components = NODES.arrayNode(field.lanes);
        for (int i = 0; i < field.lanes; i++) {
            components.add(number(field, codes[at + i]));
        }
        return components;
    }

    private static JsonNode rotation(FieldLayout field, long[] codes, int at) {
        float[] rotation = new float[4];
        SmallestThree.unpack(codes, at, field.limits[1], rotation);
        ArrayNode components = NODES.arrayNode(4);
        for (float component : rotation) {
            components.add(shortest(component));
        }
        return components;
    }

    private static JsonNode parts(FieldLayout field, byte[] value) {
        if (field.kind == Kind.STRUCT) {
            return StateJson.of(new FieldValues(field.struct()).read(value));
        }
        if (field.kind == Kind.LIST) {
            ArrayNode list = NODES.arrayNode();
            Containers.elements(field, value).forEach(element -> list.add(value(field.element(), element)));
            return list;
        }
        ObjectNode map = NODES.objectNode();
        Containers.entries(field, value)
                .forEach((key, element) -> map.set(new String(key, UTF_8), value(field.element(), element)));
        return map;
    }
}
