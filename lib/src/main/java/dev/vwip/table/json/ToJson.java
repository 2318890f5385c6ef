package dev.vwip.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.Blobs;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.ScalarCodes;
import dev.vwip.table.payload.SmallestThree;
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
            case BYTES -> NODES.textNode(base64(heap, Blobs.from(code), Blobs.length(code)));
            case TEXT, URI -> NODES.textNode(new String(heap, Blobs.from(code), Blobs.length(code), UTF_8));
            case JSON -> JsonText.parse(heap, Blobs.from(code), Blobs.length(code));
            case LIST -> list(field.element(), heap, code);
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
        if (field.kind == Kind.RANGE || field.kind == Kind.RANGES) {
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

    private static JsonNode list(FieldLayout element, byte[] heap, long span) {
        BitReader in = new BitReader(heap, Blobs.from(span), Blobs.length(span));
        ArrayNode list = NODES.arrayNode();
        long[] codes = new long[4];
        for (int left = in.varint(); left > 0; left--) {
            if (element.isFixed()) {
                element.read(in, codes, 0);
            } else {
                int length = in.varint();
                codes[0] = Blobs.span(in.skip(length), length);
            }
            list.add(value(element, codes, 0, heap));
        }
        return list;
    }
}
