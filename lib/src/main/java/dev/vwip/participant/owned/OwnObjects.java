package dev.vwip.participant.owned;

import dev.vwip.participant.RefusedException;
import dev.vwip.participant.callback.CallbackQueue;
import dev.vwip.participant.callback.PendingCall;
import dev.vwip.participant.callback.PendingCalls;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.connection.RemoteBubble;
import dev.vwip.participant.connection.RemoteBubbles;
import dev.vwip.participant.view.MergedView;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** All the objects that a participant owns. Where its avatar is placed is its primary bubble. */
public final class OwnObjects implements OwnObject.Observer {
    private final UUID avatarId;
    private final RemoteBubbles bubbles;
    private final MergedView view;
    private final PendingCalls calls;
    private final CallbackQueue callbacks;
    private final MovingPoses moving;
    private final Map<UUID, OwnObject> objects = new LinkedHashMap<>(2);

    /** Attached objects that can be injected only once their parent is in. */
    private final Set<OwnObject> awaitingParent = new LinkedHashSet<>(2);

    public OwnObjects(
            UUID avatarId,
            RemoteBubbles bubbles,
            MergedView view,
            PendingCalls calls,
            CallbackQueue callbacks,
            LongSupplier clock) {
        this.avatarId = avatarId;
        this.bubbles = bubbles;
        this.view = view;
        this.calls = calls;
        this.callbacks = callbacks;
        moving = new MovingPoses(clock);
    }

    public @Nullable OwnObject get(UUID id) {
        return objects.get(id);
    }

    public Set<UUID> ids() {
        return objects.keySet();
    }

    /** An object as the participant knows it: its own state of one that it owns, and else what is in view. */
    public @Nullable Snapshot find(UUID id) {
        OwnObject object = objects.get(id);
        return object != null ? object.snapshot() : view.find(id);
    }

    /** The bubble whose word on an object counts most. */
    public RemoteBubble preferred(UUID id) {
        OwnObject object = objects.get(id);
        return object == null ? bubbles.primary() : object.home();
    }

    public List<OwnObject> at(RemoteBubble bubble) {
        return objects.values().stream()
                .filter(object -> object.home().equals(bubble))
                .toList();
    }

    public boolean isAvatar(UUID id) {
        return id.equals(avatarId);
    }

    /** Puts a new object into the primary bubble. One whose id is being released waits for that. */
    public void inject(Snapshot state, PendingCall<Snapshot> injected) {
        OwnObject existing = objects.get(state.id());
        if (existing == null) {
            add(state, bubbles.primary(), injected).advance();
        } else if (existing.isBeingReleased()) {
            injected.dependsOn(existing::progressAt);
            existing.whenGone(() -> inject(state, injected));
        } else {
            injected.fail(new RefusedException("INJECT", Failure.RESERVED_ID, "the id " + state.id() + " is taken"));
        }
    }

    /** Follows an object to a bubble. One that is not yet the participant's has been given to it. */
    void handedOver(Snapshot state, RemoteBubble target) {
        OwnObject object = objects.get(state.id());
        (object == null ? add(state, target, calls.internal("INJECT")) : object).handedOver(state, target);
    }

    private OwnObject add(Snapshot state, RemoteBubble home, PendingCall<Snapshot> injected) {
        OwnObject object = new OwnObject(state, home, injected, moving, this);
        objects.put(state.id(), object);
        return object;
    }

    public void joined(RemoteBubble bubble) {
        at(bubble).forEach(OwnObject::advance);
    }

    public void disconnected(RemoteBubble bubble) {
        at(bubble).forEach(OwnObject::disconnected);
    }

    public void perceived(Connection from, Replica.Entry entry) {
        OwnObject object = objects.get(entry.id());
        if (object != null) {
            object.perceived(from, entry);
        }
    }

    /** Takes the bubble's pose, and repeats it so that the bubble believes our movements again. */
    public void corrected(Connection from, Extension.CorrectionEvent correction) {
        Replica.Entry entry = from.replica().find(correction.objectIndex());
        OwnObject object = entry == null ? null : objects.get(entry.id());
        Pose pose = new Pose().set(correction.location(), correction.orientation());
        if (object != null && object.home().equals(from.bubble()) && pose.isFinite()) {
            object.pose().set(pose.shift(from.bubble().origin()));
            Message echo =
                    new Mxp.MovementEvent(correction.objectIndex(), correction.location(), correction.orientation());
            from.send(Encoded.of(echo), object.id());
            Snapshot state = object.snapshot();
            callbacks.tell(listener -> listener.onCorrected(state));
        }
    }

    public void vanished(Connection from, UUID id, boolean ejected) {
        OwnObject object = objects.get(id);
        if (object != null) {
            object.vanished(from, ejected, calls.internal("MODIFY"));
        }
    }

    /** The participant is leaving, and will not go back to this bubble. */
    public void abandon(RemoteBubble bubble, Exception reason) {
        at(bubble).forEach(object -> object.drop(reason, false));
    }

    /** The participant has left. An object that waited for another's id goes too. */
    public void abandonAll(Exception reason) {
        while (!objects.isEmpty()) {
            objects.values().iterator().next().drop(reason, false);
        }
    }

    /** Repeats the last pose of what has come to rest, and returns the next deadline. */
    public long poll(long now) {
        return moving.poll(now);
    }

    @Override
    public void placed(OwnObject object, Connection connection) {
        Replica.Entry entry = object.entry();
        if (isAvatar(object.id())) {
            bubbles.setPrimary(connection.bubble());
            view.reconsider(connection, this::preferred);
        } else if (entry != null) {
            view.reconsider(connection, entry, connection.bubble());
        }
        advanceChildren();
    }

    @Override
    public boolean awaits(OwnObject child, UUID parentId) {
        OwnObject parent = objects.get(parentId);
        boolean waits = parent != null && !awaitsItself(child, parent) && parent.placedAt() == null;
        if (waits) {
            awaitingParent.add(child);
        }
        return waits;
    }

    /** Objects that name each other are sent, and the bubble refuses them. */
    private boolean awaitsItself(OwnObject child, OwnObject parent) {
        OwnObject above = parent;
        for (int i = 0; above != null && awaitingParent.contains(above) && i < awaitingParent.size(); i++) {
            above = objects.get(above.snapshot().object().parentId());
        }
        return child.equals(above);
    }

    private void advanceChildren() {
        List<OwnObject> children = List.copyOf(awaitingParent);
        awaitingParent.clear();
        children.forEach(OwnObject::advance);
    }

    @Override
    public void returned(OwnObject object, RemoteBubble bubble) {
        object.moveTo(bubbles.include(bubble));
    }

    /** A handover that we never heard of may have left it in another of our bubbles. */
    @Override
    public void missing(OwnObject object) {
        for (Connection connection : bubbles.joined()) {
            if (!connection.bubble().equals(object.home())) {
                connection.eject(object.id(), reply -> {});
            }
        }
    }

    @Override
    public void dropped(OwnObject object, Exception reason, boolean lost) {
        objects.remove(object.id(), object);
        advanceChildren();
        if (lost) {
            Snapshot last = object.snapshot();
            callbacks.tell(listener -> listener.onLost(last, String.valueOf(reason.getMessage())));
        }
    }
}
