package dev.vwip.web.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.table.Table;
import dev.vwip.table.payload.JsonText;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One message from a user. A field that is wrong throws {@link BadInputException}, whose message starts with its name. */
final class GatewayRequest {
    static final int NAME_BYTES = 20;

    private static final int MAX_ID_LENGTH = 128;

    private final JsonNode fields;
    private final Set<String> known = new LinkedHashSet<>(List.of("op", "id"));
    private final @Nullable JsonNode id;

    GatewayRequest(String text) {
        fields = Table.parseJson(text);
        if (!fields.isObject()) {
            throw JsonText.expected("an object with an op", fields);
        }
        id = find("id", GatewayRequest::requestId).orElse(null);
    }

    /** What the reply is to carry, or null if none is wanted. */
    @Nullable
    JsonNode id() {
        return id;
    }

    /** A null counts as no field. */
    <T> Optional<T> find(String name, Function<JsonNode, T> reader) {
        known.add(name);
        try {
            return Optional.ofNullable(fields.get(name))
                    .filter(value -> !value.isNull())
                    .map(reader);
        } catch (BadInputException e) {
            throw new BadInputException(name + ": " + e.getMessage(), e);
        }
    }

    <T> T get(String name, Function<JsonNode, T> reader) {
        return find(name, reader).orElseThrow(() -> new BadInputException(name + ": this field is missing"));
    }

    boolean flag(String name) {
        return find(name, GatewayRequest::bool).orElse(false);
    }

    /** Refuses any field that has not been asked for, since a misspelt one would otherwise do nothing. */
    void finish() {
        fields.fieldNames().forEachRemaining(name -> {
            if (!known.contains(name)) {
                throw new BadInputException(Excerpt.of(name, 40) + ": "
                        + fields.path("op").asText() + " has no such field" + NearMiss.hint(name, known));
            }
        });
    }

    /** {@code orientation}, or {@code facing} in degrees. */
    Optional<Quat> orientation() {
        return either(
                "orientation",
                GatewayRequest::rotation,
                "facing",
                degrees -> Quat.yaw(Math.toRadians(number(degrees))));
    }

    /** {@code text}, or {@code payload} for any other dialect. */
    Optional<Payload> payload() {
        return either("text", value -> Payload.text(text(value)), "payload", GatewayRequest::bytes);
    }

    private <T> Optional<T> either(
            String one, Function<JsonNode, T> first, String other, Function<JsonNode, T> second) {
        Optional<T> found = find(one, first);
        Optional<T> alternative = find(other, second);
        if (found.isPresent() && alternative.isPresent()) {
            throw new BadInputException(other + ": give this or " + one + ", not both");
        }
        return found.or(() -> alternative);
    }

    private static JsonNode requestId(JsonNode value) {
        boolean number = value.isNumber() && Double.isFinite(value.doubleValue());
        return require(
                value,
                (number || value.isTextual()) && value.asText().length() <= MAX_ID_LENGTH,
                "a number or a short string");
    }

    static String text(JsonNode value) {
        JsonText.check(require(value, value.isTextual(), "a string"), 0);
        return value.textValue();
    }

    /** Reads a string that must fit a field of MXP. */
    static Function<JsonNode, String> shortText(int maxBytes) {
        return value -> {
            String text = text(value);
            if (text.getBytes(StandardCharsets.UTF_8).length > maxBytes || text.indexOf(0) >= 0) {
                throw new BadInputException("it has at most " + maxBytes + " bytes, and no NUL");
            }
            return text;
        };
    }

    static boolean bool(JsonNode value) {
        return require(value, value.isBoolean(), "true or false").booleanValue();
    }

    static long serial(JsonNode value) {
        return require(value, value.isIntegralNumber() && value.canConvertToLong(), "a whole number")
                .longValue();
    }

    private static float number(JsonNode value) {
        return require(value, value.isNumber() && Float.isFinite(value.floatValue()), "a number within 3.4e38 of 0")
                .floatValue();
    }

    static float size(JsonNode value) {
        return require(value, number(value) >= 0, "a number that is not negative")
                .floatValue();
    }

    static UUID uuid(JsonNode value) {
        return Ids.parse(value.asText()).orElseThrow(() -> JsonText.expected("a UUID", value));
    }

    static ObjectNode object(JsonNode value) {
        return (ObjectNode) require(value, value.isObject(), "an object");
    }

    static Vec3 point(JsonNode value) {
        require(value, value.isArray() && value.size() == 3, "[x, y, z]");
        return new Vec3(number(value.get(0)), number(value.get(1)), number(value.get(2)));
    }

    private static Quat rotation(JsonNode value) {
        require(value, value.isArray() && value.size() == 4, "[x, y, z, w]");
        Quat turn = new Quat(number(value.get(0)), number(value.get(1)), number(value.get(2)), number(value.get(3)));
        require(value, turn.x() != 0 || turn.y() != 0 || turn.z() != 0 || turn.w() != 0, "a part that is not 0");
        return turn;
    }

    private static Payload bytes(JsonNode value) {
        String dialect = shortText(4).apply(object(value).path("dialect"));
        try {
            return new Payload(
                    dialect,
                    version(value.path("major")),
                    version(value.path("minor")),
                    Base64.getDecoder().decode(text(value.path("base64"))));
        } catch (IllegalArgumentException e) {
            throw new BadInputException("its base64 is malformed", e);
        }
    }

    private static int version(JsonNode value) {
        return require(value, value.isMissingNode() || serial(value) >>> 8 == 0, "a version from 0 to 255")
                .intValue();
    }

    private static JsonNode require(JsonNode value, boolean met, String expected) {
        if (!met) {
            throw JsonText.expected(expected, value);
        }
        return value;
    }
}
