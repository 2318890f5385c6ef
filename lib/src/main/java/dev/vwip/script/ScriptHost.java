package dev.vwip.script;

import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Printable;
import dev.vwip.participant.Participant;
import dev.vwip.wire.Vec3;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * What a running {@link Script} needs from its surroundings. A script never blocks and has no thread of its own: all of
 * it runs in the tasks that it gives to {@link #execute} and {@link #schedule}, which must run one at a time.
 *
 * <p>Times are nanoseconds on the host's clock. A command's <em>due</em> time is when it would have started had nothing
 * run late; measuring from there keeps a stall from hiding itself.
 */
public interface ScriptHost {
    /** The participant that commands act as unless told otherwise. It is ready. */
    Participant participant();

    /** The host's clock. */
    long nowNanos();

    /** Runs a task soon, but not within this call. Any thread may call it. */
    void execute(Runnable task);

    /** Runs a task once the clock has reached a time, which may be past, but not within this call. */
    void schedule(long dueNanos, Runnable task);

    /** The same seed gives the same random values and walks. */
    long seed();

    /** The variables that a script starts with, by their names without the {@code $}. */
    default Map<String, String> variables() {
        return Map.of();
    }

    /** Whether anybody reads the output. If not, none is made, and events are not listened to for its sake. */
    default boolean prints() {
        return false;
    }

    /** Takes a line of output, in which control characters have been escaped. */
    default void print(Tone tone, String line) {}

    /** A command such as {@code inject} has sent a request, which is over when {@code done} completes. */
    default void requested(String command, long dueNanos, CompletableFuture<?> done) {}

    /** The same, for a host that wants to know where in the script that was. */
    default void requested(CommandSite site, long dueNanos, CompletableFuture<?> done) {
        requested(site.command(), dueNanos, done);
    }

    /** Whether the script goes on with its next command after a request was refused or got no answer. */
    default boolean survivesFailedRequests() {
        return false;
    }

    /** {@code move} or {@code walk} is about to send a movement. */
    default void moving(UUID objectId, Vec3 location, long dueNanos) {}

    /** {@code say} or {@code act} has sent an action, which the bubble echoes as an event from the same object. */
    default void acted(String command, UUID sourceObjectId, long dueNanos) {}

    /** A command has sent a message that is no request, such as an action; {@code confirmed} fails if it is lost or refused. */
    default void sent(String command, CompletableFuture<?> confirmed) {}

    /** The same, for a host that wants to know where in the script that was. */
    default void sent(CommandSite site, CompletableFuture<?> confirmed) {
        sent(site.command(), confirmed);
    }

    /** The block of a {@code timer} command, which was due at this time, has just ended with nothing refused or lost. */
    default void timed(String name, long dueNanos) {}

    /**
     * Whether {@code on} handlers last as long as the host does. Then a script is not over while it has one, and a handler
     * that fails on one event tells {@link #handlerFailed} and goes on with the next.
     */
    default boolean keepsHandlers() {
        return false;
    }

    /** A handler that is kept has failed on one event. The message names file and line. */
    default void handlerFailed(BadInputException failure) {
        print(Tone.PROBLEM, Printable.escape(String.valueOf(failure.getMessage())));
    }

    /** What a script can reach besides its one participant. Without it, commands such as {@code as} fail. */
    default Optional<Facilities> facilities() {
        return Optional.empty();
    }
}
