package dev.vwip.table.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;

/** JSON text, for typed values and for properties of the type json. */
public final class JsonText {
    /** How deeply the value of a json property may nest. */
    static final int MAX_DEPTH = 64;

    private JsonText() {}

    /** Loaded only when there is text to parse. */
    private static final class Parser {
        static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(2 * MAX_DEPTH)
                                .maxNameLength(Table.MAX_PAYLOAD_BYTES)
                                .build())
                        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                        .build())
                .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                .build();
    }

    public static JsonNode parse(String text) {
        try (JsonParser in = Parser.MAPPER.createParser(text)) {
            return parse(in, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Jackson's own messages give advice to programmers, so each kind of failure gets one of ours. */
    private static JsonNode parse(JsonParser in, String text) throws IOException {
        try {
            JsonNode value = Parser.MAPPER.readTree(in);
            if (value == null) {
                throw new BadInputException("expected JSON, but there is nothing");
            }
            if (in.nextToken() != null) {
                throw malformed(in.currentTokenLocation(), "there is more after the first value");
            }
            return value;
        } catch (MismatchedInputException e) {
            throw malformed(in.currentTokenLocation(), "the key '" + shorten(in.currentName()) + "' is repeated");
        } catch (StreamConstraintsException e) {
            throw malformed(in.currentLocation(), "it nests too deeply, or a key or a number is too long");
        } catch (JsonEOFException e) {
            throw malformed(in.currentLocation(), "it ends too soon");
        } catch (JsonParseException e) {
            int at = (int) Math.min(text.length(), e.getLocation().getCharOffset());
            String near = text.substring(Math.max(0, at - 20), Math.min(text.length(), at + 10));
            throw malformed(e.getLocation(), "unexpected text or end near '" + near.strip() + "'");
        }
    }

    private static BadInputException malformed(JsonLocation at, String why) {
        return new BadInputException(
                "malformed JSON at line " + at.getLineNr() + ", column " + at.getColumnNr() + ": " + why);
    }

    public static JsonNode parse(byte[] utf8, int from, int length) {
        return parse(new String(utf8, from, length, UTF_8));
    }

    public static void check(byte[] utf8, int from, int length) {
        JsonNode value = parse(utf8, from, length);
        if (value.isNull()) {
            throw new BadInputException("a json value cannot be null");
        }
        check(value, 0);
    }

    public static void check(JsonNode value, int depth) {
        if (value.isContainerNode() && depth >= MAX_DEPTH) {
            throw new BadInputException("a json value may nest " + MAX_DEPTH + " deep at most");
        }
        if (value.isFloatingPointNumber() && !Double.isFinite(value.doubleValue())) {
            throw new BadInputException("a number in a json value is too large, or not a number");
        }
        if (value.isTextual()) {
            ScalarCodes.requireWellFormed(value.textValue());
        }
        value.fieldNames().forEachRemaining(ScalarCodes::requireWellFormed);
        value.forEach(child -> check(child, depth + 1));
    }

    /** A number as a person would write it. */
    static String plain(double number) {
        boolean ordinary = Math.abs(number) < 1e15 && Math.abs(number) > 1e-6;
        return ordinary ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString() : Double.toString(number);
    }

    public static String shorten(String text) {
        return Excerpt.ifLongerThan(80, text);
    }

    public static BadInputException expected(String what, JsonNode found) {
        String shown =
                found.isObject() ? "an object" : found.isArray() ? "a list of " + found.size() : found.toString();
        return new BadInputException("expected " + what + ", not " + shorten(shown));
    }
}
