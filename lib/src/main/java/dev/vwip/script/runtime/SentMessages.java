package dev.vwip.script.runtime;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.io.BadInputException;
import dev.vwip.script.syntax.SourceLine;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Counts the messages that commands have sent without waiting, until each is confirmed or lost. A loss is final. */
final class SentMessages {
    private final Consumer<Throwable> onLoss;
    private CompletableFuture<Void> settled = Futures.DONE;
    private int pending;
    private int lost;

    /** Gives the failure for a count, with the line and the cause of the first loss. */
    private @Nullable IntFunction<BadInputException> blame;

    /** {@code onLoss} is told once none is on its way any more, so that it has the whole count. */
    SentMessages(Consumer<Throwable> onLoss) {
        this.onLoss = onLoss;
    }

    /** The future must complete in one of the host's tasks. */
    void add(SourceLine line, CompletableFuture<?> confirmed) {
        if (pending++ == 0) {
            settled = new CompletableFuture<>();
        }
        var unused = confirmed.whenComplete((done, failure) -> {
            if (failure != null && lost++ == 0) {
                blame = count -> line.blame(counted(count, "message") + (count == 1 ? " was" : " were")
                        + " not delivered: " + Futures.cause(failure).getMessage());
            }
            if (--pending == 0) {
                settle();
            }
        });
    }

    private void settle() {
        CompletableFuture<Void> waiting = settled;
        loss().ifPresent(onLoss);
        waiting.complete(null);
    }

    Optional<Throwable> loss() {
        return Optional.ofNullable(blame).map(failure -> failure.apply(lost));
    }

    boolean hasLosses() {
        return lost > 0;
    }

    /** Completes when none is on its way, and any loss has been told. */
    CompletableFuture<Void> settled() {
        return settled;
    }
}
