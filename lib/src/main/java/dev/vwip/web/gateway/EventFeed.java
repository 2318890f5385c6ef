package dev.vwip.web.gateway;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.participant.Event;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.participant.view.PayloadJson;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Tells a user what its participant perceives. */
final class EventFeed implements ParticipantListener {
    private final Downlink downlink;
    private final MoveBatch moves;
    private final TextCache texts;
    private final Answers answers;
    private final CorrectionCount corrections;
    private final Function<UUID, Optional<Snapshot>> view;

    EventFeed(
            Downlink downlink,
            MoveBatch moves,
            TextCache texts,
            Answers answers,
            CorrectionCount corrections,
            Function<UUID, Optional<Snapshot>> view) {
        this.downlink = downlink;
        this.moves = moves;
        this.texts = texts;
        this.answers = answers;
        this.corrections = corrections;
        this.view = view;
    }

    static ObjectNode event(String kind) {
        return JsonNodeFactory.instance.objectNode().put("event", kind);
    }

    @Override
    public void onMovement(UUID objectId, Pose pose) {
        moves.move(objectId, pose);
        downlink.moved();
    }

    @Override
    public void onEvent(Event event) {
        if (event instanceof Event.Appeared seen) {
            Snapshot object = seen.object();
            tell("appear", object, moves.restate(object.id()), json -> json.put("injected", seen.injected()));
        } else if (event instanceof Event.Modified changed) {
            long millis = changed.timeToComplete().toMillis();
            tell("change", changed.object(), moves.restate(changed.object().id()), json -> json.put("in_ms", millis));
        } else if (event instanceof Event.Disappeared gone) {
            UUID id = gone.object().id();
            tell("disappear", gone.object(), moves.forget(id), json -> json.put("ejected", gone.ejected()));
            corrections.forget(id);
        } else if (event instanceof Event.HandedOver handed) {
            tell(
                    "handover",
                    handed.object(),
                    moves.indexOf(handed.object().id()),
                    json -> json.put("from_bubble_id", handed.sourceBubbleId().toString())
                            .set("bubble", WorldJson.bubble(handed.target())));
        } else if (event instanceof Event.Acted acted) {
            acted(acted);
        } else if (event instanceof Event.Interacted asked) {
            asked(asked);
        }
    }

    @Override
    public void onLost(Snapshot object, String reason) {
        tell("lost", object, moves.indexOf(object.id()), json -> json.put("reason", reason));
    }

    @Override
    public void onCorrected(Snapshot object) {
        long number = corrections.add(object.id());
        tell("correct", object, moves.restate(object.id()), json -> json.put("correction", number));
    }

    @Override
    public void onRefused(String reason) {
        downlink.send(reason.length(), () -> event("error").put("ok", false).put("error", reason));
    }

    private void tell(String kind, Snapshot object, int index, UnaryOperator<ObjectNode> details) {
        downlink.send(
                object.object().payload().data().length
                        + object.extras().metadata().length()
                        + object.extras().contentUrl().length(),
                () -> details.apply(event(kind)
                        .put("object_id", object.id().toString())
                        .putRawValue("object", texts.of(object, index))));
    }

    private void acted(Event.Acted acted) {
        Mxp.ActionEvent action = acted.action();
        ObjectNode json = acted.chat().isPresent() ? event("say") : event("act").put("name", action.name());
        json.put("from", name(acted.source()))
                .put("object_id", WorldJson.id(action.sourceObjectId()))
                .put("participant_id", WorldJson.id(acted.ownerId()));
        tell(json, action.payload());
    }

    private void asked(Event.Interacted asked) {
        Interaction what = asked.interaction();
        ObjectNode json = event("interact")
                .put("name", what.name())
                .put("from", name(view.apply(what.sourceObjectId()).orElse(null)))
                .put("participant_id", WorldJson.id(what.sourceParticipantId()))
                .put("source_id", WorldJson.id(what.sourceObjectId()))
                .put("object_id", WorldJson.id(what.targetObjectId()));
        answers.take(asked).ifPresent(number -> json.put("interaction", number));
        tell(json, what.payload());
    }

    private void tell(ObjectNode json, Payload payload) {
        downlink.send(payload.data().length, () -> PayloadJson.withPayload(json, payload));
    }

    /** An avatar goes by the name that its owner joined under, which only the bubble can set. */
    private static String name(@Nullable Snapshot source) {
        return source == null
                ? ""
                : source.extras().username().isEmpty()
                        ? source.name()
                        : source.extras().username();
    }
}
