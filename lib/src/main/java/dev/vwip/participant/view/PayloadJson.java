package dev.vwip.participant.view;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.wire.Payload;
import java.util.Base64;

/** A payload in the JSON of docs/reference/gateway.md. */
public final class PayloadJson {
    private PayloadJson() {}

    /** Adds {@code text} if the payload is that, and otherwise {@code payload} if there is one. */
    public static ObjectNode withPayload(ObjectNode json, Payload payload) {
        payload.asText().ifPresent(text -> json.put("text", text));
        if (!payload.equals(Payload.NONE) && !payload.dialect().equals(Payload.TEXT)) {
            json.putObject("payload")
                    .put("dialect", payload.dialect())
                    .put("major", payload.major())
                    .put("minor", payload.minor())
                    .put("base64", Base64.getEncoder().encodeToString(payload.data()));
        }
        return json;
    }
}
