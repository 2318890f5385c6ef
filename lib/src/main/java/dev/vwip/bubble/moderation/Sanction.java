package dev.vwip.bubble.moderation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.Payload;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a daemon asks the bubble to do about a user. It travels as JSON text, in an interaction that has no target.
 *
 * @param length of a ban; null for one that does not run out
 */
public record Sanction(String user, String reason, @Nullable Duration length) {
    /** The names of the interactions. */
    public static final String KICK = "vwip:kick";

    public static final String BAN = "vwip:ban";
    public static final String UNBAN = "vwip:unban";

    private static final int MAX_USER_BYTES = 32;
    private static final int MAX_REASON_CHARS = 200;
    private static final Duration MAX_LENGTH = Duration.ofDays(365);
    private static final Set<String> KEYS = Set.of("user", "reason", "ms");

    /** Most bubbles never need it. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }

    /** Throws {@link BadInputException} past a limit. */
    public Sanction {
        if (user.getBytes(UTF_8).length > MAX_USER_BYTES) {
            throw new BadInputException("a user's name has at most " + MAX_USER_BYTES + " bytes");
        }
        if (reason.length() > MAX_REASON_CHARS) {
            throw new BadInputException("a reason has at most " + MAX_REASON_CHARS + " characters");
        }
        if (length != null && (length.toMillis() < 1 || length.compareTo(MAX_LENGTH) > 0)) {
            throw new BadInputException("a ban lasts from 1 ms to a year, or else until it is lifted");
        }
    }

    /** Throws {@link BadInputException} if the payload is not one. */
    static Sanction read(Payload payload) {
        String form = "the payload must be JSON text such as {\"user\":\"eve\",\"reason\":\"spam\",\"ms\":60000}";
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(payload.asText().orElse(""));
        } catch (JsonProcessingException e) {
            throw new BadInputException(form, e);
        }
        JsonNode millis = json.path("ms");
        if (!json.path("user").isTextual()
                || (json.has("reason") && !json.path("reason").isTextual())
                || (json.has("ms") && !(millis.isIntegralNumber() && millis.canConvertToLong()))
                || !json.properties().stream().allMatch(entry -> KEYS.contains(entry.getKey()))) {
            throw new BadInputException(form);
        }
        return new Sanction(
                json.path("user").asText(),
                json.path("reason").asText(),
                json.has("ms") ? Duration.ofMillis(millis.asLong()) : null);
    }

    public Payload toPayload() {
        ObjectNode json = Json.MAPPER.createObjectNode().put("user", user).put("reason", reason);
        return Payload.text((length == null ? json : json.put("ms", length.toMillis())).toString());
    }
}
