package dev.vwip.script.runtime;

import dev.vwip.script.syntax.Signature;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** A command of the language: how it is written, and what it does. */
public record Command(Signature signature, Action action) {
    /** Starts a command. The future must complete in one of the host's tasks. */
    @FunctionalInterface
    public interface Action {
        CompletableFuture<?> start(Call call) throws IOException;
    }

    /** A command that is over when it returns. */
    @FunctionalInterface
    public interface Immediate {
        void run(Call call) throws IOException;
    }

    public static Command of(Signature signature, Action action) {
        return new Command(signature, action);
    }

    public static Command instant(Signature signature, Immediate immediate) {
        return new Command(signature, call -> {
            immediate.run(call);
            return Futures.DONE;
        });
    }
}
