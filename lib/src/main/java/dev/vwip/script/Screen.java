package dev.vwip.script;

import dev.vwip.io.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Where a shell's output goes, and how it reaches its user. Futures may complete on any thread. */
@FunctionalInterface
public interface Screen {
    /** Takes a line of output, in which control characters have been escaped. */
    void print(Tone tone, String line);

    /** Asks the user for a secret without showing it. */
    default CompletableFuture<String> askSecret(String identifier) {
        return CompletableFuture.failedFuture(new BadInputException(
                "there is no terminal on which to ask for a secret; give it in a file or in the environment"));
    }

    /** Shows a picture until the user has seen enough; empty where there is no terminal to do that on. */
    default Optional<CompletableFuture<Void>> showLive(Picture picture) {
        return Optional.empty();
    }

    /** Text that is drawn again and again. Any thread may draw it. */
    @FunctionalInterface
    interface Picture {
        /** The lines, escaped, for a screen of this size; {@code zoom} is 1 at first, and more when closer. */
        List<String> draw(int columns, int rows, double zoom);
    }
}
