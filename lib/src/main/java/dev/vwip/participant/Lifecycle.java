package dev.vwip.participant;

import dev.vwip.participant.callback.CallbackQueue;
import dev.vwip.participant.callback.PendingCalls;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.connection.RemoteBubbles;
import dev.vwip.participant.owned.OwnObjects;
import dev.vwip.transport.Node;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A participant's life as a whole: it becomes ready, drains what it was given, takes its leave, and is closed. */
final class Lifecycle {
    /** A participant that keeps losing its session before it is ready gives up. */
    private static final int MAX_BREAKS_BEFORE_READY = 3;

    private enum Stage {
        OPEN,
        /** It takes no more calls, and finishes those that it has. */
        DRAINING,
        LEAVING,
        CLOSED
    }

    final CompletableFuture<Void> ready = new CompletableFuture<>();
    final CompletableFuture<Void> closed = new CompletableFuture<>();

    /** As {@link #closed}, but it fails if messages were lost. */
    final CompletableFuture<Void> left = new CompletableFuture<>();

    private final RemoteBubbles bubbles;
    private final OwnObjects own;
    private final PendingCalls calls;
    private final CallbackQueue callbacks;
    private Stage stage = Stage.OPEN;
    private String whyOver = "the participant has left";

    private boolean synchronised;
    private long synchronisedBy = Node.NEVER;
    private int breaks;

    Lifecycle(RemoteBubbles bubbles, OwnObjects own, PendingCalls calls, CallbackQueue callbacks) {
        this.bubbles = bubbles;
        this.own = own;
        this.calls = calls;
        this.callbacks = callbacks;
    }

    boolean isOpen() {
        return stage == Stage.OPEN;
    }

    boolean isLeaving() {
        return stage.compareTo(Stage.LEAVING) >= 0;
    }

    boolean isClosed() {
        return stage == Stage.CLOSED;
    }

    /** What a call fails with once it is not open. */
    NoAnswerException over() {
        return new NoAnswerException(whyOver);
    }

    /** The avatar's injection is over. */
    void avatarInjected(@Nullable Throwable failure, long now) {
        Connection connection = bubbles.primary().joined();
        if (failure instanceof Exception reason && isOpen()) {
            giveUp(reason);
        } else if (connection != null && !synchronised) {
            synchronisedBy = connection.dialect().synchronisedBy(now);
        }
    }

    void broke(Exception reason) {
        if (!synchronised && ++breaks >= MAX_BREAKS_BEFORE_READY) {
            giveUp(reason);
        }
    }

    void synchronised() {
        synchronised = true;
        synchronisedBy = Node.NEVER;
        callbacks.add(() -> ready.complete(null));
    }

    void leave() {
        if (isOpen()) {
            stage = Stage.DRAINING;
            calls.drain();
        }
    }

    /** Leaves at once, with nothing drained. */
    void giveUp(Exception reason) {
        callbacks.add(() -> ready.completeExceptionally(reason));
        whyOver = isOpen() ? "the participant has given up: " + reason.getMessage() : whyOver;
        calls.drain();
        stage = isClosed() ? stage : Stage.LEAVING;
    }

    /** Goes on to the next stage if it can, and returns when to look again. */
    long poll(long now) {
        if (now >= synchronisedBy) {
            synchronised();
        }
        if (stage == Stage.DRAINING && calls.isDrained()) {
            stage = Stage.LEAVING;
            return now;
        }
        if (stage == Stage.LEAVING && bubbles.count() == 0) {
            close();
        }
        return synchronisedBy;
    }

    private void close() {
        own.abandonAll(over());
        calls.failAll();
        stage = Stage.CLOSED;
        long lost = calls.lost();
        callbacks.add(() -> {
            ready.completeExceptionally(new NoAnswerException("the participant left before it was ready"));
            closed.complete(null);
            if (lost == 0) {
                left.complete(null);
            } else {
                left.completeExceptionally(new UndeliveredException(lost));
            }
        });
    }
}
