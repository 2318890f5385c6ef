package dev.vwip.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import dev.vwip.io.BadInputException;
import dev.vwip.table.payload.BitWriter;
import dev.vwip.table.payload.Containers;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.ScalarCodes;
import dev.vwip.table.payload.SmallestThree;
import dev.vwip.table.payload.ValueChecker;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import java.util.regex.Pattern;

/** A JSON value as a field's codes or bytes. Nothing is coerced: "1" is not a number, and 1.5 is not an integer. */
public final class FromJson {
    static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
    private static final Pattern COLOR = Pattern.compile("#\\p{XDigit}{6}(\\p{XDigit}{2})?");
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private FromJson() {}

    /** A checked value, in an array of its own. */
    public static byte[] value(FieldLayout field, JsonNode value) {
        if (!field.isFixed()) {
            return bytes(field, value);
        }
        long[] codes = new long[field.lanes];
        codes(field, value, codes, 0);
        return field.value(codes);
    }

    private static void codes(FieldLayout field, JsonNode value, long[] codes, int at) {
        switch (field.kind) {
            case BOOL -> codes[at] = bool(value);
            case INTEGER -> codes[at] = ScalarCodes.integerCode(field, whole(value));
            case COLOR -> codes[at] = color(value);
            case ENUM -> codes[at] = ScalarCodes.wordCode(field, text(value, "one of the enum's words"));
            case FLOATS, RANGES, ROTATION -> components(field, value, codes, at);
            case UUID -> uuid(value, codes, at);
            default -> codes[at] = ScalarCodes.numberCode(field, number(value));
        }
    }

    /** The bytes of a variable value.  */
    private static byte[] bytes(FieldLayout field, JsonNode value) {
        if (field.kind == Kind.STRUCT) {
            return JsonUpdate.merge(new FieldValues(field.struct()), value);
        } else if (field.hasParts()) {
            return field.kind == Kind.LIST ? list(field, value) : map(field, value);
        }
        byte[] bytes = switch (field.kind) {
            case BYTES -> base64(value);
            case JSON -> json(value);
            default -> ScalarCodes.requireWellFormed(text(value, "text")).getBytes(UTF_8);
        };
        FieldValues.requireSize(bytes.length);
        ValueChecker.checkPlain(field, bytes, 0, bytes.length);
        return bytes;
    }

    private static long bool(JsonNode value) {
        if (!value.isBoolean()) {
            throw JsonText.expected("true or false", value);
        }
        return value.booleanValue() ? 1 : 0;
    }

    /** 3.0 and 1e3 are whole, but a double from 2^53 on may already have lost digits. */
    private static BigInteger whole(JsonNode value) {
        if (value.isIntegralNumber()) {
            return value.bigIntegerValue();
        }
        // JavaScript has no other way to write a number that a double cannot hold.
        if (value.isTextual() && value.textValue().matches("-?[1-9]\\d{15,19}")) {
            return new BigInteger(value.textValue());
        }
        double number = value.doubleValue();
        if (!value.isNumber() || number != Math.rint(number) || Math.abs(number) >= 0x1p53) {
            throw JsonText.expected("a whole number", value);
        }
        return BigDecimal.valueOf(number).toBigInteger();
    }

    private static double number(JsonNode value) {
        if (value.isTextual() && NOT_FINITE.contains(value.textValue())) {
            return Double.parseDouble(value.textValue());
        }
        if (!value.isNumber()) {
            throw JsonText.expected("a number", value);
        }
        if (!Double.isFinite(value.doubleValue())) {
            throw new BadInputException(
                    "the number is too large or undefined; write \"Infinity\" or \"NaN\" if you mean it");
        }
        return value.doubleValue();
    }

    private static void components(FieldLayout field, JsonNode value, long[] codes, int at) {
        int size = field.lanes;
        if (!value.isArray() || value.size() != size) {
            throw JsonText.expected("a list of " + size + " numbers", value);
        }
        float[] rotation = new float[size];
        for (int i = 0; i < size; i++) {
            if (field.kind == Kind.ROTATION) {
                rotation[i] = ScalarCodes.narrow(number(value.get(i)));
            } else {
                codes[at + i] = ScalarCodes.numberCode(field, number(value.get(i)));
            }
        }
        if (field.kind == Kind.ROTATION) {
            SmallestThree.pack(rotation, field.limits[1], codes, at);
        }
    }

    private static long color(JsonNode value) {
        String text = matching(value, COLOR, "a colour such as \"#ff8800\" or \"#ff880080\"");
        return HexFormat.fromHexDigitsToLong(text + "ff", 1, 9);
    }

    private static void uuid(JsonNode value, long[] codes, int at) {
        UUID id = UUID.fromString(matching(value, UUID_TEXT, "a UUID of 8-4-4-4-12 hex digits"));
        codes[at] = id.getMostSignificantBits();
        codes[at + 1] = id.getLeastSignificantBits();
    }

    private static String matching(JsonNode value, Pattern pattern, String what) {
        if (!pattern.matcher(text(value, what)).matches()) {
            throw JsonText.expected(what, value);
        }
        return value.textValue();
    }

    private static String text(JsonNode value, String what) {
        if (!value.isTextual()) {
            throw JsonText.expected(what, value);
        }
        return value.textValue();
    }

    private static byte[] base64(JsonNode value) {
        try {
            return value instanceof BinaryNode binary
                    ? binary.binaryValue()
                    : Base64.getDecoder().decode(text(value, "base64 text"));
        } catch (IllegalArgumentException e) {
            throw JsonText.expected("base64 text", value);
        }
    }

    private static byte[] json(JsonNode value) {
        JsonText.check(value, 0);
        return value.toString().getBytes(UTF_8);
    }

    private static byte[] list(FieldLayout list, JsonNode value) {
        if (!value.isArray()) {
            throw JsonText.expected("a list", value);
        }
        BitWriter out = new BitWriter();
        out.varint(list.checkLength(value.size()));
        for (int i = 0; i < value.size(); i++) {
            try {
                list.element().writeValue(value(list.element(), value.get(i)), out);
            } catch (BadInputException e) {
                throw Containers.blame(i, e);
            }
            FieldValues.requireSize(out.size());
        }
        return out.toBytes();
    }

    private static byte[] map(FieldLayout map, JsonNode value) {
        if (!value.isObject()) {
            throw JsonText.expected("a JSON object of values by key", value);
        }
        SortedMap<byte[], byte[]> entries = Containers.noEntries();
        int size = 0;
        for (Map.Entry<String, JsonNode> entry : value.properties()) {
            byte[] key = ScalarCodes.requireWellFormed(entry.getKey()).getBytes(UTF_8);
            try {
                if (!entry.getValue().isNull()) {
                    byte[] element = value(map.element(), entry.getValue());
                    entries.put(key, element);
                    size += key.length + element.length;
                }
            } catch (BadInputException e) {
                throw Containers.blame(key, e);
            }
            FieldValues.requireSize(size);
        }
        return Containers.map(map, entries);
    }
}
