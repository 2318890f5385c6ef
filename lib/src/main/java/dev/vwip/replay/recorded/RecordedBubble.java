package dev.vwip.replay.recorded;

import dev.vwip.capture.CapturedMessage;
import dev.vwip.capture.Endpoint;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What the participants of one recorded bubble did, and in which order they were answered. */
public final class RecordedBubble {
    private static final long SESSION_TIMEOUT_NANOS = 5_000_000_000L;

    final Endpoint address;
    public final List<RecordedParticipant> participants = new ArrayList<>();
    public final ReplayCheckpoint checkpoint = new ReplayCheckpoint();
    /** The objects that its participants brought, with the name that each was injected under. */
    public final Map<UUID, String> objects = new HashMap<>();

    public final Set<UUID> participantIds = new HashSet<>();
    public final Map<UUID, Table> tables;
    String name = "";
    public long stepCount;

    private final RecordedCapture recording;
    private final long startNanos;
    private final Map<Integer, UUID> objectsByIndex = new HashMap<>();
    private final Pose pose = new Pose();
    private int answers;
    private long now;

    RecordedBubble(RecordedCapture recording, Endpoint address, long startNanos) {
        this.recording = recording;
        this.address = address;
        this.startNanos = startNanos;
        this.tables = recording.tables;
    }

    public long durationNanos() {
        return participants.stream()
                .mapToLong(participant -> participant.steps.get(participant.steps.size() - 1).offsetNanos)
                .max()
                .orElse(0);
    }

    RecordedParticipant enter(Mxp.JoinRequest join) {
        RecordedParticipant participant =
                new RecordedParticipant(join, new ObservedObjects(tables, objects::containsKey));
        participants.add(participant);
        if (!join.avatarId().equals(Ids.NIL)) {
            objects.putIfAbsent(join.avatarId(), join.identifier());
        }
        return participant;
    }

    void fromParticipant(RecordedParticipant participant, CapturedMessage captured) {
        advance(captured);
        participant.lastSentAt = now;
        participant.answersAtLastSent = answers;
        Message message = captured.message();
        if (message instanceof Extension.MovementBatchEvent batch) {
            batch.movements().forEach(movement -> add(participant, movement, captured.id()));
        } else if (message instanceof Mxp.LeaveRequest) {
            leave(participant, captured.id());
        } else if (isActedOut(message.type())) {
            add(participant, message, captured.id());
        }
    }

    void fromBubble(RecordedParticipant participant, CapturedMessage captured) {
        advance(captured);
        Message message = captured.message();
        ObjectState shown = ObservedObjects.shown(message);
        if (shown != null && shown.index() != 0 && objectsByIndex.put(shown.index(), shown.id()) == null) {
            recording.hold(0);
        }
        if (message instanceof Message.Response response) {
            answered(participant, response);
        } else if (message instanceof Mxp.LeaveRequest) {
            leave(participant, captured.id());
        } else {
            noteInteraction(participant, captured);
            watch(participant, message, captured.packet());
        }
    }

    /** Those who never left do so at the end, or when the recorded bubble gave up on them. */
    void finish() {
        checkpoint.reach(now, answers);
        for (RecordedParticipant participant : participants) {
            if (!participant.left) {
                boolean lost = participant.lastSentAt + SESSION_TIMEOUT_NANOS < now;
                long at = lost ? participant.lastSentAt + SESSION_TIMEOUT_NANOS : now;
                int after = lost ? participant.answersAtLastSent : answers;
                RecordedStep leave = new RecordedStep(
                        MessageType.LEAVE_REQUEST, new byte[0], 0, at, after, at >= checkpoint.offsetNanos());
                participant.steps.add(leave);
                checkpoint.sent(leave);
            }
        }
    }

    /** A recorder's clock may step back; the order of the file then counts. */
    private void advance(CapturedMessage captured) {
        now = Math.max(now, captured.epochNanos() - startNanos);
    }

    private static boolean isActedOut(MessageType type) {
        return type == MessageType.THROTTLE || !(type.isSessionControl() || type == MessageType.LEAVE_RESPONSE);
    }

    private void leave(RecordedParticipant participant, int messageId) {
        if (participant.welcome == null || participant.welcome.failureCode() == Failure.NONE) {
            checkpoint.reach(now, answers);
        }
        add(participant, new Mxp.LeaveRequest(), messageId);
        participant.left = true;
    }

    /** A movement waits only for its sender's answers, so that one slow request does not hold up the whole crowd. */
    private void add(RecordedParticipant participant, Message message, int messageId) {
        if (participant.left) {
            return;
        }
        int after = message.type().guaranteed() ? answers : participant.answersHeard;
        RecordedStep step =
                new RecordedStep(message.type(), message.encode(), messageId, now, after, checkpoint.isReached());
        link(participant, step, message);
        if (step.isRequest()) {
            participant.unanswered.add(messageId, step);
        }
        recording.hold(step.body.length);
        participant.steps.add(step);
        stepCount++;
        checkpoint.sent(step);
    }

    private void link(RecordedParticipant participant, RecordedStep step, Message message) {
        step.subject = objectsByIndex.get(step.references().index());
        if (step.subject != null) {
            participant.subjects.add(step.subject);
        }
        if (message instanceof Message.Response response) {
            step.interaction = participant.interactionsById.remove(response.requestId());
        } else if (message instanceof Extension.SchemaTable table) {
            recording.learn(table).ifPresent(participant.tablesSent::add);
        } else if (message instanceof Mxp.InjectRequest inject) {
            injected(participant, inject.object(), step);
        } else if (message instanceof Extension.EntityInjectRequest inject) {
            injected(participant, inject.object(), step);
        }
    }

    /** The participant may have had the table from the recorded bubble, which the live one need not know. */
    private void injected(RecordedParticipant participant, ObjectState object, RecordedStep step) {
        if (!object.id().equals(Ids.NIL)) {
            objects.put(object.id(), object.name());
        }
        Table table = tables.get(object.typeId());
        if (table != null && participant.extended() && participant.tablesSent.add(table.fingerprint())) {
            add(participant, new Extension.SchemaTable(table.toBytes()), step.id);
        }
    }

    private void answered(RecordedParticipant participant, Message.Response response) {
        if (response instanceof Mxp.JoinResponse welcome && participant.welcome == null) {
            participant.welcome = welcome;
            name = welcome.bubbleName();
            participantIds.add(welcome.participantId());
        }
        RecordedStep request = participant.unanswered.take(response);
        if (request != null) {
            request.answer = new RecordedStep.Answer(answers++, response.failureCode(), now);
            participant.answersHeard = answers;
        }
    }

    private void noteInteraction(RecordedParticipant participant, CapturedMessage captured) {
        RelayedInteractions.Occurrence interaction = participant.interactions.add(captured.message(), captured.id());
        if (interaction != null) {
            recording.hold(0);
            participant.interactionsById.put(captured.id(), interaction);
        }
    }

    private void watch(RecordedParticipant participant, Message message, int packet) {
        if (message instanceof Extension.SchemaTable table) {
            recording.learn(table);
        } else if (message instanceof Mxp.HandoverEvent event) {
            checkpoint.handedOver(event.object().id());
        } else if (message instanceof Extension.EntityHandoverEvent event
                && !event.target().id().equals(event.sourceBubbleId())) {
            checkpoint.handedOver(event.object().id());
        } else if (recording.verifying && !checkpoint.isReached()) {
            see(participant, message, packet);
        }
    }

    private void see(RecordedParticipant participant, Message message, int packet) {
        participant.synchronised |= message instanceof Mxp.SynchronizationEndEvent;
        if (message instanceof Mxp.MovementEvent movement) {
            participant.view.move(
                    movement.objectIndex(), pose.set(movement.location(), movement.orientation()), packet);
        } else if (message instanceof Extension.MovementBatchEvent batch) {
            batch.movements().forEach(movement -> see(participant, movement, packet));
        } else {
            int before = participant.view.everSeenCount();
            if (participant.view.take(message, packet, now) && participant.view.everSeenCount() > before) {
                recording.hold(3 * message.encode().length);
            }
        }
    }
}
