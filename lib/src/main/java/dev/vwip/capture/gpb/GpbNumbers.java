package dev.vwip.capture.gpb;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows a message's fields by number. The wire does not say what a field means, so the likeliest reading is taken. */
public final class GpbNumbers {
    /** No payload of a real program is longer, and a tree of fields takes a hundred times the bytes. */
    public static final int MAX_BYTES = 65_536;

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private GpbNumbers() {}

    /** Null if the bytes are not a message, or are past the limit. */
    public static @Nullable ObjectNode read(ByteBuffer message) {
        return message.remaining() > MAX_BYTES ? null : message(message, 0);
    }

    private static @Nullable ObjectNode message(ByteBuffer message, int depth) {
        List<GpbField> fields = depth < GpbField.MAX_DEPTH ? GpbField.split(message) : null;
        if (fields == null) {
            return null;
        }
        ObjectNode shown = JSON.objectNode();
        fields.forEach(field -> add(shown, field, depth));
        return shown;
    }

    /** A number that comes again makes a list. */
    static void add(ObjectNode message, GpbField field, int depth) {
        String key = Integer.toString(field.number());
        JsonNode value = value(field, depth);
        JsonNode earlier = message.putIfAbsent(key, value);
        if (earlier != null) {
            (earlier instanceof ArrayNode list ? list : message.putArray(key).add(earlier)).add(value);
        }
    }

    private static JsonNode value(GpbField field, int depth) {
        long bits = field.bits();
        float single = Float.intBitsToFloat((int) bits);
        double wide = Double.longBitsToDouble(bits);
        return switch (field.wireType()) {
            case GpbField.VARINT -> JSON.numberNode(bits);
            case GpbField.FIXED32 -> isEveryday(single) ? JSON.numberNode(single) : JSON.numberNode(bits);
            case GpbField.FIXED64 -> isEveryday(wide) ? JSON.numberNode(wide) : JSON.numberNode(bits);
            default -> content(field, depth);
        };
    }

    /** The bits of a whole number mostly make a float that is tiny, huge or not a number. */
    private static boolean isEveryday(double value) {
        return value == 0 || (Math.abs(value) > 1e-20 && Math.abs(value) < 1e20);
    }

    /** Text that is all printable; else a message; else text with line breaks and tabs; else bytes. */
    private static JsonNode content(GpbField field, int depth) {
        String text = field.wireType() == GpbField.LENGTH ? field.text() : null;
        if (text != null && text.chars().noneMatch(Character::isISOControl)) {
            return JSON.textNode(text);
        }
        ObjectNode inner = message(field.bytes(), depth + 1);
        if (inner != null) {
            return inner;
        }
        return text != null && text.chars().noneMatch(c -> Character.isISOControl(c) && !Character.isWhitespace(c))
                ? JSON.textNode(text)
                : JSON.objectNode().put("bytes", Base64.getEncoder().encodeToString(field.array()));
    }
}
