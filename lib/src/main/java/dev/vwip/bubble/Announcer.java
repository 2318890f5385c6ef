package dev.vwip.bubble;

import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.VisibilityListener;
import dev.vwip.world.space.WorldObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells observers what becomes of objects, each in the form that it speaks, and in order for each object. */
final class Announcer implements VisibilityListener<Peer> {
    /** With this many of an object's messages waiting for a peer, its whole newest state replaces them. */
    private static final int MAX_BACKLOG = 16;

    private final Parts bubble;

    /** Changes that take effect later. 0.5 cannot say so, so plain peers hear of them when they do. */
    private final Map<WorldObject<Peer>, Long> held = new LinkedHashMap<>();

    /** An object that goes is told of to one observer after another, who share the encoding. */
    private Map.@Nullable Entry<Message, Encoded> lastDeparture;

    Announcer(Parts bubble) {
        this.bubble = bubble;
    }

    @Override
    public void appeared(Peer peer, WorldObject<Peer> object, boolean injected) {
        peer.supply(object.table());
        Encoded perception = perception(peer, object);
        // An INJECTION has the same body.
        Encoded event =
                injected && peer.extended ? new Encoded(MessageType.INJECTION_EVENT, perception.body()) : perception;
        peer.session.send(event, Session.laneOf(object.id()), Order.LANE, null);
    }

    @Override
    public void disappeared(Peer peer, WorldObject<Peer> object, boolean ejected) {
        Message event = ejected && peer.extended
                ? new Extension.EjectionEvent(object.index(), object.id())
                : new Mxp.DisappearanceEvent(object.index());
        if (lastDeparture == null || !lastDeparture.getKey().equals(event)) {
            lastDeparture = Map.entry(event, Encoded.of(event));
        }
        peer.session.send(lastDeparture.getValue(), Session.laneOf(object.id()), Order.LANE, null);
    }

    @Override
    public void synchronize(Peer peer, List<WorldObject<Peer>> objects) {
        peer.session.send(
                Encoded.of(new Mxp.SynchronizationBeginEvent(objects.size())), Session.GENERAL_LANE, Order.FIRST, null);
        objects.forEach(object -> peer.supply(object.table()));
        objects.forEach(object -> appeared(peer, object, false));
        peer.session.send(Encoded.of(new Mxp.SynchronizationEndEvent()), Session.GENERAL_LANE, Order.LAST, null);
    }

    /** An object has its next state. Peers with the extension get what changed, and plain ones the whole. */
    void modified(WorldObject<Peer> object, Snapshot before, int timeToCompleteMs) {
        if (object.observerCount() == 0) {
            return;
        }
        Snapshot after = object.snapshot();
        Patch patch = before.changesTo(after);
        if (patch.equals(Patch.NONE) && before.extras().equals(after.extras())) {
            return;
        }
        if (!before.object().equals(after.object())) {
            held.put(object, bubble.now + Integer.toUnsignedLong(timeToCompleteMs) * 1_000_000);
            if (timeToCompleteMs == 0) {
                releaseHeld(object);
            }
        }
        update(
                object,
                peer -> peer.extended,
                peer -> Encoded.of(new Extension.ModificationEvent(
                        object.index(),
                        after.extras().changedAt(),
                        timeToCompleteMs,
                        patch.location() == null ? patch : patch.withLocation(peer.outward(after.location())))));
    }

    /** Repeats a mover's last pose, exact and guaranteed. */
    void rested(WorldObject<Peer> object) {
        Pose pose = object.pose();
        update(
                object,
                peer -> true,
                peer -> Encoded.of(
                        new Mxp.MovementEvent(object.index(), peer.outward(pose.location()), pose.orientation())));
    }

    /** Tells a peer an object's whole state again, if it sees it. */
    void repeat(Peer peer, WorldObject<Peer> object) {
        update(object, peer::equals, same -> perception(peer, object));
    }

    void releaseHeld(WorldObject<Peer> object) {
        if (held.remove(object) != null) {
            update(object, peer -> !peer.extended, peer -> perception(peer, object));
        }
    }

    boolean isBusy() {
        return !held.isEmpty();
    }

    void releaseDue() {
        held.entrySet().stream()
                .filter(entry -> entry.getValue() <= bubble.now)
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::releaseHeld);
    }

    /** Participants share one encoding; each link has its own coordinates. */
    private void update(WorldObject<Peer> object, Predicate<Peer> wanted, Function<Peer, Encoded> form) {
        long lane = Session.laneOf(object.id());
        Encoded shared = null;
        for (int i = 0; i < object.observerCount(); i++) {
            Peer peer = bubble.world.viewer(object.observers()[i]).peer();
            if (!wanted.test(peer)) {
                continue;
            }
            Encoded event;
            if (peer.session.backlog(lane) >= MAX_BACKLOG) {
                peer.session.dropReplaceable(lane);
                event = perception(peer, object);
            } else if (peer instanceof Link) {
                event = form.apply(peer);
            } else {
                shared = shared == null ? form.apply(peer) : shared;
                event = shared;
            }
            peer.session.send(event, lane, Order.REPLACEABLE, null);
        }
    }

    private static Encoded perception(Peer peer, WorldObject<Peer> object) {
        if (peer instanceof Member) {
            return peer.extended
                    ? new Encoded(
                            MessageType.ENTITY_PERCEPTION_EVENT,
                            object.encoded(
                                    true, s -> new Extension.EntityPerceptionEvent(s.object(), s.extras()).encode()))
                    : new Encoded(
                            MessageType.PERCEPTION_EVENT,
                            object.encoded(false, s -> new Mxp.PerceptionEvent(s.object()).encode()));
        }
        Snapshot state = object.snapshot();
        ObjectState outward = peer.outward(state.object());
        return Encoded.of(
                peer.extended
                        ? new Extension.EntityPerceptionEvent(outward, state.extras())
                        : new Mxp.PerceptionEvent(outward));
    }
}
