package dev.vwip.bubble.fanout;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.VisibilityListener;
import dev.vwip.world.space.WorldObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells observers what becomes of objects, each in its dialect, and in order for each object. */
public final class Announcer implements VisibilityListener<Peer>, Chore {
    /** With this many of an object's messages waiting for a peer, its whole newest state replaces them. */
    private static final int MAX_BACKLOG = 16;

    private static final boolean[] BOTH = {false, true};

    private final Counters counters;
    private final BubbleClock clock;
    private final IntFunction<Peer> observers;

    /** Changes that take effect later. 0.5 cannot say so, so plain peers hear of them when they do. */
    private final Map<WorldObject<Peer>, Long> held = new LinkedHashMap<>();

    /** An object that goes is told of to one observer after another, who share the encoding. */
    private Map.@Nullable Entry<Message, Encoded> lastDeparture;

    /** {@code observers} gives the peer in a slot that {@link WorldObject#observers} names. */
    public Announcer(BubbleClock clock, IntFunction<Peer> observers, Counters counters) {
        this.counters = counters;
        this.clock = clock;
        this.observers = observers;
    }

    @Override
    public void appeared(Peer peer, WorldObject<Peer> object, boolean injected) {
        if (object.moves() > 0) {
            peer.session().missedPoses(clock.now());
        }
        peer.perceptions().add(object, injected);
    }

    @Override
    public void disappeared(Peer peer, WorldObject<Peer> object, boolean ejected) {
        if (!peer.perceptions().remove(object)) {
            return;
        }
        Message event = peer.dialectFor(object.table()).disappearance(object, ejected);
        if (lastDeparture == null || !lastDeparture.getKey().equals(event)) {
            lastDeparture = Map.entry(event, Encoded.of(event));
        }
        peer.send(lastDeparture.getValue(), Session.laneOf(object.id()), Order.LANE, null);
    }

    @Override
    public void synchronize(Peer peer, List<WorldObject<Peer>> objects) {
        peer.session().missedPoses(clock.now());
        peer.perceptions().synchronize(objects);
    }

    @Override
    public void withheld() {
        counters.add(Counter.LIMIT_VIEWS);
    }

    /** An object has its next state. Peers that take patches get what changed, and the others the whole. */
    public void modified(WorldObject<Peer> object, Snapshot before, int timeToCompleteMs) {
        if (object.observerCount() == 0) {
            return;
        }
        Snapshot after = object.snapshot();
        Patch patch = before.changesTo(after);
        if (patch.equals(Patch.NONE) && before.extras().equals(after.extras())) {
            return;
        }
        if (!before.object().equals(after.object())) {
            held.put(object, clock.now() + Integer.toUnsignedLong(timeToCompleteMs) * 1_000_000);
            if (timeToCompleteMs == 0) {
                releaseHeld(object);
            }
        }
        Table table = object.table();
        if (table == null || !table.hasOwnerOnly()) {
            sendPatch(object, patch, timeToCompleteMs, peer -> true);
            return;
        }
        // A gift changes who sees everything, so there are up to four audiences.
        for (boolean sawAll : BOTH) {
            for (boolean seesAll : BOTH) {
                if (sawAll == seesAll || patch.ownerId() != null) {
                    Patch seen = sawAll && seesAll
                            ? patch
                            : (sawAll ? before : before.redacted()).changesTo(seesAll ? after : after.redacted());
                    if (!seen.equals(Patch.NONE) || patch.equals(Patch.NONE)) {
                        sendPatch(
                                object,
                                seen,
                                timeToCompleteMs,
                                peer -> peer.seesAllOf(before.ownerId()) == sawAll
                                        && peer.seesAllOf(after.ownerId()) == seesAll);
                    }
                }
            }
        }
    }

    private void sendPatch(WorldObject<Peer> object, Patch patch, int timeToCompleteMs, Predicate<Peer> audience) {
        Snapshot after = object.snapshot();
        update(
                object,
                peer -> takesPatches(peer, object) && audience.test(peer),
                peer -> Encoded.of(new Extension.ModificationEvent(
                        object.index(),
                        after.extras().changedAt(),
                        timeToCompleteMs,
                        patch.location() == null ? patch : patch.withLocation(peer.outward(after.location())))));
    }

    /** Repeats a mover's last pose, exact and guaranteed. */
    public void rested(WorldObject<Peer> object) {
        Pose pose = object.pose();
        update(
                object,
                peer -> true,
                peer -> Encoded.of(
                        new Mxp.MovementEvent(object.index(), peer.outward(pose.location()), pose.orientation())));
    }

    /** Tells a peer an object's whole state again, if it sees it. */
    public void repeat(Peer peer, WorldObject<Peer> object) {
        update(object, peer::equals, same -> peer.perception(object, false));
        peer.perceptions().hurry(object);
    }

    /** Tells of a change that was to take effect later, if there is one. */
    public void releaseHeld(WorldObject<Peer> object) {
        if (held.remove(object) != null) {
            for (boolean seesAll : BOTH) {
                update(
                        object,
                        peer -> !takesPatches(peer, object) && peer.seesAllOf(object.ownerId()) == seesAll,
                        peer -> peer.perception(object, false));
            }
        }
    }

    @Override
    public boolean isBusy() {
        return !held.isEmpty();
    }

    @Override
    public void run() {
        held.entrySet().stream()
                .filter(entry -> entry.getValue() <= clock.now())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::releaseHeld);
    }

    private static boolean takesPatches(Peer peer, WorldObject<Peer> object) {
        return peer.dialectFor(object.table()).has(MessageType.MODIFICATION_EVENT);
    }

    /** Participants share one encoding; each link has its own coordinates. */
    private void update(WorldObject<Peer> object, Predicate<Peer> wanted, Function<Peer, Encoded> form) {
        long lane = Session.laneOf(object.id());
        Encoded shared = null;
        for (int i = 0; i < object.observerCount(); i++) {
            Peer peer = observers.apply(object.observers()[i]);
            if (!wanted.test(peer)
                    || peer.isOffered(object)
                    || !peer.perceptions().takesChange(object)) {
                continue;
            }
            Encoded event;
            if (peer.session().backlog(lane) >= MAX_BACKLOG) {
                peer.session().dropReplaceable(lane);
                event = peer.perception(object, false);
            } else if (peer instanceof Link) {
                event = form.apply(peer);
            } else {
                shared = shared == null ? form.apply(peer) : shared;
                event = shared;
            }
            peer.send(event, lane, Order.REPLACEABLE, null);
        }
    }
}
