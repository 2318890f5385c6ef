package dev.vwip.script.runtime;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A loop. With a period, round n is due n periods after the start, and one that is late starts at once. */
public final class RepeatLoop {
    private final Call call;
    private final Task task;
    private final String counter;
    private final long count;
    private final long periodNanos;
    private final long startNanos;
    private final long limitNanos;
    private long done;

    public RepeatLoop(Call call, String counter, long count, Duration period, Optional<Duration> limit) {
        this.call = call;
        this.counter = counter;
        this.count = count;
        task = call.task;
        periodNanos = period.toNanos();
        startNanos = task.dueNanos;
        limitNanos = limit.map(Duration::toNanos).orElse(Long.MAX_VALUE);
    }

    public CompletableFuture<Void> start() {
        return task.withLocal(counter, "0", () -> task.loop(this::next));
    }

    private @Nullable CompletableFuture<?> next() {
        long elapsedNanos = periodNanos > 0 ? done * periodNanos : task.host.nowNanos() - startNanos;
        if (done >= count || elapsedNanos >= limitNanos) {
            return null;
        }
        task.locals.put(counter, String.valueOf(++done));
        return periodNanos > 0 && done > 1
                ? task.sleepUntil(startNanos + elapsedNanos).thenCompose(awake -> call.runBody())
                : call.runBody();
    }
}
