package dev.vwip.bubble.objects;

import dev.vwip.bubble.fanout.Announcer;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.wire.codec.Packets;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes every change of an object but a movement, and tells its observers and the listeners. */
public final class WorldEditor {
    /** Told of objects after their observers have been. */
    public interface Listener {
        /** The exception: told before anything happens. Null stands for an object that is not there, or is a neighbour's. */
        default void changing(@Nullable Snapshot before, @Nullable Snapshot after) {}

        /** An object is new, or has changed in any way but by a movement.  */
        default void changed(WorldObject<Peer> object) {}

        void removed(WorldObject<Peer> object, boolean ejected);
    }

    /** Told of movements too. They are many, so other listeners are not called for them. */
    public interface MovementListener extends Listener {
        /** An object is new, changed or moved. */
        void touched(WorldObject<Peer> object);
    }

    private final World<Peer> world;
    private final Announcer announcer;
    private final BubbleClock clock;
    private final List<Listener> listeners = new ArrayList<>();
    private final List<MovementListener> movementListeners = new ArrayList<>();

    public WorldEditor(World<Peer> world, Announcer announcer, BubbleClock clock) {
        this.world = world;
        this.announcer = announcer;
        this.clock = clock;
    }

    /** Listeners are told in the order in which they were added. */
    public void listen(Listener listener) {
        listeners.add(listener);
        if (listener instanceof MovementListener movements) {
            movementListeners.add(movements);
        }
    }

    /** A state that is changed now, and in any case later than {@code after}. */
    public Snapshot stamped(Snapshot state, long after) {
        return state.withChangedAt(Math.max(Packets.time(clock.now()), after + 1));
    }

    /** Changes a local object. */
    public void modify(WorldObject<Peer> object, Snapshot next, int timeToCompleteMs) {
        if (!next.equals(object.snapshot())) {
            change(object, stamped(next, next.extras().changedAt()), true, timeToCompleteMs);
        }
    }

    /** Turns a local object into the ghost of a neighbour's, under the index that observers know. */
    public void makeGhost(WorldObject<Peer> object) {
        change(object, object.snapshot(), false, 0);
    }

    /**
     * Puts a state into the world. An object with its id carries on under the same index, so that observers see no
     * gap when it crosses a border, unless it is not what they know under that id.
     */
    public WorldObject<Peer> place(Snapshot state, boolean local, boolean injected, int timeToCompleteMs) {
        WorldObject<Peer> object = world.find(state.id());
        if (object != null && !injected && continues(object.snapshot(), state)) {
            change(object, state, local, timeToCompleteMs);
            return object;
        }
        if (object != null) {
            remove(object, false);
        }
        changing(null, local ? state : null);
        object = world.add(state, local, injected);
        changed(object);
        return object;
    }

    /** Puts back an object that the bubble had before it started. */
    void restore(Snapshot state) {
        changed(world.add(state, true, false));
    }

    public void remove(WorldObject<Peer> object, boolean ejected) {
        changing(object.isLocal() ? object.snapshot() : null, null);
        announcer.releaseHeld(object);
        world.remove(object, ejected);
        listeners.forEach(listener -> listener.removed(object, ejected));
    }

    /** Tells the listeners of an object that is new, changed or moved. */
    public void touched(WorldObject<Peer> object) {
        for (int i = 0; i < movementListeners.size(); i++) {
            movementListeners.get(i).touched(object);
        }
    }

    private void change(WorldObject<Peer> object, Snapshot next, boolean local, int timeToCompleteMs) {
        Snapshot before = object.snapshot();
        changing(object.isLocal() ? before : null, local ? next : null);
        world.change(object, next, local, () -> announcer.modified(object, before, timeToCompleteMs));
        changed(object);
    }

    private void changing(@Nullable Snapshot before, @Nullable Snapshot after) {
        if (before != null || after != null) {
            listeners.forEach(listener -> listener.changing(before, after));
        }
    }

    private void changed(WorldObject<Peer> object) {
        listeners.forEach(listener -> listener.changed(object));
        touched(object);
    }

    private static boolean continues(Snapshot before, Snapshot after) {
        return (before.table() == null
                        ? after.table() == null
                        : after.table() != null
                                && before.object()
                                        .typeId()
                                        .equals(after.object().typeId()))
                && before.extras().username().equals(after.extras().username());
    }
}
