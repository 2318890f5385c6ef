package dev.vwip.script.runtime;

import static java.util.Objects.requireNonNull;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.syntax.Expression;
import dev.vwip.script.syntax.SourceLine;
import dev.vwip.script.syntax.Statement;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One sequence of commands in progress: a script, or a background job. It is touched only in the host's tasks. */
public final class Task implements Expression.Scope {
    /** Variables that every script may read. */
    public static final Set<String> BUILT_IN = Set.of("me", "i");

    /** So many commands run in a row before others, and a cancellation, get their turn. */
    private static final int STEPS_PER_TURN = 64;

    private static final int MAX_SOURCE_DEPTH = 8;

    final Interpreter session;
    public final ScriptHost host;

    /** The variables that are its own: the counters of its loops, and its event's values. */
    final Map<String, String> locals = new HashMap<>(2);

    public final CompletableFuture<Void> outcome;
    public ScriptActor actor;

    /** Takes the answer to the interaction that it handles. */
    public @Nullable CompletableFuture<ScriptActor.Reply> reply;

    /** When the next command should start. Waiting adds to it, so lateness does not pile up. */
    public long dueNanos;

    /** How many {@code as} commands it is inside. */
    private int borrowed;

    /** How many {@code try} and {@code fails} commands it is inside. */
    private int guarded;

    /** How many {@code source} commands it is inside. */
    private int sourced;

    /** Whether the innermost of its {@code try} and {@code fails} commands is a {@code fails}. */
    boolean mustFail;

    boolean isJob;

    /** What it, or the {@code try} that it is in, has sent. */
    private SentMessages sent;

    private int steps;

    /** The last message that it did not wait for. Those before it are confirmed first. */
    private CompletableFuture<Void> lastSent = Futures.DONE;

    /** How many failed requests it has gone on after. */
    private int survived;

    /** The task stops once {@code outcome} is done, whoever does that. A lost message fails it, unless that is {@code shared}. */
    Task(
            Interpreter session,
            ScriptActor actor,
            long dueNanos,
            CompletableFuture<Void> outcome,
            @Nullable SentMessages shared) {
        this.session = session;
        this.host = session.host;
        this.actor = actor;
        this.dueNanos = dueNanos;
        this.outcome = outcome;
        sent = shared != null
                ? shared
                : new SentMessages(loss -> {
                    if (!outcome.completeExceptionally(loss)) {
                        session.onLateFailure.accept(loss);
                    }
                });
    }

    public boolean isStopped() {
        return outcome.isDone() || session.isClosed();
    }

    /** Acts as another participant from now on; at the top of a script that lasts beyond it. */
    public void become(ScriptActor next) {
        actor = next;
        if (!isJob && borrowed == 0) {
            session.actors.current = next;
        }
    }

    public CompletableFuture<Void> run(List<Statement> statements) {
        Iterator<Statement> each = statements.iterator();
        return loop(() -> each.hasNext() ? start(each.next()) : null);
    }

    /** Runs statements as another participant, and then goes back. */
    public CompletableFuture<Void> runAs(ScriptActor other, List<Statement> statements) {
        ScriptActor outer = actor;
        borrowed++;
        actor = other;
        return run(statements).whenComplete((done, failure) -> {
            actor = outer.hasLeft ? session.actors.current : outer;
            borrowed--;
        });
    }

    /** Runs statements, and gives the message with which they failed, if they did. */
    public CompletableFuture<Optional<String>> runGuarded(List<Statement> statements, boolean failureWanted) {
        SentMessages outer = sent;
        boolean outerMustFail = mustFail;
        mustFail = failureWanted;

        guarded++;
        sent = new SentMessages(loss -> {});
        return Futures.followedBy(run(statements), sent::settled).handle((done, failure) -> {
            Throwable thrown = sent.loss().orElse(failure);
            guarded--;
            mustFail = outerMustFail;
            sent = outer;
            if (thrown != null && !(Futures.cause(thrown) instanceof BadInputException)) {
                throw new CompletionException(Futures.cause(thrown));
            }
            return Optional.ofNullable(thrown).map(Futures::cause).map(SourceLine::reason);
        });
    }

    /** Runs statements until what they sent is confirmed, and gives whether all of it was granted and delivered. */
    public CompletableFuture<Boolean> runToConfirmation(List<Statement> statements) {
        int survivedBefore = survived;
        CompletableFuture<Void> before = lastSent;
        return run(statements)
                .thenCompose(ran -> (lastSent == before ? Futures.DONE : await(lastSent))
                        .handle((confirmed, loss) -> loss == null && survived == survivedBefore && !isStopped()));
    }

    /** Runs the statements of another file. */
    public CompletableFuture<Void> runSourced(List<Statement> statements) {
        if (sourced >= MAX_SOURCE_DEPTH) {
            throw new BadInputException("scripts may source each other " + MAX_SOURCE_DEPTH + " deep at most");
        }
        catchUp();
        sourced++;
        return run(statements).whenComplete((done, failure) -> sourced--);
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

    /** After a loss it waits for the whole count, and fails with that. */
    private CompletableFuture<?> start(Statement statement) {
        if (sent.hasLosses()) {
            return settle().thenCompose(settled ->
                    CompletableFuture.failedFuture(sent.loss().orElseThrow()));
        }
        return session.output.isFull()
                ? session.output
                        .flushed()
                        .thenCompose(room ->
                                isStopped() ? Futures.DONE : startNow(statement).thenRun(() -> {}))
                : startNow(statement);
    }

    private CompletableFuture<?> startNow(Statement statement) {
        CompletableFuture<?> step = attempt(
                statement,
                statement.background()
                        ? this::fork
                        : requireNonNull(session.actions.get(statement.command().name())));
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
            throw statement.line().blame(cause);
        }
        survived++;
    }

    private CompletableFuture<?> fork(Call call) {
        Statement statement = call.statement;
        Task job = child();
        long number = session.jobs.add(statement.text(), job, false);
        call.report(() -> "started job " + number);
        job.runToOutcome(List.of(statement.inBackground(false)));
        return Futures.DONE;
    }

    /** A task that goes on beside this one, with a copy of its local variables. */
    Task child() {
        Task job = new Task(session, actor, dueNanos, new CompletableFuture<>(), null);
        job.locals.putAll(locals);
        job.isJob = true;
        job.sourced = sourced;
        return job;
    }

    void runToOutcome(List<Statement> statements) {
        Futures.forward(Futures.followedBy(run(statements), sent::settled), outcome);
    }

    public boolean isJob() {
        return isJob;
    }

    /** Runs a step with a variable of its own. */
    public CompletableFuture<Void> withLocal(String name, String value, Supplier<CompletableFuture<Void>> step) {
        String outer = locals.put(name, value);
        return step.get().whenComplete((done, failure) -> locals.compute(name, (key, inner) -> outer));
    }

    /** Keeps count of a message that it does not wait for. The future that it gives completes in the host's tasks. */
    CompletableFuture<Void> track(SourceLine line, CompletableFuture<Void> confirmed) {
        CompletableFuture<Void> back = new CompletableFuture<>();
        var unused = confirmed.whenComplete((done, failure) -> host.execute(() -> Futures.forward(confirmed, back)));
        if (guarded > 0 || !host.survivesFailedRequests()) {
            sent.add(line, back);
        }
        lastSent = back;
        return back;
    }

    /** Completes when what it has sent is confirmed or lost, and its lines are out. */
    public CompletableFuture<Void> settle() {
        return sent.settled().thenCompose(settled -> session.output.flushed());
    }

    /** Completes at a time, which is when the next command is due. */
    public CompletableFuture<Void> sleepUntil(long timeNanos) {
        CompletableFuture<Void> awake = new CompletableFuture<>();
        dueNanos = timeNanos;
        host.schedule(timeNanos, () -> awake.complete(null));
        return awake;
    }

    /** After work on files, which takes time of its own, the next command is due now. */
    public void catchUp() {
        dueNanos = Math.max(dueNanos, host.nowNanos());
    }

    /** Comes back to the host when something outside is over. The next command is due from that moment. */
    public <T> CompletableFuture<T> await(CompletableFuture<T> outside) {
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
        String value = locals.getOrDefault(name, session.variables.get(name));
        if (value == null && !name.equals("me")) {
            throw new BadInputException(unset(name, session.variables.keySet()));
        }
        return value == null ? actor.name() : value;
    }

    public static String unset(String name, Set<String> known) {
        return "the variable $" + name + " is not set" + NearMiss.hint(name, known);
    }

    @Override
    public RandomGenerator random() {
        return session.random;
    }
}
