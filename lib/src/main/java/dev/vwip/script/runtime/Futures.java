package dev.vwip.script.runtime;

import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Small steps on futures. */
public final class Futures {
    /** Shared, so it must never be handed to a user of the library. */
    public static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

    private Futures() {}

    public static void forward(CompletableFuture<?> from, CompletableFuture<Void> to) {
        var unused = from.whenComplete((value, failure) -> {
            if (failure == null) {
                to.complete(null);
            } else {
                to.completeExceptionally(cause(failure));
            }
        });
    }

    /** Like {@code finally}, for a last step that takes time. It has the first's outcome. */
    static <T> CompletableFuture<T> followedBy(CompletableFuture<T> first, Supplier<CompletableFuture<?>> last) {
        return first.handle((value, failure) -> last).thenCompose(Supplier::get).thenCompose(done -> first);
    }

    static Throwable cause(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wrapper = failure instanceof CompletionException || failure instanceof UncheckedIOException;
        return wrapper && cause != null ? cause(cause) : failure;
    }
}
