package dev.vwip.participant.callback;

import dev.vwip.participant.Event;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Pose;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Calls into the user's code. They are queued under the participant's lock and made after it is released, in order, so
 * that a listener may take locks of its own and call the participant back.
 */
public final class CallbackQueue {
    /** Reused, since movements are many. */
    private final class Movement extends Pose implements Runnable {
        UUID objectId = Ids.NIL;

        @Override
        public void run() {
            for (ParticipantListener listener : listeners) {
                listener.onMovement(objectId, this);
            }
        }
    }

    private final List<ParticipantListener> listeners;
    private final List<Movement> movements = new ArrayList<>();
    private int movementsInUse;
    private ArrayDeque<Runnable> queued = new ArrayDeque<>(2);

    /** Only the event loop touches these. What follows a listener that threw waits here for the next turn. */
    private ArrayDeque<Runnable> due = new ArrayDeque<>(2);

    public CallbackQueue(List<ParticipantListener> listeners) {
        this.listeners = new CopyOnWriteArrayList<>(listeners);
    }

    /** Any thread may change this list. */
    public List<ParticipantListener> listeners() {
        return listeners;
    }

    public void add(Runnable callback) {
        queued.add(callback);
    }

    public void tell(Consumer<ParticipantListener> news) {
        if (!listeners.isEmpty()) {
            queued.add(() -> listeners.forEach(news));
        }
    }

    public void event(Event event) {
        tell(listener -> listener.onEvent(event));
    }

    public void movement(UUID objectId, Pose pose) {
        if (listeners.isEmpty()) {
            return;
        }
        if (movementsInUse == movements.size()) {
            movements.add(new Movement());
        }
        Movement movement = movements.get(movementsInUse++);
        movement.objectId = objectId;
        movement.set(pose);
        queued.add(movement);
    }

    /** Under the lock: takes what is queued, and returns whether there is anything to {@link #run}. */
    public boolean take() {
        if (due.isEmpty()) {
            ArrayDeque<Runnable> empty = due;
            due = queued;
            queued = empty;
        }
        return !due.isEmpty();
    }

    /** Without the lock: makes the calls that were taken. */
    public void run() {
        for (Runnable callback = due.poll(); callback != null; callback = due.poll()) {
            callback.run();
        }
    }

    /** Under the lock, on the event loop: frees the poses of the movements that have been told. */
    public void recycle() {
        if (due.isEmpty() && queued.isEmpty()) {
            movementsInUse = 0;
        }
    }
}
