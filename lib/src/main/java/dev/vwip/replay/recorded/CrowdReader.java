package dev.vwip.replay.recorded;

import dev.vwip.capture.history.BodyReferences;
import dev.vwip.capture.history.BubbleSideView;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.capture.history.ObjectReport;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Turns a history into steps, in one pass and within one memory budget. */
public final class CrowdReader {
    /** About a million movements. */
    static final int MAX_HELD_BYTES = 128 << 20;

    private static final int OVERHEAD_BYTES = 90;
    private static final int PARTICIPANT_BYTES = 4000;
    private static final int SEEN_OBJECT_BYTES = 510;

    private final WorldHistory history;
    private final List<CapturedBubble> bubbles;
    private final List<BubbleSideView> worlds;
    private final boolean verifying;
    private final long maxHeldBytes;
    private final RecordedCrowd crowd;
    private final ReplayCheckpoint checkpoint;
    private final Map<CapturedPeer, RecordedParticipant> participants = new LinkedHashMap<>();
    /** By object, the first who was told that it may not change it. */
    private final Map<UUID, RecordedParticipant> forbidden = new LinkedHashMap<>();

    private long heldBytes;
    private long startNanos = -1;
    private long now;
    private int answers;

    public CrowdReader(WorldHistory history, List<CapturedBubble> bubbles, boolean verifying) {
        this(history, bubbles, verifying, MAX_HELD_BYTES);
    }

    CrowdReader(WorldHistory history, List<CapturedBubble> bubbles, boolean verifying, long maxHeldBytes) {
        this.maxHeldBytes = maxHeldBytes;
        this.history = history;
        this.bubbles = bubbles;
        this.worlds = bubbles.stream().map(history::start).toList();
        this.verifying = verifying;
        this.crowd = new RecordedCrowd(history.tables());
        this.checkpoint = crowd.checkpoint;
    }

    public RecordedCrowd read() throws IOException {
        for (CapturedPeer peer : history.connections()) {
            int bubble = peer.isLink() ? -1 : bubbles.indexOf(history.bubbleOf(peer));
            if (bubble >= 0) {
                enter(peer, bubble);
            }
        }
        history.play(1, history.messages(), this::take);
        forbidden.forEach(this::bringAsAnothers);
        checkpoint.reach(now, answers);
        for (RecordedParticipant participant : crowd.participants) {
            finish(participant);
        }
        return crowd;
    }

    private void enter(CapturedPeer peer, int bubble) {
        hold(PARTICIPANT_BYTES);
        RecordedParticipant participant = new RecordedParticipant(peer, bubble, history.start(peer));
        participant.view.watch((id, onlyMoved) -> {
            if (!onlyMoved) {
                heard(participant, id);
            }
        });
        participants.put(peer, participant);
        crowd.participants.add(participant);
        if (peer.welcome() != null || peer.joinedEarlier()) {
            crowd.participantIds.add(peer.participantId());
        }
        if (!peer.join().avatarId().equals(Ids.NIL) && !peer.joinedEarlier()) {
            crowd.objects.putIfAbsent(peer.join().avatarId(), peer.name());
        }
        if (peer.joinedEarlier()) {
            assume(participant, peer.join());
        }
    }

    /** Of an object that has left the view, only its id and a time are still held. */
    private void heard(RecordedParticipant participant, UUID id) {
        if (participant.heardAt.put(id, now) == null) {
            hold(0);
        }
        if (participant.view.find(id) == null) {
            heldBytes -= participant.inView.remove(id) ? SEEN_OBJECT_BYTES + OVERHEAD_BYTES : 0;
        } else if (participant.inView.add(id)) {
            hold(SEEN_OBJECT_BYTES);
        }
    }

    private void take(LoggedMessage message) {
        RecordedParticipant participant = participants.get(message.peer());
        if (participant == null) {
            crowd.leftOut += message.peer().isLink() ? 1 : 0;
            return;
        }
        startNanos = startNanos < 0 ? message.nanos() : startNanos;
        now = message.nanos() - startNanos;
        BubbleSideView world = worlds.get(participant.bubble);
        boolean takesObjects = message.type() == MessageType.LEAVE_REQUEST
                && participant.followsHandover
                && world.objects().stream().anyMatch(object -> participant.peer.equals(world.ownerOf(object.id())));
        world.apply(message);
        if (participant.steps.isEmpty() && !participant.peer.joinedEarlier()) {
            Mxp.JoinResponse welcome = participant.peer.welcome();
            add(participant, participant.peer.join(), welcome == null ? message.id() : welcome.requestId());
        }
        if (message.type() == MessageType.LEAVE_REQUEST) {
            leave(participant, message.id(), takesObjects);
        } else if (message.fromBubble()) {
            fromBubble(participant, message);
        } else {
            fromParticipant(participant, message);
        }
    }

    private void fromParticipant(RecordedParticipant participant, LoggedMessage message) {
        participant.answersAtLastSent = answers;
        MessageType type = message.type();
        if (type == MessageType.MOVEMENT_BATCH_EVENT) {
            ((Extension.MovementBatchEvent) message.decode())
                    .movements()
                    .forEach(movement -> add(participant, movement, message.id()));
        } else if (type == MessageType.THROTTLE
                || !(type.isSessionControl() || type.opens() || type == MessageType.LEAVE_RESPONSE)) {
            add(participant, message.decode(), message.id());
        }
    }

    private void fromBubble(RecordedParticipant participant, LoggedMessage message) {
        if (verifying && !checkpoint.isReached()) {
            participant.view.apply(message);
            participant.synchronised |= message.type() == MessageType.SYNCHRONIZATION_END_EVENT;
        }
        if (!message.type().guaranteed() && message.type() != MessageType.LEAVE_RESPONSE) {
            return;
        }
        Message event = message.decode();
        ObjectReport shown = ObjectReport.shown(event);
        if (shown != null) {
            bringIfEarlier(participant, shown.object().id(), false);
        }
        if (event instanceof Message.Response response) {
            answered(participant, response);
        } else {
            RelayedInteractions.Occurrence interaction = participant.interactions.add(event, message.id());
            if (interaction != null) {
                hold(0);
                participant.interactionsById.put(message.id(), interaction);
            }
            handover(participant, event);
        }
    }

    /** What goes to a bubble that is not replayed is that bubble's business from then on. */
    private void handover(RecordedParticipant participant, Message event) {
        ObjectReport gone = ObjectReport.handedOver(event);
        if (gone == null) {
            return;
        }
        UUID target = event instanceof Mxp.HandoverEvent plain
                ? plain.targetBubbleId()
                : ((Extension.EntityHandoverEvent) event).target().id();
        if (bubbles.stream().noneMatch(bubble -> bubble.id().equals(target))) {
            checkpoint.handedOver(gone.object().id());
        } else if (gone.object().ownerId().equals(participant.peer.participantId())) {
            hold(0);
            crowd.handovers.add(gone.object().id());
            participant.followsHandover = true;
        }
    }

    private void answered(RecordedParticipant participant, Message.Response response) {
        RecordedStep request = participant.unanswered.take(response);
        if (request != null) {
            request.answer = new RecordedStep.Answer(answers++, response.failureCode(), now);
            participant.answersHeard = answers;
            if (request.changesObject() && !request.isInjection() && response.failureCode() == Failure.UNAUTHORIZED) {
                forbidden.putIfAbsent(request.references().firstId(), participant);
            }
        }
    }

    /** One who leaves for the bubble that all its objects were handed to is still there, so views are compared later. */
    private void leave(RecordedParticipant participant, int messageId, boolean takesObjects) {
        boolean movesOn = participant.followsHandover
                && !takesObjects
                && crowd.participants.stream()
                        .anyMatch(other -> other.peer.participantId().equals(participant.peer.participantId())
                                && other.peer.end() > participant.peer.end());
        if (!participant.peer.wasRefused() && !movesOn) {
            checkpoint.reach(now, answers);
        }
        add(participant, new Mxp.LeaveRequest(), messageId);
        participant.left = true;
        participant.leftBeforeCheckpoint |= movesOn && !checkpoint.isReached();
    }

    /** A movement waits only for its sender's answers, so that one slow request does not hold up the whole crowd. */
    private void add(RecordedParticipant participant, Message message, int messageId) {
        if (participant.left) {
            return;
        }
        boolean guaranteed = message.type().guaranteed();
        RecordedStep step = new RecordedStep(
                message.type(),
                message.encode(),
                messageId,
                now,
                guaranteed ? answers : participant.answersHeard,
                checkpoint.isReached());
        step.afterHandovers = guaranteed ? crowd.handovers.size() : 0;
        link(participant, step, message);
        if (message instanceof Extension.PatchRequest patch
                && patch.patch().delta() != null
                && crowd.stateless.contains(patch.objectId())) {
            crowd.leftOut++;
            return;
        }
        if (step.isRequest()) {
            participant.unanswered.add(messageId, step);
        }
        hold(step.body.length);
        participant.steps.add(step);
        crowd.stepCount++;
        checkpoint.sent(step);
    }

    private void link(RecordedParticipant participant, RecordedStep step, Message message) {
        BodyReferences references = step.references();
        Snapshot subject = worlds.get(participant.bubble).find(references.index());
        if (subject != null) {
            step.subject = subject.id();
            participant.subjects.add(subject.id());
            bringIfEarlier(participant, subject.id(), !step.type.guaranteed());
        }
        ObjectReport injected = ObjectReport.injected(message);
        if (injected != null) {
            if (!injected.object().id().equals(Ids.NIL)) {
                crowd.objects.put(injected.object().id(), injected.object().name());
            }
            tableFor(participant, injected.object()).ifPresent(table -> add(participant, table, step.id));
        } else if (step.changesObject()) {
            CapturedPeer changer = history.earlierObjects().changer(references.firstId());
            RecordedParticipant owner = participants.get(changer);
            bringIfEarlier(owner != null ? owner : participant, references.firstId(), owner != null);
        } else if (message instanceof Mxp.ActionEvent) {
            bringIfEarlier(participant, references.firstId(), true);
        } else if (message instanceof Mxp.InteractRequest request) {
            Interaction asked = request.interaction();
            bringIfEarlier(participant, asked.sourceObjectId(), true);
            CapturedPeer target = bubbles.get(participant.bubble)
                    .connectionOf(
                            asked.targetParticipantId(),
                            worlds.get(participant.bubble).position());
            bringIfEarlier(participants.getOrDefault(target, participant), asked.targetObjectId(), target != null);
        } else if (message instanceof Message.Response response) {
            step.interaction = participant.interactionsById.remove(response.requestId());
        } else if (message instanceof Extension.SchemaTable table) {
            history.tables().values().stream()
                    .filter(known -> Arrays.equals(known.toBytes(), table.table()))
                    .forEach(known -> participant.tablesSent.add(known.fingerprint()));
        }
    }

    /** The participant may have had the table from the recorded bubble, which the live one need not know. */
    private Optional<Message> tableFor(RecordedParticipant participant, ObjectState object) {
        Table table = crowd.tables.get(object.typeId());
        return table != null && participant.peer.extended() && participant.tablesSent.add(table.fingerprint())
                ? Optional.of(new Extension.SchemaTable(table.toBytes()))
                : Optional.empty();
    }

    /**
     * Has an object that was injected before the capture began injected at the start, by its owner or else by the one
     * who acts as its owner. It gets the first state that the capture shows.
     */
    private void bringIfEarlier(RecordedParticipant participant, UUID id, boolean actsAsOwner) {
        if (crowd.objects.containsKey(id) || id.equals(Ids.NIL)) {
            return;
        }
        BubbleSideView world = worlds.get(participant.bubble);
        ObjectReport first = history.earlierObjects().firstShown(id);
        CapturedPeer peer = first != null
                ? world.viewpoint().connectionOf(first.object().ownerId(), world.position())
                : world.ownerOf(id);
        RecordedParticipant owner = peer != null ? participants.get(peer) : actsAsOwner ? participant : null;
        if (owner == null || !owner.peer.joinedEarlier()) {
            return;
        }
        ObjectState object = first != null ? first.object() : ObjectState.blank(id);
        Snapshot placed = world.find(id);
        object = placed == null
                ? object
                : object.withPose(placed.location(), placed.object().orientation());
        if (first == null || (object.payload().hasSchema() && !crowd.tables.containsKey(object.typeId()))) {
            crowd.stateless.add(id);
            object = object.withPayload(Ids.NIL, Payload.NONE);
        }
        crowd.objects.put(id, placed != null ? placed.name() : object.name());
        if (owner.avatarId.equals(Ids.NIL)
                && (first == null || object.typeName().equals("Avatar"))) {
            owner.avatarId = id;
        }
        Table table = crowd.tables.get(object.typeId());
        if (table != null && owner.peer.extended()) {
            assume(owner, new Extension.SchemaTable(table.toBytes()));
        }
        assume(
                owner,
                new ObjectReport(object, first != null ? first.extras() : Extras.NONE)
                        .injection(owner.peer.extended()));
    }

    /** Where nothing tells whose an object was, a refusal tells that it was there, and not the asker's. */
    private void bringAsAnothers(UUID id, RecordedParticipant refused) {
        crowd.participants.stream()
                .filter(other -> other != refused && other.bubble == refused.bubble && other.peer.joinedEarlier())
                .max(Comparator.comparingLong(other -> other.peer.end()))
                .ifPresent(other -> bringIfEarlier(other, id, true));
    }

    private void assume(RecordedParticipant participant, Message message) {
        RecordedStep step = RecordedStep.assumed(message);
        hold(step.body.length);
        participant.steps.add(participant.assumedSteps++, step);
        crowd.assumedSteps += step.answer == null ? 0 : 1;
        crowd.stepCount++;
        checkpoint.sent(step);
    }

    /** Those who never left do so at the end, or when the recorded bubble gave up on them. */
    private void finish(RecordedParticipant participant) throws IOException {
        if (!participant.left) {
            boolean lost = participant.peer.end() != CapturedPeer.NEVER && !participant.peer.wasRefused();
            long at = lost ? Math.min(now, history.nanosAt(participant.peer.end()) - startNanos) : now;
            int after = lost ? participant.answersAtLastSent : answers;
            RecordedStep leave = new RecordedStep(
                    MessageType.LEAVE_REQUEST, new byte[0], 0, at, after, at >= checkpoint.offsetNanos());
            participant.steps.add(leave);
            checkpoint.sent(leave);
        }
    }

    private void hold(int bytes) {
        heldBytes += bytes + OVERHEAD_BYTES;
        if (heldBytes > maxHeldBytes) {
            throw new BadInputException("too large to replay: what its participants send"
                    + (verifying ? " and see" : "") + " takes over 128 MiB; take a part with `capture cut`");
        }
    }
}
