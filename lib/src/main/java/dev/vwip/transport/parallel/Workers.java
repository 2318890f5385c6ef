package dev.vwip.transport.parallel;

import dev.vwip.transport.Outbox;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;

/**
 * A node's own thread, and those that help it within a poll. They come with the {@link Outbox}, which they may then all use at
 * once, each for other peers. So a node whose driver or wrapper knows nothing of them has one thread.
 */
public final class Workers {
    private static final Workers ONE = new Workers(List.of(), () -> {});

    private record SharedOutbox(Outbox target, Workers workers) implements Outbox {
        @Override
        public void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
            target.send(to, bytes, length, segmentBytes);
        }
    }

    private final List<? extends Executor> helpers;
    private final Runnable flush;

    /** {@code flush} sends off what the calling thread has put in the outbox. */
    public Workers(List<? extends Executor> helpers, Runnable flush) {
        this.helpers = helpers;
        this.flush = flush;
    }

    public static Workers of(Outbox out) {
        return out instanceof SharedOutbox shared ? shared.workers() : ONE;
    }

    /** Declares that these threads may use an outbox at once. {@link #of} finds them in the result. */
    public Outbox share(Outbox out) {
        return helpers.isEmpty() ? out : new SharedOutbox(out, this);
    }

    public int count() {
        return 1 + helpers.size();
    }

    /**
     * Runs jobs side by side, numbered from 0, and at most {@link #count} of them. The caller runs each that its helper has not
     * begun. What they send leaves after all that was sent before, and before all that is sent later.
     *
     * @throws RuntimeException if a job has thrown, once all of them have ended
     */
    public void run(int jobs, IntConsumer job) {
        if (jobs == 1) {
            job.accept(0);
            return;
        }
        flush.run();
        List<FutureTask<Boolean>> runOnce = new ArrayList<>(jobs);
        CompletableFuture<?>[] ends = new CompletableFuture<?>[jobs];
        for (int i = 0; i < jobs; i++) {
            int number = i;
            ends[i] = CompletableFuture.runAsync(
                    () -> runAndFlush(job, number), task -> runOnce.add(new FutureTask<>(task, true)));
        }
        for (int i = 1; i < jobs; i++) {
            helpers.get(i - 1).execute(runOnce.get(i));
        }
        runOnce.forEach(FutureTask::run);
        CompletableFuture.allOf(ends).join();
    }

    private void runAndFlush(IntConsumer job, int number) {
        try {
            job.accept(number);
        } finally {
            flush.run();
        }
    }
}
