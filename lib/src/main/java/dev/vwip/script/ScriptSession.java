package dev.vwip.script;

import dev.vwip.participant.Participant;
import dev.vwip.script.commands.CommandCatalog;
import dev.vwip.script.commands.Suggester;
import dev.vwip.script.runtime.Interpreter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * What lasts from one script to the next, as it does between the lines typed at a prompt: variables, participants and
 * background jobs. Any thread may call it.
 */
public final class ScriptSession implements AutoCloseable {
    private final Interpreter interpreter;

    /**
     * Starts a session. {@code onJobFailure} hears, in one of the host's tasks, of each background job that fails, and of
     * messages that are lost when no script is waiting for them.
     */
    public ScriptSession(ScriptHost host, Consumer<Throwable> onJobFailure) {
        interpreter = new Interpreter(host, CommandCatalog.ACTIONS, onJobFailure);
    }

    /**
     * Runs a script, and waits until the bubble has confirmed what it sent. Its background jobs go on afterwards.
     *
     * @return fails with a {@link dev.vwip.io.BadInputException} that names file and line; cancelling it stops the script
     */
    public CompletableFuture<Void> run(Script script) {
        return interpreter.run(script.statements);
    }

    /**
     * As {@link #run}, without the wait for confirmations, so that lines that come one by one do not cost a round trip
     * each. {@link #finish} must follow. Once a message is lost, every script that is fed fails.
     */
    public CompletableFuture<Void> feed(Script script) {
        return interpreter.feed(script.statements);
    }

    /**
     * Completes once all that was fed is confirmed, or told to {@code onJobFailure}. It fails if a participant's session
     * has been ended, and it has not joined again.
     */
    public CompletableFuture<Void> finish() {
        return interpreter.finish();
    }

    /** Whether it was closed, or a script said {@code quit}. */
    public boolean isClosed() {
        return interpreter.isClosed();
    }

    /** Completes when it is closed. */
    public CompletableFuture<Void> closed() {
        return interpreter.closed();
    }

    /** The participant that the next script starts as. */
    public Participant participant() {
        return interpreter.actors.current.participant();
    }

    /** Completions of the last word of {@code line}, or of a new one if it ends in a space. No line makes it fail. */
    public List<Suggestion> suggest(String line) {
        return Suggester.suggest(interpreter, line);
    }

    /** Stops every script and job. Participants stay connected: they are the host's. */
    @Override
    public void close() {
        interpreter.close();
    }
}
