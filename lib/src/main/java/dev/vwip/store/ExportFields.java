package dev.vwip.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;

/** The keys of one JSON object in an export, each read once. Every method throws {@link BadInputException}. */
final class ExportFields {
    private final ObjectNode left;

    ExportFields(JsonNode json) {
        if (!(json instanceof ObjectNode object)) {
            throw new BadInputException("expected a JSON object");
        }
        left = object;
    }

    /** Whether a key has a value. A null counts as none. */
    boolean has(String key) {
        if (left.path(key).isNull()) {
            left.remove(key);
        }
        return left.has(key);
    }

    /** The key's value as {@code reader} gives it, or {@code absent} if there is none. */
    <T> T optional(String key, Function<String, T> reader, T absent) {
        return has(key) ? reader.apply(key) : absent;
    }

    JsonNode object(String key) {
        return take(key, JsonNode::isObject, "a JSON object");
    }

    String text(String key) {
        return take(key, JsonNode::isTextual, "a string").textValue();
    }

    UUID id(String key) {
        return Ids.parse(text(key)).orElseThrow(() -> wrong(key, "a UUID"));
    }

    long integer(String key) {
        return take(key, value -> value.isIntegralNumber() && value.canConvertToLong(), "a whole number")
                .longValue();
    }

    int octet(String key) {
        return take(key, value -> value.isInt() && value.intValue() >> 8 == 0, "a whole number from 0 to 255")
                .intValue();
    }

    float number(String key) {
        return take(key, ExportFields::isFloat, "a finite number").floatValue();
    }

    float size(String key) {
        return take(key, value -> isFloat(value) && value.floatValue() >= 0, "a finite number that is not negative")
                .floatValue();
    }

    Vec3 vector(String key) {
        JsonNode v = numbers(key, 3);
        return new Vec3(v.get(0).floatValue(), v.get(1).floatValue(), v.get(2).floatValue());
    }

    Quat quaternion(String key) {
        JsonNode q = numbers(key, 4);
        return new Quat(
                q.get(0).floatValue(),
                q.get(1).floatValue(),
                q.get(2).floatValue(),
                q.get(3).floatValue());
    }

    byte[] hex(String key) {
        String digits = text(key);
        if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw wrong(key, "pairs of hexadecimal digits");
        }
        return HexFormat.of().parseHex(digits);
    }

    Instant time(String key) {
        try {
            return Instant.parse(text(key));
        } catch (DateTimeParseException e) {
            throw wrong(key, "a time such as 2030-01-31T12:00:00Z");
        }
    }

    /** Every key has been read. */
    void end() {
        if (!left.isEmpty()) {
            throw new BadInputException(
                    "unknown key " + Excerpt.quoted(left.fieldNames().next()));
        }
    }

    private JsonNode numbers(String key, int count) {
        return take(
                key,
                value -> value.isArray()
                        && value.size() == count
                        && value.valueStream().allMatch(ExportFields::isFloat),
                count + " finite numbers");
    }

    private static boolean isFloat(JsonNode value) {
        return value.isNumber() && Float.isFinite(value.floatValue());
    }

    private JsonNode take(String key, Predicate<JsonNode> fits, String expected) {
        JsonNode value = left.remove(key);
        if (value == null) {
            throw new BadInputException("'" + key + "' is missing");
        }
        if (!fits.test(value)) {
            throw wrong(key, expected);
        }
        return value;
    }

    private static BadInputException wrong(String key, String expected) {
        return new BadInputException("'" + key + "' must be " + expected);
    }
}
