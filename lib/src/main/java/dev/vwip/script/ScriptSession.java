package dev.vwip.script;

import dev.vwip.io.Printable;
import dev.vwip.participant.Participant;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * What lasts from one script to the next, as it does between the lines typed at a prompt: variables, participants and
 * background jobs. Any thread may call it.
 */
public final class ScriptSession implements AutoCloseable {
    final ScriptHost host;
    final Map<String, String> variables;
    final Cast cast;
    final Jobs jobs;
    RandomGenerator random;
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    /** Starts a session. {@code onJobFailure} hears of each background job that fails, in one of the host's tasks. */
    public ScriptSession(ScriptHost host, Consumer<Throwable> onJobFailure) {
        this.host = host;
        variables = new ConcurrentHashMap<>(host.variables());
        random = new SplittableRandom(host.seed());
        jobs = new Jobs(onJobFailure);
        cast = new Cast(host);
    }

    /**
     * Runs a script. Its background jobs go on afterwards.
     *
     * @return fails with a {@link dev.vwip.io.BadInputException} that names file and line; cancelling it stops the script
     */
    public CompletableFuture<Void> run(Script script) {
        CompletableFuture<Void> result = new CompletableFuture<>();
        long dueNanos = host.nowNanos();
        host.execute(() -> {
            cast.prepareFor(script);
            Task task = new Task(this, cast.current, dueNanos, result);
            Futures.forward(task.run(script.statements), result);
        });
        return result;
    }

    /** Whether it was closed, or a script said {@code quit}. */
    public boolean isClosed() {
        return closed.isDone();
    }

    /** Completes when it is closed. */
    public CompletableFuture<Void> closed() {
        return closed.copy();
    }

    /** The participant that the next script starts as. */
    public Participant participant() {
        return cast.current.participant();
    }

    /** Stops every script and job. Participants stay connected: they are the host's. */
    @Override
    public void close() {
        closed.complete(null);
        host.execute(() -> {
            jobs.stopAll();
            cast.stopListening();
        });
    }

    void print(Tone tone, String line) {
        if (host.prints()) {
            host.print(tone, Printable.escape(line));
        }
    }
}
