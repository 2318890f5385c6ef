package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.vwip.io.BadInputException;
import dev.vwip.io.Excerpt;
import java.math.BigDecimal;

/** JSON text, for typed values and for properties of the type json. */
final class Json {
    /** How deeply the value of a json property may nest. */
    static final int MAX_DEPTH = 64;

    private Json() {}

    /** Loaded only when there is text to parse. */
    private static final class Parser {
        static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(2 * MAX_DEPTH)
                                .maxNameLength(Table.MAX_PAYLOAD_BYTES)
                                .build())
                        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
    }

    static JsonNode parse(String text) {
        try {
            JsonNode value = Parser.MAPPER.readTree(text);
            if (value.isMissingNode()) {
                throw new BadInputException("expected JSON, but there is nothing");
            }
            return value;
        } catch (JacksonException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new BadInputException("malformed JSON" + place + ": " + reason(e), e);
        }
    }

    /** Jackson's message, without its advice to programmers. */
    private static String reason(JacksonException e) {
        String message = String.valueOf(e.getOriginalMessage());
        return message.startsWith("Trailing token")
                ? "there is more after the first value"
                : message.replaceFirst(
                        "(?s)(: enable `| \\((start marker|for \\w+ starting|not recognized)|, from `).*", "");
    }

    static JsonNode parse(byte[] utf8, int from, int length) {
        return parse(new String(utf8, from, length, UTF_8));
    }

    static void check(byte[] utf8, int from, int length) {
        JsonNode value = parse(utf8, from, length);
        if (value.isNull()) {
            throw new BadInputException("a json value cannot be null");
        }
        check(value, 0);
    }

    static void check(JsonNode value, int depth) {
        if (value.isContainerNode() && depth >= MAX_DEPTH) {
            throw new BadInputException("a json value may nest " + MAX_DEPTH + " deep at most");
        }
        if (value.isFloatingPointNumber() && !Double.isFinite(value.doubleValue())) {
            throw new BadInputException("a number in a json value is too large, or not a number");
        }
        if (value.isTextual()) {
            Scalars.requireWellFormed(value.textValue());
        }
        value.fieldNames().forEachRemaining(Scalars::requireWellFormed);
        value.forEach(child -> check(child, depth + 1));
    }

    /** A number as a person would write it. */
    static String plain(double number) {
        boolean ordinary = Math.abs(number) < 1e15 && Math.abs(number) > 1e-6;
        return ordinary ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString() : Double.toString(number);
    }

    static String shorten(String text) {
        return Excerpt.ifLongerThan(80, text);
    }

    static BadInputException expected(String what, JsonNode found) {
        String shown =
                found.isObject() ? "an object" : found.isArray() ? "a list of " + found.size() : found.toString();
        return new BadInputException("expected " + what + ", not " + shorten(shown));
    }
}
