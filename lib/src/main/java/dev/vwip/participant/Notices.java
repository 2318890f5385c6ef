package dev.vwip.participant;

import dev.vwip.transport.Node;
import dev.vwip.wire.Pose;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * What a participant tells its user. Events and completions are queued while its state changes, and delivered
 * afterwards, so that a listener can call it back.
 */
final class Notices {
    private static final long TIMEOUT_NANOS = 15_000_000_000L;

    private static final class Awaited {
        final CompletableFuture<?> future;
        final String what;
        long deadline;

        Awaited(CompletableFuture<?> future, String what) {
            this.future = future;
            this.what = what;
        }
    }

    final List<ParticipantListener> listeners = new CopyOnWriteArrayList<>();
    private final ArrayDeque<Runnable> queued = new ArrayDeque<>(2);
    private final ArrayDeque<Awaited> awaited = new ArrayDeque<>(2);

    void event(Event event) {
        if (!listeners.isEmpty()) {
            queued.add(() -> listeners.forEach(listener -> listener.onEvent(event)));
        }
    }

    void movement(UUID id, Pose pose) {
        if (queued.isEmpty()) {
            deliverMovement(id, pose);
        } else {
            Pose copy = new Pose().set(pose);
            queued.add(() -> deliverMovement(id, copy));
        }
    }

    private void deliverMovement(UUID id, Pose pose) {
        for (ParticipantListener listener : listeners) {
            listener.onMovement(id, pose);
        }
    }

    <T> void complete(CompletableFuture<T> future, @Nullable T value) {
        queued.add(() -> future.complete(value));
    }

    void fail(CompletableFuture<?> future, Exception failure) {
        queued.add(() -> future.completeExceptionally(failure));
    }

    /** A future that fails unless something completes it in time. */
    <T> CompletableFuture<T> await(String what) {
        CompletableFuture<T> future = new CompletableFuture<>();
        awaited.add(new Awaited(future, what));
        return future;
    }

    /** Fails what is overdue, and returns the next deadline. A wait is timed from the first poll after it began. */
    long expire(long now) {
        for (Iterator<Awaited> newest = awaited.descendingIterator(); newest.hasNext(); ) {
            Awaited wait = newest.next();
            if (wait.deadline != 0) {
                break;
            }
            wait.deadline = now + TIMEOUT_NANOS;
        }
        while (!awaited.isEmpty() && (awaited.peek().future.isDone() || awaited.peek().deadline <= now)) {
            failUnanswered(awaited.remove(), " got no answer in 15 s");
        }
        return awaited.isEmpty() ? Node.NEVER : awaited.peek().deadline;
    }

    void failAll() {
        while (!awaited.isEmpty()) {
            failUnanswered(awaited.remove(), " got no answer before the participant left");
        }
    }

    private void failUnanswered(Awaited wait, String how) {
        if (!wait.future.isDone()) {
            fail(wait.future, new NoAnswerException(wait.what + how));
        }
    }

    boolean isEmpty() {
        return queued.isEmpty();
    }

    @Nullable
    Runnable next() {
        return queued.poll();
    }
}
