package dev.vwip.capture.encode;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.capture.Endpoint;
import dev.vwip.capture.ip.Endpoints;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Supplier;

/** A value in a line that somebody may have typed, with the keys that lead to it. What is left out reads as zero. */
public record LineValue(JsonNode node, String path) {
    private static final List<String> TYPE_NAMES =
            Arrays.stream(MessageType.values()).map(Enum::name).toList();

    boolean given() {
        return !node.isMissingNode() && !node.isNull();
    }

    LineValue key(String key) {
        return new LineValue(node.path(key), path.isEmpty() ? key : path + "." + key);
    }

    /** Requires an object with no other keys than these. */
    LineValue object(Collection<String> known) {
        if (given() && !node.isObject()) {
            throw expected("an object");
        }
        node.fieldNames().forEachRemaining(key -> {
            if (!known.contains(key)) {
                String hint = NearMiss.hint(key, known);
                String choice =
                        known.isEmpty() ? "; there are none here" : "; those here are " + String.join(", ", known);
                throw key(shortened(key)).wrong("no such key" + (hint.isEmpty() ? choice : hint));
            }
        });
        return this;
    }

    List<LineValue> elements() {
        if (given() && !node.isArray()) {
            throw expected("a list");
        }
        List<LineValue> elements = new ArrayList<>();
        node.forEach(element -> elements.add(new LineValue(element, path + "[" + elements.size() + "]")));
        return elements;
    }

    long unsigned(int bits) {
        if (!given()) {
            return 0;
        }
        boolean whole =
                node.isIntegralNumber() || (node.canConvertToExactIntegral() && Math.abs(node.doubleValue()) < 1e15);
        BigInteger value = whole ? node.bigIntegerValue() : BigInteger.ONE.negate();
        if (value.signum() < 0 || value.bitLength() > bits) {
            throw expected("a whole number from 0 to " + Long.toUnsignedString(-1L >>> (64 - bits)));
        }
        return value.longValue();
    }

    int u32() {
        return (int) unsigned(32);
    }

    float decimal() {
        if (node.isTextual() && node.textValue().matches("NaN|-?Infinity")) {
            return Float.parseFloat(node.textValue());
        }
        // Going back to the digits avoids rounding twice.
        float value = Float.parseFloat(NumberOutput.toString(node.doubleValue(), true));
        if (given() && !(node.isNumber() && Float.isFinite(value))) {
            throw expected("a number that fits a 32-bit float");
        }
        return value;
    }

    String text() {
        if (given() && !node.isTextual()) {
            throw expected("a string");
        }
        String text = given() ? node.textValue() : "";
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw wrong("the text holds half of a surrogate pair");
        }
        return text;
    }

    byte[] base64() {
        try {
            return Base64.getDecoder().decode(text());
        } catch (IllegalArgumentException e) {
            throw expected("base64");
        }
    }

    UUID uuid() {
        return given()
                ? Ids.parse(text()).orElseThrow(() -> expected("an id such as 01234567-89ab-cdef-0123-456789abcdef"))
                : Ids.NIL;
    }

    Endpoint endpoint() {
        Endpoint endpoint = Endpoints.parse(text());
        if (endpoint == null) {
            throw expected("an address and port such as 127.0.0.1:1253 or [::1]:1253");
        }
        return endpoint;
    }

    long epochNanos() {
        try {
            long nanos = node.isNumber()
                    ? BigDecimal.valueOf(node.doubleValue())
                            .movePointRight(9)
                            .toBigInteger()
                            .longValueExact()
                    : Duration.between(
                                    Instant.EPOCH,
                                    OffsetDateTime.parse(text().replace(' ', 'T'))
                                            .toInstant())
                            .toNanos();
            if (nanos >= 0) {
                return nanos;
            }
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw expected("a time with its zone, such as 2026-01-31T12:00:00.5Z, or seconds since 1970");
        }
        throw expected("a time from 1970 on");
    }

    MessageType type() {
        String name = text().toUpperCase(Locale.ROOT);
        if (!TYPE_NAMES.contains(name)) {
            throw wrong(
                    given()
                            ? "no message is called '" + shortened(text()) + "'" + NearMiss.hint(name, TYPE_NAMES)
                            : "each message needs one, such as JOIN_REQUEST");
        }
        return MessageType.valueOf(name);
    }

    /** Names this value in whatever the step complains of. */
    <T> T blame(Supplier<T> step) {
        try {
            return step.get();
        } catch (BadInputException e) {
            throw wrong(String.valueOf(e.getMessage()));
        }
    }

    BadInputException expected(String what) {
        return wrong("expected " + what + ", not " + shortened(node.toString()));
    }

    BadInputException wrong(String problem) {
        return new BadInputException(path.isEmpty() ? problem : path + ": " + problem);
    }

    private static String shortened(String text) {
        return Excerpt.ifLongerThan(60, text);
    }
}
