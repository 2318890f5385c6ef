package dev.vwip.replay.recorded;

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
public final class RelayedInteractions {
    private static final int MAX_HELD = 100_000;

    private final Map<Topic, List<Integer>> messageIds = new HashMap<>();
    private int held;

    public record Topic(UUID source, UUID targetObject, String name) {}

    /** The how-manyth interaction on a topic. */
    public record Occurrence(Topic topic, int ordinal) {
        public Occurrence mapped(UnaryOperator<UUID> ids) {
            return new Occurrence(
                    new Topic(ids.apply(topic.source), ids.apply(topic.targetObject), topic.name), ordinal);
        }
    }

    /** Takes note of a message, if it is an interaction. */
    @Nullable
    public Occurrence add(Message message, int messageId) {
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
        return new Occurrence(topic, ids.size() - 1);
    }

    /** The id that an answer must name, once the interaction has come. */
    @Nullable
    public Integer messageId(Occurrence interaction) {
        List<Integer> ids = messageIds.getOrDefault(interaction.topic, List.of());
        return interaction.ordinal < ids.size() ? ids.get(interaction.ordinal) : null;
    }
}
