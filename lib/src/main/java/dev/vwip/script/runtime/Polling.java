package dev.vwip.script.runtime;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Looks again and again, at growing gaps, until something is so or the time is up. */
public final class Polling {
    private static final long FIRST_GAP_NANOS = 1_000_000;
    private static final long LONGEST_GAP_NANOS = 32_000_000;

    private final Task task;
    private final Supplier<Optional<String>> look;
    private final long endNanos;
    private final CompletableFuture<Optional<String>> result = new CompletableFuture<>();

    private Polling(Task task, Supplier<Optional<String>> look, Duration limit) {
        this.task = task;
        this.look = look;
        endNanos = task.host.nowNanos() + limit.toNanos();
    }

    /** {@code look} gives what is still amiss, and so does the result. */
    public static CompletableFuture<Optional<String>> until(
            Task task, Supplier<Optional<String>> look, Duration limit) {
        Polling polling = new Polling(task, look, limit);
        polling.lookNow(FIRST_GAP_NANOS);
        return polling.result;
    }

    private void lookNow(long gapNanos) {
        try {
            long now = task.host.nowNanos();
            Optional<String> amiss = task.isStopped() ? Optional.empty() : look.get();
            if (amiss.isPresent() && now < endNanos) {
                task.dueNanos = Math.min(endNanos, now + gapNanos);
                task.host.schedule(task.dueNanos, () -> lookNow(Math.min(LONGEST_GAP_NANOS, 2 * gapNanos)));
            } else {
                // The event that met it is queued for printing, and should come before the next command.
                task.host.execute(() -> result.complete(amiss));
            }
        } catch (RuntimeException e) {
            result.completeExceptionally(e);
        }
    }
}
