package dev.vwip.script;

import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One sequence of commands in progress: a script, or a background job. It is touched only in the host's tasks. */
final class Task implements Expression.Scope {
    /** Variables that every script may read. */
    static final Set<String> BUILT_IN = Set.of("me", "i");

    /** So many commands run in a row before others, and a cancellation, get their turn. */
    private static final int STEPS_PER_TURN = 64;

    final ScriptSession session;
    final ScriptHost host;

    /** The counters of the loops that it is in. */
    final Map<String, String> counters = new HashMap<>(2);

    final CompletableFuture<Void> outcome;
    Actor actor;

    /** When the next command should start. Waiting adds to it, so lateness does not pile up. */
    long dueNanos;

    /** How many {@code as} commands it is inside. */
    int borrowed;

    /** How many {@code try} and {@code fails} commands it is inside. */
    int guarded;

    /** How many {@code source} commands it is inside. */
    int sourced;

    boolean isJob;
    private int steps;

    /** The task stops once {@code outcome} is done, whoever does that. */
    Task(ScriptSession session, Actor actor, long dueNanos, CompletableFuture<Void> outcome) {
        this.session = session;
        this.host = session.host;
        this.actor = actor;
        this.dueNanos = dueNanos;
        this.outcome = outcome;
    }

    boolean isStopped() {
        return outcome.isDone() || session.isClosed();
    }

    /** Acts as another participant from now on; at the top of a script that lasts beyond it. */
    void become(Actor next) {
        actor = next;
        if (!isJob && borrowed == 0) {
            session.cast.current = next;
        }
    }

    CompletableFuture<Void> run(List<Statement> statements) {
        Iterator<Statement> each = statements.iterator();
        return loop(() -> each.hasNext() ? start(each.next()) : null);
    }

    /** Starts steps one after another until there is none. The stack does not grow with their number. */
    CompletableFuture<Void> loop(Supplier<@Nullable CompletableFuture<?>> next) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        advance(next, done);
        return done;
    }

    private void advance(Supplier<@Nullable CompletableFuture<?>> next, CompletableFuture<Void> done) {
        while (++steps % STEPS_PER_TURN != 0) {
            CompletableFuture<?> step = isStopped() ? null : next.get();
            if (step == null) {
                done.complete(null);
                return;
            }
            if (!step.isDone() || step.isCompletedExceptionally()) {
                var unused = step.whenComplete((value, failure) -> resume(next, done, failure));
                return;
            }
        }
        host.schedule(host.nowNanos(), () -> advance(next, done));
    }

    private void resume(
            Supplier<@Nullable CompletableFuture<?>> next, CompletableFuture<Void> done, @Nullable Throwable failure) {
        if (failure == null) {
            advance(next, done);
        } else {
            done.completeExceptionally(Futures.cause(failure));
        }
    }

    private CompletableFuture<?> start(Statement statement) {
        CompletableFuture<?> step = attempt(
                statement,
                statement.background() ? this::fork : statement.command().action());
        return step.isDone() && !step.isCompletedExceptionally()
                ? step
                : step.handle((value, failure) -> failure).thenAccept(failure -> judge(statement, failure));
    }

    private CompletableFuture<?> attempt(Statement statement, Command.Action action) {
        try {
            return action.start(new Call(this, statement));
        } catch (IOException | RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private void judge(Statement statement, @Nullable Throwable failure) {
        if (failure == null) {
            return;
        }
        Throwable cause = Futures.cause(failure);
        boolean ofRequest = cause instanceof RefusedException || cause instanceof NoAnswerException;
        if (!ofRequest || guarded > 0 || !host.survivesFailedRequests()) {
            throw statement.place().blame(cause);
        }
    }

    private CompletableFuture<?> fork(Call call) {
        Statement statement = call.statement;
        Task job = new Task(session, actor, dueNanos, new CompletableFuture<>());
        long number = session.jobs.add(statement.text(), job);
        call.report(() -> "started job " + number);
        job.counters.putAll(counters);
        job.isJob = true;
        job.sourced = sourced;
        Futures.forward(job.run(List.of(statement.inBackground(false))), job.outcome);
        return Futures.DONE;
    }

    /** Completes at a time, which is when the next command is due. */
    CompletableFuture<Void> sleepUntil(long timeNanos) {
        CompletableFuture<Void> awake = new CompletableFuture<>();
        dueNanos = timeNanos;
        host.schedule(timeNanos, () -> awake.complete(null));
        return awake;
    }

    /** After work on files, which takes time of its own, the next command is due now. */
    void catchUp() {
        dueNanos = Math.max(dueNanos, host.nowNanos());
    }

    /** Comes back to the host when something outside is over. The next command is due from that moment. */
    <T> CompletableFuture<T> await(CompletableFuture<T> outside) {
        CompletableFuture<T> back = new CompletableFuture<>();
        var unused = outside.whenComplete((value, failure) -> {
            long overNanos = host.nowNanos();
            host.execute(() -> {
                dueNanos = Math.max(dueNanos, overNanos);
                if (failure == null) {
                    back.complete(value);
                } else {
                    back.completeExceptionally(failure);
                }
            });
        });
        return back;
    }

    @Override
    public String variable(String name) {
        String value = counters.getOrDefault(name, session.variables.get(name));
        if (value == null && !name.equals("me")) {
            throw new BadInputException(unset(name, session.variables.keySet()));
        }
        return value == null ? actor.name() : value;
    }

    static String unset(String name, Set<String> known) {
        return "the variable $" + name + " is not set" + NearMiss.hint(name, known);
    }

    @Override
    public RandomGenerator random() {
        return session.random;
    }
}
