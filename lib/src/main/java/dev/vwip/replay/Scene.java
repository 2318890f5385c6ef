package dev.vwip.replay;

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
final class Scene {
    private static final long SESSION_TIMEOUT_NANOS = 5_000_000_000L;

    final Endpoint address;
    final List<Role> roles = new ArrayList<>();
    final Checkpoint checkpoint = new Checkpoint();
    /** The objects that its participants brought, with the name that each was injected under. */
    final Map<UUID, String> objects = new HashMap<>();

    final Set<UUID> participantIds = new HashSet<>();
    final Map<UUID, Table> tables;
    String name = "";
    long stepCount;

    private final Recording recording;
    private final long startNanos;
    private final Map<Integer, UUID> objectsByIndex = new HashMap<>();
    private final Pose pose = new Pose();
    private int answers;
    private long now;

    Scene(Recording recording, Endpoint address, long startNanos) {
        this.recording = recording;
        this.address = address;
        this.startNanos = startNanos;
        this.tables = recording.tables;
    }

    long durationNanos() {
        return roles.stream()
                .mapToLong(role -> role.steps.get(role.steps.size() - 1).offsetNanos)
                .max()
                .orElse(0);
    }

    Role enter(Mxp.JoinRequest join) {
        Role role = new Role(join, new Sight(tables, objects::containsKey));
        roles.add(role);
        if (!join.avatarId().equals(Ids.NIL)) {
            objects.putIfAbsent(join.avatarId(), join.identifier());
        }
        return role;
    }

    void fromParticipant(Role role, CapturedMessage captured) {
        advance(captured);
        role.lastSentAt = now;
        role.answersAtLastSent = answers;
        Message message = captured.message();
        if (message instanceof Extension.MovementBatchEvent batch) {
            batch.movements().forEach(movement -> add(role, movement, captured.id()));
        } else if (message instanceof Mxp.LeaveRequest) {
            leave(role, captured.id());
        } else if (isActedOut(message.type())) {
            add(role, message, captured.id());
        }
    }

    void fromBubble(Role role, CapturedMessage captured) {
        advance(captured);
        Message message = captured.message();
        ObjectState shown = Sight.shown(message);
        if (shown != null && shown.index() != 0 && objectsByIndex.put(shown.index(), shown.id()) == null) {
            recording.hold(0);
        }
        if (message instanceof Message.Response response) {
            answered(role, response);
        } else if (message instanceof Mxp.LeaveRequest) {
            leave(role, captured.id());
        } else {
            cue(role, captured);
            watch(role, message, captured.packet());
        }
    }

    /** Those who never left do so at the end, or when the recorded bubble gave up on them. */
    void finish() {
        checkpoint.reach(now, answers);
        for (Role role : roles) {
            if (!role.left) {
                boolean lost = role.lastSentAt + SESSION_TIMEOUT_NANOS < now;
                long at = lost ? role.lastSentAt + SESSION_TIMEOUT_NANOS : now;
                int after = lost ? role.answersAtLastSent : answers;
                Step leave =
                        new Step(MessageType.LEAVE_REQUEST, new byte[0], 0, at, after, at >= checkpoint.offsetNanos());
                role.steps.add(leave);
                checkpoint.sent(leave);
            }
        }
    }

    /** A recorder's clock may step back; the order of the file then counts. */
    private void advance(CapturedMessage captured) {
        now = Math.max(now, captured.epochNanos() - startNanos);
    }

    private static boolean isActedOut(MessageType type) {
        return switch (type) {
            case ACKNOWLEDGE, KEEPALIVE, CHALLENGE_REQUEST, CHALLENGE_RESPONSE, LEAVE_RESPONSE -> false;
            default -> true;
        };
    }

    private void leave(Role role, int messageId) {
        if (role.welcome == null || role.welcome.failureCode() == Failure.NONE) {
            checkpoint.reach(now, answers);
        }
        add(role, new Mxp.LeaveRequest(), messageId);
        role.left = true;
    }

    /** A movement waits only for its sender's answers, so that one slow request does not hold up the whole crowd. */
    private void add(Role role, Message message, int messageId) {
        if (role.left) {
            return;
        }
        int after = message.type().guaranteed() ? answers : role.answersHeard;
        Step step = new Step(message.type(), message.encode(), messageId, now, after, checkpoint.isReached());
        link(role, step, message);
        if (step.isRequest()) {
            role.awaited.add(messageId, step);
        }
        recording.hold(step.body.length);
        role.steps.add(step);
        stepCount++;
        checkpoint.sent(step);
    }

    private void link(Role role, Step step, Message message) {
        step.subject = objectsByIndex.get(step.references().index());
        if (step.subject != null) {
            role.subjects.add(step.subject);
        }
        if (message instanceof Message.Response response) {
            step.cue = role.cuesById.remove(response.requestId());
        } else if (message instanceof Extension.SchemaTable table) {
            recording.learn(table).ifPresent(role.tablesSent::add);
        } else if (message instanceof Mxp.InjectRequest inject) {
            injected(role, inject.object(), step);
        } else if (message instanceof Extension.EntityInjectRequest inject) {
            injected(role, inject.object(), step);
        }
    }

    /** The participant may have had the table from the recorded bubble, which the live one need not know. */
    private void injected(Role role, ObjectState object, Step step) {
        if (!object.id().equals(Ids.NIL)) {
            objects.put(object.id(), object.name());
        }
        Table table = tables.get(object.typeId());
        if (table != null && role.extended() && role.tablesSent.add(table.fingerprint())) {
            add(role, new Extension.SchemaTable(table.toBytes()), step.id);
        }
    }

    private void answered(Role role, Message.Response response) {
        if (response instanceof Mxp.JoinResponse welcome && role.welcome == null) {
            role.welcome = welcome;
            name = welcome.bubbleName();
            participantIds.add(welcome.participantId());
        }
        Step request = role.awaited.take(response);
        if (request != null) {
            request.answer = new Step.Answer(answers++, response.failureCode(), now);
            role.answersHeard = answers;
        }
    }

    private void cue(Role role, CapturedMessage captured) {
        Cues.Cue cue = role.cues.add(captured.message(), captured.id());
        if (cue != null) {
            recording.hold(0);
            role.cuesById.put(captured.id(), cue);
        }
    }

    private void watch(Role role, Message message, int packet) {
        if (message instanceof Extension.SchemaTable table) {
            recording.learn(table);
        } else if (message instanceof Mxp.HandoverEvent event) {
            checkpoint.handedOver(event.object().id());
        } else if (message instanceof Extension.EntityHandoverEvent event
                && !event.target().id().equals(event.sourceBubbleId())) {
            checkpoint.handedOver(event.object().id());
        } else if (recording.verifying && !checkpoint.isReached()) {
            see(role, message, packet);
        }
    }

    private void see(Role role, Message message, int packet) {
        role.synchronised |= message instanceof Mxp.SynchronizationEndEvent;
        if (message instanceof Mxp.MovementEvent movement) {
            role.sight.move(movement.objectIndex(), pose.set(movement.location(), movement.orientation()), packet);
        } else if (message instanceof Extension.MovementBatchEvent batch) {
            batch.movements().forEach(movement -> see(role, movement, packet));
        } else {
            int before = role.sight.everSeenCount();
            if (role.sight.take(message, packet, now) && role.sight.everSeenCount() > before) {
                recording.hold(3 * message.encode().length);
            }
        }
    }
}
