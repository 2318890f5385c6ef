package dev.vwip.load.derive;

import dev.vwip.capture.history.BubbleSideView;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.capture.history.ObjectReport;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.DoubleSummaryStatistics;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A summary of what one connection did, in memory that does not grow with the capture. */
final class Habits {
    private static final Set<MessageType> DEEDS = EnumSet.of(
            MessageType.MODIFY_REQUEST,
            MessageType.PATCH_REQUEST,
            MessageType.EJECT_REQUEST,
            MessageType.EXAMINE_REQUEST,
            MessageType.INTERACT_REQUEST,
            MessageType.INTERACT_RESPONSE,
            MessageType.ACTION_EVENT);

    /** Participants with equal traits can stand for each other in a crowd. */
    record Traits(@Nullable Table schema, boolean walks, Set<MessageType> deeds) {}

    final CapturedPeer peer;
    final DoubleSummaryStatistics x = new DoubleSummaryStatistics();
    final DoubleSummaryStatistics z = new DoubleSummaryStatistics();
    UUID avatarId;

    /** As it was first seen. */
    @Nullable
    Snapshot avatar;

    long firstNanos = -1;
    long lastNanos;
    long firstMovedNanos;
    long movedNanos;
    long deedCount;

    /** Of the avatar's movements that followed another without a pause. */
    long stepNanos;

    double metres;

    private final Set<MessageType> deeds = EnumSet.noneOf(MessageType.class);
    private @Nullable Vec3 place;

    Habits(CapturedPeer peer) {
        this.peer = peer;
        avatarId = peer.avatarId();
    }

    Traits traits() {
        return new Traits(avatar == null ? null : avatar.table(), metres >= 1, deeds);
    }

    Vec3 start() {
        return avatar == null ? Vec3.ZERO : avatar.location();
    }

    /** Takes each message of the connection, before the world has it. */
    void take(LoggedMessage message, BubbleSideView world) {
        firstNanos = firstNanos < 0 ? message.nanos() : firstNanos;
        lastNanos = message.nanos();
        if (avatar == null) {
            avatar = world.find(avatarId);
        }
        if (message.fromBubble() || message.type().isSessionControl()) {
            return;
        }
        Message sent = message.decode();
        ObjectReport injected = ObjectReport.injected(sent);
        if (injected != null && !injected.object().id().equals(avatarId)) {
            did(MessageType.INJECT_REQUEST);
        } else if (DEEDS.contains(sent.type())) {
            did(sent.type());
        }
        for (Mxp.MovementEvent movement : movements(sent)) {
            Snapshot object = world.find(movement.objectIndex());
            if (object != null && movement.location().isFinite()) {
                moved(message.nanos(), object, movement.location());
            }
        }
    }

    static List<Mxp.MovementEvent> movements(Message message) {
        if (message instanceof Extension.MovementBatchEvent batch) {
            return batch.movements();
        }
        return message instanceof Mxp.MovementEvent movement ? List.of(movement) : List.of();
    }

    private void did(MessageType deed) {
        deeds.add(deed);
        deedCount++;
    }

    /** Where the capture does not say which object is the avatar, it is the first that is moved. */
    private void moved(long nanos, Snapshot object, Vec3 to) {
        if (avatarId.equals(Ids.NIL)) {
            avatarId = object.id();
            avatar = object;
        }
        if (!object.id().equals(avatarId)) {
            return;
        }
        if (place != null && nanos - movedNanos <= RecordedPath.PAUSE_NANOS) {
            stepNanos += nanos - movedNanos;
            metres += place.distance(to);
        }
        firstMovedNanos = place == null ? nanos : firstMovedNanos;
        x.accept(to.x());
        z.accept(to.z());
        place = to;
        movedNanos = nanos;
    }
}
