package dev.vwip.script.runtime;

import dev.vwip.io.text.Printable;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.Tone;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

/**
 * A session's lines, in the order of its commands. A command such as {@code say} does not wait for the bubble, but its
 * line does, and so do those after it. It is touched only in the host's tasks.
 */
final class OrderedOutput {
    private static final int MAX_HELD = 10_000;

    private record Held(CompletableFuture<?> until, Runnable print) {}

    private final Deque<Held> held = new ArrayDeque<>(0);
    private final ScriptHost host;

    OrderedOutput(ScriptHost host) {
        this.host = host;
    }

    void print(Tone tone, String line) {
        printIf(Futures.DONE, tone, line);
    }

    /** The line is left out if the future fails. It must complete in one of the host's tasks. */
    void printIf(CompletableFuture<?> confirmed, Tone tone, String line) {
        if (host.prints()) {
            hold(confirmed, () -> host.print(tone, Printable.escape(line)));
        }
    }

    /** Completes once all that it has been given so far is out. */
    CompletableFuture<Void> flushed() {
        CompletableFuture<Void> flushed = new CompletableFuture<>();
        hold(Futures.DONE, () -> flushed.complete(null));
        return flushed;
    }

    boolean isFull() {
        return held.size() >= MAX_HELD;
    }

    private void hold(CompletableFuture<?> until, Runnable print) {
        held.add(new Held(until, print));
        var unused = until.whenComplete((value, failure) -> release());
    }

    private void release() {
        while (!held.isEmpty() && held.element().until().isDone()) {
            Held next = held.remove();
            if (!next.until().isCompletedExceptionally()) {
                next.print().run();
            }
        }
    }
}
