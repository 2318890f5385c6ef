package dev.vwip.metadata;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.io.BadInputException;
import java.util.Map;

/** Converts, compares and measures the values of components. Only a conversion of a user's type starts a mapper. */
final class JsonValues {
    private JsonValues() {}

    private static final class Lazy {
        static final ObjectMapper MAPPER = new ObjectMapper().disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
    }

    static JsonNode toJson(String name, Object value) {
        if (value instanceof JsonNode json) {
            return json;
        } else if (value instanceof String text) {
            return TextNode.valueOf(text);
        } else if (value instanceof Integer number) {
            return IntNode.valueOf(number);
        } else if (value instanceof Boolean truth) {
            return BooleanNode.valueOf(truth);
        }
        try {
            return Lazy.MAPPER.valueToTree(value);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "component '" + name + "': a " + value.getClass().getName() + " cannot be written as JSON", e);
        }
    }

    static <T> T fromJson(String name, JsonNode value, Class<T> type) {
        if (type.isInstance(value)) {
            return type.cast(value.deepCopy());
        }
        try {
            return Lazy.MAPPER.treeToValue(value, type);
        } catch (JsonProcessingException e) {
            throw new BadInputException(
                    "component '" + name + "' is not of type " + type.getSimpleName() + ": " + e.getOriginalMessage(),
                    e);
        }
    }

    /** Numbers are compared as written, because a value that crossed the wire has lost its Java type. */
    static boolean same(JsonNode a, JsonNode b) {
        return a.equals(
                (x, y) -> x.equals(y)
                                || (x.isNumber() && y.isNumber() && x.asText().equals(y.asText()))
                        ? 0
                        : 1,
                b);
    }

    /** The size of a string as JSON. */
    static int bytes(String text) {
        if (text.length() > Metadata.MAX_BYTES) {
            throw tooLarge();
        }
        if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw new BadInputException("metadata holds half of a surrogate pair, which is not text");
        }
        // Jackson may write a character beyond the basic plane as two escapes: 12 bytes, not 4.
        int pairs = text.length() - text.codePointCount(0, text.length());
        return JsonStringEncoder.getInstance().quoteAsUTF8(text).length + 8 * pairs + 2;
    }

    /** The size of a value as compact JSON, once it is known to be JSON within the limits. */
    static int checkedBytes(String name, JsonNode value) {
        return measure(name, value, 0);
    }

    private static int measure(String name, JsonNode value, int depth) {
        if (value.isContainerNode()) {
            return measureContainer(name, value, depth + 1);
        }
        if (value.isPojo() || value.isMissingNode() || (value.isNumber() && !Double.isFinite(value.doubleValue()))) {
            throw new BadInputException("component '" + name + "' holds a value that JSON lacks: " + value.asText());
        }
        return value.isTextual() || value.isBinary()
                ? bytes(value.asText())
                : value.asText().length();
    }

    private static int measureContainer(String name, JsonNode container, int depth) {
        if (depth > Metadata.MAX_DEPTH) {
            throw new BadInputException("component '" + name + "' is nested more than " + Metadata.MAX_DEPTH + " deep");
        }
        int bytes = container.isEmpty() ? 2 : 1;
        for (Map.Entry<String, JsonNode> property : container.properties()) {
            bytes = within(bytes + bytes(property.getKey()) + 1);
        }
        for (JsonNode child : container) {
            bytes = within(bytes + measure(name, child, depth) + 1);
        }
        return bytes;
    }

    private static int within(int bytes) {
        if (bytes > Metadata.MAX_BYTES) {
            throw tooLarge();
        }
        return bytes;
    }

    private static BadInputException tooLarge() {
        return new BadInputException("an object's metadata takes at most " + Metadata.MAX_BYTES + " bytes");
    }
}
