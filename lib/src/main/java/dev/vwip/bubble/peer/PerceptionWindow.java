package dev.vwip.bubble.peer;

import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Mxp;
import dev.vwip.world.space.WorldObject;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Tells one peer the whole states of objects no faster than it takes them. An object that must wait is only noted, and
 * is told of as it is when its turn comes. So neither a large world nor a busy one fills a slow peer's queue.
 */
public final class PerceptionWindow<V> {
    private static final int WINDOW_BYTES = 256 << 10;

    /** With this much in a peer's queue, an object that changes waits to be told of anew. */
    private static final int BEHIND_BYTES = 2 << 20;

    /** Both limits, while the sessions together hold much. */
    private static final int TIGHT_BYTES = 16 << 10;

    private final Perceiver<V> peer;
    private final BooleanSupplier shortOfMemory;

    /** By index, oldest first. */
    private final Int2ObjectLinkedOpenHashMap<WorldObject<V>> waiting = new Int2ObjectLinkedOpenHashMap<>(0);

    /** Those of the waiting that the peer knows in an older state. */
    private final IntSet stale = new IntOpenHashSet(0);

    /** Those of the waiting that come before SYNCHRONIZATION_END. */
    private final IntSet synchronizing = new IntOpenHashSet(0);

    private int bytesInFlight;

    PerceptionWindow(Perceiver<V> peer, BooleanSupplier shortOfMemory) {
        this.peer = peer;
        this.shortOfMemory = shortOfMemory;
    }

    /** An object has come into view. Avatars and the peer's own objects never wait. */
    public void add(WorldObject<V> object, boolean injected) {
        if ((waiting.isEmpty() && hasRoom()) || peer.owns(object) || object.isAvatar()) {
            send(object, injected);
        } else {
            waiting.put(object.index(), object);
            peer.count(object.snapshot().object().payload().data().length);
        }
    }

    /** The peer begins to perceive, and these objects are in view. */
    public void synchronize(List<WorldObject<V>> objects) {
        if (!synchronizing.isEmpty()) {
            synchronizing.clear();
            endSynchronization();
        }
        peer.send(
                Encoded.of(new Mxp.SynchronizationBeginEvent(objects.size())), Session.GENERAL_LANE, Order.FIRST, null);
        objects.forEach(object -> peer.supply(object.table()));
        for (WorldObject<V> object : objects) {
            add(object, false);
            if (waiting.containsKey(object.index())) {
                synchronizing.add(object.index());
            }
        }
        if (synchronizing.isEmpty()) {
            endSynchronization();
        }
    }

    /** An object has left the view. Returns whether the peer knows of it. */
    public boolean remove(WorldObject<V> object) {
        if (waiting.isEmpty() || waiting.remove(object.index()) == null) {
            return true;
        }
        told(object);
        return stale.remove(object.index());
    }

    /** An object has changed. Returns whether to tell the peer now; if not, it will get the whole state in time. */
    public boolean takesChange(WorldObject<V> object) {
        if (!waiting.isEmpty() && waiting.containsKey(object.index())) {
            return false;
        }
        long queued = peer.session().queuedBytes();
        if (queued < TIGHT_BYTES || (queued < BEHIND_BYTES && !shortOfMemory.getAsBoolean()) || peer.owns(object)) {
            return true;
        }
        waiting.put(object.index(), object);
        stale.add(object.index());
        fill();
        return false;
    }

    /** Tells of an object now if it waits, since a message about it follows. */
    public void hurry(WorldObject<V> object) {
        if (!waiting.isEmpty() && waiting.remove(object.index()) != null) {
            stale.remove(object.index());
            send(object, false);
            told(object);
        }
    }

    private boolean hasRoom() {
        return bytesInFlight < TIGHT_BYTES || (bytesInFlight < WINDOW_BYTES && !shortOfMemory.getAsBoolean());
    }

    private void fill() {
        while (!waiting.isEmpty() && hasRoom()) {
            hurry(waiting.get(waiting.firstIntKey()));
        }
    }

    private void send(WorldObject<V> object, boolean injected) {
        if (peer.isOffered(object)) {
            return;
        }
        Encoded perception = peer.perception(object, injected);
        int bytes = perception.body().length;
        bytesInFlight += bytes;
        peer.send(perception, Session.laneOf(object.id()), Order.LANE, () -> {
            bytesInFlight -= bytes;
            fill();
        });
    }

    private void told(WorldObject<V> object) {
        if (synchronizing.remove(object.index()) && synchronizing.isEmpty()) {
            endSynchronization();
        }
    }

    private void endSynchronization() {
        peer.send(Encoded.of(new Mxp.SynchronizationEndEvent()), Session.GENERAL_LANE, Order.LAST, null);
    }
}
