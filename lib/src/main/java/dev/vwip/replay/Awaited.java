package dev.vwip.replay;

import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One participant's requests that have no answer yet, oldest first. */
final class Awaited {
    private final Map<Integer, Step> byMessageId = new LinkedHashMap<>();

    void add(int messageId, Step request) {
        byMessageId.put(messageId, request);
    }

    /** The reference bubble answers an interaction under the id of its own relayed request; that means the oldest. */
    @Nullable
    Step take(Message.Response response) {
        Step named = byMessageId.get(response.requestId());
        if (response.type() != MessageType.INTERACT_RESPONSE || (named != null && isInteraction(named))) {
            return byMessageId.remove(response.requestId());
        }
        Step oldest = byMessageId.values().stream()
                .filter(Awaited::isInteraction)
                .findFirst()
                .orElse(null);
        byMessageId.values().remove(oldest);
        return oldest;
    }

    private static boolean isInteraction(Step step) {
        return step.type == MessageType.INTERACT_REQUEST;
    }
}
