package dev.vwip.participant.callback;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A user's call whose outcome is still open. The first outcome counts. */
public final class PendingCall<T> {
    /** What a call means for leaving. */
    public enum Kind {
        /** Leaving waits for it. Its future tells of a failure, and so does leaving, if it was waiting. */
        AWAITED,
        /** Leaving waits for it, and alone can tell of its failure, since nobody holds its future. */
        UNWATCHED,
        /** Leaving does not wait for it. */
        DISPENSABLE
    }

    /** What is being done for a call. */
    public interface Work {
        /** When it last got further, or 0. A call times out only once this has stood still. */
        long progressAt();

        /** The call has timed out. */
        default void abandon() {}
    }

    final String name;
    final Kind kind;
    final int bytes;
    Work work = () -> 0;
    long madeAt;

    private final PendingCalls calls;
    private final CompletableFuture<T> future = new CompletableFuture<>();
    private boolean over;

    PendingCall(PendingCalls calls, String name, Kind kind, int bytes) {
        this.calls = calls;
        this.name = name;
        this.kind = kind;
        this.bytes = bytes;
    }

    /** What messages call it. */
    public String name() {
        return name;
    }

    public CompletableFuture<T> future() {
        return future;
    }

    public boolean isWatched() {
        return kind != Kind.UNWATCHED;
    }

    public boolean isOver() {
        return over;
    }

    public void dependsOn(Work work) {
        this.work = work;
    }

    public void complete(@Nullable T value) {
        end(null, () -> future.complete(value));
    }

    public void fail(Exception failure) {
        end(failure, () -> future.completeExceptionally(failure));
    }

    private void end(@Nullable Exception failure, Runnable completion) {
        if (!over) {
            over = true;
            calls.ended(this, failure, completion);
        }
    }
}
