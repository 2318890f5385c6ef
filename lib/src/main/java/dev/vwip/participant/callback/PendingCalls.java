package dev.vwip.participant.callback;

import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.callback.PendingCall.Kind;
import dev.vwip.transport.Node;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Every call whose outcome is open: it times them out, weighs them as a backlog, and counts those that were lost. */
public final class PendingCalls {
    private static final int TIMEOUT_SECONDS = 15;
    private static final long TIMEOUT_NANOS = TIMEOUT_SECONDS * 1_000_000_000L;
    private static final long SWEEP_GAP_NANOS = 100_000_000;

    /** What a call weighs apart from its payload. */
    private static final int CALL_BYTES = 128;

    /** From here on, a caller that can wait does so. */
    private static final int FULL_BYTES = 256 << 10;

    /** From here on, calls are refused. */
    private static final int MAX_BYTES = 32 << 20;

    private final CallbackQueue callbacks;
    private final Set<PendingCall<?>> pending = new LinkedHashSet<>(2);

    /** The time of a call is known only at the next poll. */
    private final List<PendingCall<?>> untimed = new ArrayList<>();

    private @Nullable CompletableFuture<Void> writable;
    private long sweepAt = Node.NEVER;
    private long bytes;
    private int awaited;
    private boolean draining;
    private long lost;

    public PendingCalls(CallbackQueue callbacks) {
        this.callbacks = callbacks;
    }

    public <T> PendingCall<T> open(String name, Kind kind, int payloadBytes) {
        PendingCall<T> call = new PendingCall<>(this, name, kind, CALL_BYTES + payloadBytes);
        pending.add(call);
        untimed.add(call);
        bytes += call.bytes;
        awaited += kind == Kind.DISPENSABLE ? 0 : 1;
        return call;
    }

    /** A call of the participant's own, which never times out. */
    public <T> PendingCall<T> internal(String name) {
        return new PendingCall<>(this, name, Kind.DISPENSABLE, 0);
    }

    void ended(PendingCall<?> call, @Nullable Exception failure, Runnable completion) {
        callbacks.add(completion);
        if (!pending.remove(call)) {
            return;
        }
        bytes -= call.bytes;
        awaited -= call.kind == Kind.DISPENSABLE ? 0 : 1;
        boolean untold = !call.isWatched() && failure != null;
        lost += untold || (draining && call.kind == Kind.AWAITED && failure instanceof NoAnswerException) ? 1 : 0;
        CompletableFuture<Void> waiting = writable;
        if (waiting != null && !isFull()) {
            writable = null;
            callbacks.add(() -> waiting.complete(null));
        }
    }

    public boolean isFull() {
        return bytes >= FULL_BYTES;
    }

    public boolean isOverfull() {
        return bytes >= MAX_BYTES;
    }

    /** What a call fails with while the backlog is overfull. */
    public NoAnswerException overfull() {
        return new NoAnswerException("nothing more can be sent yet: " + pending.size() + " messages are on their way");
    }

    /** Completes when the backlog is not full. */
    public CompletableFuture<Void> writable() {
        if (!isFull()) {
            return CompletableFuture.completedFuture(null);
        }
        writable = writable == null ? new CompletableFuture<>() : writable;
        return writable.copy();
    }

    /** Leaving has begun. */
    public void drain() {
        draining = true;
    }

    public boolean isDrained() {
        return awaited == 0;
    }

    /** How many failures leaving must tell of. */
    public long lost() {
        return lost;
    }

    /** Fails what has stood still for too long, and returns the next deadline. */
    public long expire(long now) {
        if (!untimed.isEmpty()) {
            untimed.forEach(call -> call.madeAt = now);
            untimed.clear();
            sweepAt = Math.min(sweepAt, now + TIMEOUT_NANOS);
        }
        if (now >= sweepAt) {
            sweepAt = Node.NEVER;
            List.copyOf(pending).forEach(call -> expire(call, now));
        }
        return pending.isEmpty() ? Node.NEVER : sweepAt;
    }

    private void expire(PendingCall<?> call, long now) {
        long deadline = Math.max(call.madeAt, call.work.progressAt()) + TIMEOUT_NANOS;
        if (deadline > now) {
            sweepAt = Math.min(sweepAt, Math.max(deadline, now + SWEEP_GAP_NANOS));
        } else {
            call.work.abandon();
            call.fail(new NoAnswerException(call.name + " got no answer in " + TIMEOUT_SECONDS + " s"));
        }
    }

    public void failAll() {
        List.copyOf(pending)
                .forEach(call ->
                        call.fail(new NoAnswerException(call.name + " got no answer before the participant left")));
    }
}
