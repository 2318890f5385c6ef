package dev.vwip.script.runtime;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Event;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.syntax.Statement;
import dev.vwip.wire.Failure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** The job that {@code on} starts. It runs its body for one event after another, each time in a task of its own. */
public final class EventHandler {
    static final int MAX_WAITING = 10_000;

    private record Waiting(Stimulus stimulus, long dueNanos) {}

    private final Statement statement;
    private final ScriptHost host;
    private final ScriptActor actor;
    private final Task job;
    private final Predicate<Stimulus> wanted;
    private final Deque<Waiting> waiting = new ArrayDeque<>(0);

    /** How many more events it accepts. */
    private final AtomicLong unoffered;

    /** How many more it has to finish or to skip. */
    private long unhandled;

    private CompletableFuture<Void> round = Futures.DONE;
    private boolean busy;
    private boolean warned;

    public EventHandler(Call call, Predicate<Stimulus> wanted, long times) {
        this.wanted = wanted;
        statement = call.statement;
        host = call.session.host;
        actor = call.actor();
        job = call.task.child();
        unoffered = new AtomicLong(times);
        unhandled = times;
    }

    /** Gives its number as a job. */
    public long start() {
        long number = job.session.jobs.add(statement.text(), job, true);
        actor.handlers.add(this);
        var unused = job.outcome.whenComplete((done, failure) -> stop());
        next();
        return number;
    }

    /** Whether it takes the event. It is called on the participant's event loop. */
    boolean offer(Stimulus stimulus) {
        if (!wanted.test(stimulus) || unoffered.getAndDecrement() <= 0) {
            return false;
        }
        Waiting latest = new Waiting(stimulus, host.nowNanos());
        host.execute(() -> add(latest));
        return true;
    }

    private void add(Waiting latest) {
        if (job.isStopped()) {
            skip(latest);
            return;
        }
        if (waiting.size() == MAX_WAITING) {
            skip(waiting.remove());
            warnOnce();
        }
        waiting.add(latest);
        next();
    }

    private void warnOnce() {
        if (!warned) {
            warned = true;
            failed(statement.line().blame("this handler is " + MAX_WAITING + " events behind, and skips the oldest"));
        }
    }

    private void next() {
        if (busy || job.isStopped()) {
            return;
        }
        if (unhandled == 0) {
            job.outcome.complete(null);
        } else if (!waiting.isEmpty()) {
            run(waiting.remove());
        }
    }

    private void run(Waiting event) {
        Task task = job.child();
        task.dueNanos = event.dueNanos();
        task.locals.putAll(event.stimulus().variables());
        Event.Interacted asked = event.stimulus().asked();
        if (asked != null) {
            awaitAnswer(task, asked);
        }
        busy = true;
        round = task.outcome;
        var unused = round.whenComplete((done, failure) -> {
            if (failure != null && !job.isStopped()) {
                failed(Futures.cause(failure));
            }
            host.execute(() -> {
                unhandled--;
                busy = false;
                next();
            });
        });
        task.runToOutcome(statement.body());
    }

    /** A body that gives no answer has accepted, unless it failed. */
    private void awaitAnswer(Task task, Event.Interacted asked) {
        CompletableFuture<ScriptActor.Reply> reply = new CompletableFuture<>();
        task.reply = reply;
        var unusedSent = reply.thenAccept(given -> ScriptActor.answer(asked, given));
        var unused = task.outcome.whenComplete((done, failure) -> reply.complete(
                failure == null
                        ? actor.standingReply(asked, Failure.NONE)
                        : new ScriptActor.Reply(Failure.UNSUPPORTED, "")));
    }

    private void failed(Throwable failure) {
        if (host.keepsHandlers() && failure instanceof BadInputException bad) {
            host.handlerFailed(bad);
        } else {
            job.outcome.completeExceptionally(failure);
        }
    }

    private void skip(Waiting event) {
        unhandled--;
        Event.Interacted asked = event.stimulus().asked();
        if (asked != null) {
            ScriptActor.answer(asked, actor.standingReply(asked, Failure.UNSUPPORTED));
        }
    }

    private void stop() {
        actor.handlers.remove(this);
        round.cancel(false);
        waiting.forEach(this::skip);
        waiting.clear();
    }
}
