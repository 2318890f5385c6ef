package dev.vwip.participant;

import dev.vwip.participant.callback.CallbackQueue;
import dev.vwip.participant.callback.PendingCalls;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets users' threads and the event loop take turns at one participant. Its monitor guards all of that one's state. */
final class ParticipantLock {
    /** How long a caller waits for an event loop that does not come round. That one may be waiting for the caller. */
    private static final long STUCK_LOOP_MS = 1000;

    /** Marks the threads that drive any participant, since none of them may block. */
    private static final ThreadLocal<Boolean> IS_EVENT_LOOP = ThreadLocal.withInitial(() -> false);

    private final PendingCalls calls;
    private final CallbackQueue callbacks;
    private volatile Runnable wake = () -> {};
    private @Nullable Thread loop;
    private long now;
    private boolean called;
    private int waiting;

    ParticipantLock(PendingCalls calls, CallbackQueue callbacks) {
        this.calls = calls;
        this.callbacks = callbacks;
    }

    void wakeWith(Runnable wake) {
        this.wake = wake;
    }

    /** The time of the event loop's last turn. */
    long now() {
        return now;
    }

    synchronized <T> T read(Supplier<T> reading) {
        return reading.get();
    }

    /** Runs something for a user's thread, and has its messages sent. */
    <T> T call(Supplier<T> action) {
        try {
            synchronized (this) {
                called = true;
                return action.get();
            }
        } finally {
            wake.run();
        }
    }

    void run(Runnable action) {
        var unused = call(() -> {
            action.run();
            return true;
        });
    }

    /** Waits while the backlog is full, unless this thread is an event loop. */
    synchronized void awaitRoom() {
        waiting++;
        try {
            for (long seen = -1; calls.isFull() && now != seen && !IS_EVENT_LOOP.get(); ) {
                seen = now;
                wake.run();
                wait(STUCK_LOOP_MS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UncheckedIOException(new InterruptedIOException("interrupted while waiting to send"));
        } finally {
            waiting--;
        }
    }

    /** The event loop has taken the monitor. */
    void beginTurn(long nowNanos) {
        now = nowNanos;
        if (!Thread.currentThread().equals(loop)) {
            loop = Thread.currentThread();
            IS_EVENT_LOOP.set(true);
        }
        callbacks.recycle();
    }

    /** Whether a user has called since this was last asked. */
    boolean takeCalled() {
        boolean was = called;
        called = false;
        return was;
    }

    /** The event loop is about to release the monitor. Returns whether it must then run the callbacks. */
    boolean endTurn() {
        if (waiting > 0 && !calls.isFull()) {
            notifyAll();
        }
        return callbacks.take();
    }
}
