package dev.vwip.cli.bubble;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.vwip.io.text.Printable;
import dev.vwip.udp.RealClock;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Writes a bubble's log on a thread of its own. When nobody reads it, lines are dropped and the bubble goes on. */
final class ServerLog implements AutoCloseable {
    enum Format {
        TEXT,
        JSON
    }

    private static final int MAX_WAITING_LINES = 4096;
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private final PrintWriter err;
    private final Format format;
    private final String bubble;
    private final AtomicLong dropped = new AtomicLong();
    private final ThreadPoolExecutor writer = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MAX_WAITING_LINES),
            (line, full) -> dropped.incrementAndGet());

    /** {@code bubble} is a name for each line where several bubbles share the stream, and is otherwise empty. */
    ServerLog(PrintWriter err, Format format, String bubble) {
        this.err = err;
        this.format = format;
        this.bubble = bubble;
    }

    void warn(String message) {
        add(Level.WARNING, message);
    }

    void add(Level level, String message) {
        Instant time = RealClock.wallTime();
        writer.execute(() -> {
            long lost = dropped.getAndSet(0);
            if (lost > 0) {
                write(time, Level.WARNING, lost + " lines of this log were dropped, because it was not read in time");
            }
            write(time, level, message);
        });
    }

    private void write(Instant time, Level level, String message) {
        String word = level == Level.WARNING ? "WARN" : level.name();
        err.println(
                switch (format) {
                    case TEXT ->
                        TIME.format(time) + " " + word + " "
                                + Printable.escape((bubble.isEmpty() ? "" : "[" + bubble + "] ") + message);
                    case JSON ->
                        "{\"time\":" + quoted(TIME.format(time))
                                + ",\"level\":" + quoted(word.toLowerCase(Locale.ROOT))
                                + (bubble.isEmpty() ? "" : ",\"bubble\":" + quoted(bubble))
                                + ",\"message\":" + quoted(message) + "}";
                });
    }

    /** The message is the same as in a text log, so it is still safe once a tool has taken it out for a terminal. */
    private static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(Printable.escape(text))) + '"';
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
