package dev.vwip.cli.bubble;

import dev.vwip.io.text.Printable;
import java.io.PrintWriter;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Writes a bubble's log on a thread of its own. When nobody reads it, lines are dropped and the bubble goes on. */
final class ServerLog implements Consumer<String>, AutoCloseable {
    private static final int MAX_WAITING_LINES = 4096;

    private final PrintWriter err;
    private final AtomicLong dropped = new AtomicLong();
    private final ThreadPoolExecutor writer = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING_LINES),
            (line, full) -> dropped.incrementAndGet());

    ServerLog(PrintWriter err) {
        this.err = err;
    }

    @Override
    public void accept(String line) {
        writer.execute(() -> {
            long lost = dropped.getAndSet(0);
            if (lost > 0) {
                err.println(lost + " lines of this log were dropped, because it was not read in time");
            }
            err.println(Printable.escape(line));
        });
    }

    @Override
    public void close() {
        writer.shutdown();
        try {
            writer.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
