package dev.vwip.replay.recorded;

import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One participant's requests that have no answer yet, oldest first. */
public final class UnansweredSteps {
    private final Map<Integer, RecordedStep> byMessageId = new LinkedHashMap<>();

    public void add(int messageId, RecordedStep request) {
        byMessageId.put(messageId, request);
    }

    public boolean contains(int messageId) {
        return byMessageId.containsKey(messageId);
    }

    /** The reference bubble answers an interaction under the id of its own relayed request; that means the oldest. */
    @Nullable
    public RecordedStep take(Message.Response response) {
        RecordedStep named = byMessageId.get(response.requestId());
        if (response.type() != MessageType.INTERACT_RESPONSE || (named != null && isInteraction(named))) {
            return byMessageId.remove(response.requestId());
        }
        RecordedStep oldest = byMessageId.values().stream()
                .filter(UnansweredSteps::isInteraction)
                .findFirst()
                .orElse(null);
        byMessageId.values().remove(oldest);
        return oldest;
    }

    private static boolean isInteraction(RecordedStep step) {
        return step.type == MessageType.INTERACT_REQUEST;
    }
}
