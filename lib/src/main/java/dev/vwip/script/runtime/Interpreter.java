package dev.vwip.script.runtime;

import dev.vwip.script.ScriptHost;
import dev.vwip.script.syntax.Statement;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Runs statements on a host, and keeps what lasts between them: variables, participants and background jobs. */
public final class Interpreter {
    public final Map<String, String> variables;

    public final ActorRegistry actors;
    public final ScriptHost host;
    public final Jobs jobs;
    final Map<String, Command.Action> actions;
    final OrderedOutput output;
    final Consumer<Throwable> onLateFailure;
    public RandomGenerator random;

    /** What the scripts that were {@link #feed fed} have sent. */
    private final SentMessages fed;

    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    /** {@code onLateFailure} hears of what fails when no script is waiting for it. */
    public Interpreter(ScriptHost host, Map<String, Command.Action> actions, Consumer<Throwable> onLateFailure) {
        this.host = host;
        this.actions = actions;
        variables = new ConcurrentHashMap<>(host.variables());
        random = new SplittableRandom(host.seed());
        jobs = new Jobs(onLateFailure);
        this.onLateFailure = onLateFailure;
        output = new OrderedOutput(host);
        fed = new SentMessages(onLateFailure);
        actors = new ActorRegistry(host, output::print);
    }

    /** Completes when the statements have run, and the bubble has confirmed what they sent. */
    public CompletableFuture<Void> run(List<Statement> statements) {
        return start(statements, null);
    }

    /** Completes when they have run. {@link #finish} waits for the confirmations. */
    public CompletableFuture<Void> feed(List<Statement> statements) {
        return start(statements, fed);
    }

    private CompletableFuture<Void> start(List<Statement> statements, @Nullable SentMessages shared) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        long dueNanos = host.nowNanos();
        host.execute(() -> {
            actors.prepareFor(statements);
            Task task = new Task(this, actors.current, dueNanos, result, shared);
            CompletableFuture<Void> ran = task.run(statements);
            // A failure waits too: the count of what was lost says more than the next command's complaint.
            Futures.forward(
                    Futures.followedBy(
                            ran, () -> shared == null || ran.isCompletedExceptionally() ? task.settle() : Futures.DONE),
                    result);
        });
        return result;
    }

    /** As {@link dev.vwip.script.ScriptSession#finish}. */
    public CompletableFuture<Void> finish() {
        CompletableFuture<Void> result = new CompletableFuture<>();
        host.execute(() -> Futures.forward(
                (host.keepsHandlers() ? jobs.handlersEnded() : Futures.DONE)
                        .thenCompose(ended -> fed.settled())
                        .thenCompose(settled -> output.flushed())
                        .thenRun(() -> {
                            if (!host.survivesFailedRequests()) {
                                actors.requireConnected();
                            }
                        }),
                result));
        return result;
    }

    public boolean isClosed() {
        return closed.isDone();
    }

    public CompletableFuture<Void> closed() {
        return closed.copy();
    }

    public void close() {
        closed.complete(null);
        host.execute(() -> {
            jobs.stopAll();
            actors.stopListening();
        });
    }
}
