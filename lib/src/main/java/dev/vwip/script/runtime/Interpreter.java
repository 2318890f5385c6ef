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

/** Runs statements on a host, and keeps what lasts between them: variables, participants and background jobs. */
public final class Interpreter {
    public final Map<String, String> variables;

    public final ActorRegistry actors;
    public final ScriptHost host;
    public final Jobs jobs;
    final Map<String, Command.Action> actions;
    public RandomGenerator random;

    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    public Interpreter(ScriptHost host, Map<String, Command.Action> actions, Consumer<Throwable> onJobFailure) {
        this.host = host;
        this.actions = actions;
        variables = new ConcurrentHashMap<>(host.variables());
        random = new SplittableRandom(host.seed());
        jobs = new Jobs(onJobFailure);
        actors = new ActorRegistry(host);
    }

    public CompletableFuture<Void> run(List<Statement> statements) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        long dueNanos = host.nowNanos();
        host.execute(() -> {
            actors.prepareFor(statements);
            Futures.forward(new Task(this, actors.current, dueNanos, result).run(statements), result);
        });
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
