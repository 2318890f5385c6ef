package dev.vwip.replay;

import dev.vwip.wire.Extension;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The interactions that reached one participant. A bubble relays each under a new id, so they are known by content. */
final class Cues {
    private static final int MAX_HELD = 100_000;

    private final Map<Topic, List<Integer>> messageIds = new HashMap<>();
    private int held;

    record Topic(UUID source, UUID targetObject, String name) {}

    /** The how-manyth interaction on a topic. */
    record Cue(Topic topic, int ordinal) {
        Cue mapped(UnaryOperator<UUID> ids) {
            return new Cue(new Topic(ids.apply(topic.source), ids.apply(topic.targetObject), topic.name), ordinal);
        }
    }

    /** Takes note of a message, if it is an interaction. */
    @Nullable
    Cue add(Message message, int messageId) {
        Interaction asked = message instanceof Mxp.InteractRequest request
                ? request.interaction()
                : message instanceof Extension.InteractionEvent event ? event.interaction() : null;
        if (asked == null || held == MAX_HELD) {
            return null;
        }
        held++;
        Topic topic = new Topic(asked.sourceParticipantId(), asked.targetObjectId(), asked.name());
        List<Integer> ids = messageIds.computeIfAbsent(topic, key -> new ArrayList<>());
        ids.add(messageId);
        return new Cue(topic, ids.size() - 1);
    }

    /** The id that an answer must name, once the interaction has come. */
    @Nullable
    Integer messageId(Cue cue) {
        List<Integer> ids = messageIds.getOrDefault(cue.topic, List.of());
        return cue.ordinal < ids.size() ? ids.get(cue.ordinal) : null;
    }
}
