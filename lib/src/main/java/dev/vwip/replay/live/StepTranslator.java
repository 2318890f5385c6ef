package dev.vwip.replay.live;

import dev.vwip.capture.history.BodyReferences;
import dev.vwip.capture.history.ObjectReport;
import dev.vwip.replay.recorded.RecordedCrowd;
import dev.vwip.replay.recorded.RecordedParticipant;
import dev.vwip.replay.recorded.RecordedStep;
import dev.vwip.replay.recorded.RelayedInteractions;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.codec.Bytes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns one participant's recorded messages into live ones, with the indexes and ids that the live bubble gave it. */
final class StepTranslator {
    private final RecordedCrowd crowd;
    private final LiveIds ids;
    private final RecordedParticipant participant;
    private final RelayedInteractions interactions = new RelayedInteractions();
    /** By recorded id. */
    private final Map<UUID, Integer> indexes = new HashMap<>();
    /** Objects that were waited for in vain once, and are not waited for again. */
    private final Set<UUID> absent = new HashSet<>();

    StepTranslator(RecordedCrowd crowd, LiveIds ids, RecordedParticipant participant) {
        this.crowd = crowd;
        this.ids = ids;
        this.participant = participant;
    }

    void learn(Message message, int messageId) {
        ObjectReport report = ObjectReport.shown(message);
        if (report == null) {
            interactions.add(message, messageId);
            return;
        }
        ObjectState shown = report.object();
        UUID own = ids.recordedObject(shown.id());
        UUID recorded = own.equals(Ids.NIL) ? shown.id() : own;
        if (participant.subjects.contains(recorded) && ids.liveId(recorded).equals(shown.id())) {
            indexes.put(recorded, shown.index());
            absent.remove(recorded);
        }
    }

    /** An object that comes back gets another index, and one that was refused gets none. */
    void answered(RecordedStep request, int failureCode) {
        if (request.type == MessageType.EJECT_REQUEST && failureCode == Failure.NONE) {
            indexes.remove(request.references().firstId());
            absent.add(request.references().firstId());
        } else if (request.isInjection() && failureCode == Failure.NONE) {
            absent.remove(request.references().firstId());
        } else if (request.isInjection()) {
            absent.add(request.references().firstId());
        }
    }

    /** Whether the step names something that the live bubble has yet to tell of. */
    boolean lacks(RecordedStep step) {
        if (step.interaction != null) {
            return crowd.participantIds.contains(step.interaction.topic().source()) && requestId(step) == null;
        }
        return step.subject != null && !indexes.containsKey(step.subject) && !absent.contains(step.subject);
    }

    void giveUp(RecordedStep step) {
        if (step.subject != null) {
            absent.add(step.subject);
        }
    }

    /** Null for a message that makes no sense without its object or its interaction. A request goes in any case. */
    @Nullable
    Encoded translate(RecordedStep step) {
        BodyReferences references = step.references();
        int index = step.subject == null ? 0 : indexes.getOrDefault(step.subject, 0);
        Integer requestId = requestId(step);
        if ((index == 0 && !step.type.guaranteed())
                || (step.type == MessageType.INTERACT_RESPONSE && requestId == null)) {
            return null;
        }
        byte[] body = references.rewritten(ids::liveId, index);
        if (requestId != null) {
            Bytes.putI32(body, 0, requestId);
        }
        return new Encoded(step.type, body);
    }

    /** It names the target, unless the recorded join failed for naming the wrong bubble. */
    Mxp.JoinRequest join(MxpUrl url) {
        Mxp.JoinRequest join = participant.peer.join();
        Mxp.JoinResponse welcome = participant.peer.welcome();
        boolean astray = welcome != null && welcome.failureCode() == Failure.UNKNOWN_ID;
        return new Mxp.JoinRequest(
                astray ? join.bubbleId() : url.bubbleId(),
                ids.liveId(participant.avatarId),
                astray ? join.bubbleName() : url.bubbleName(),
                url.location().isEmpty() ? join.locationName() : url.location(),
                ids.liveName(join.identifier()),
                join.secret(),
                join.time(),
                join.identityProviderUrl(),
                join.program());
    }

    private @Nullable Integer requestId(RecordedStep step) {
        return step.interaction == null ? null : interactions.messageId(step.interaction.mapped(ids::liveId));
    }
}
