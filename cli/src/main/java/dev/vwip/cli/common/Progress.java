package dev.vwip.cli.common;

import dev.vwip.io.text.Printable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A progress bar on standard error. It shows only on a terminal, only once the work has lasted half a second, and
 * leaves nothing behind.
 */
public final class Progress implements AutoCloseable {
    /** The total of work whose size is not known. */
    public static final long UNKNOWN = -1;

    private static final long DELAY_NANOS = 500_000_000;
    private static final int WIDTH = 78;
    private static final int TASK_WIDTH = 20;
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Console console;
    private final String task;
    private final long total;
    private final Unit unit;
    private final long startNanos = System.nanoTime();
    private @Nullable ProgressBar bar;
    private volatile boolean closed;

    /** What is counted: {@code size} steps are shown as one {@code name}. */
    public record Unit(String name, long size) {
        public static final Unit ITEMS = new Unit("", 1);
        public static final Unit BYTES = new Unit(" MB", 1_000_000);
        public static final Unit MILLISECONDS = new Unit(" s", 1000);
    }

    public Progress(Console console, String task, long total, Unit unit) {
        this.console = console;
        this.task = task;
        this.total = total;
        this.unit = unit;
    }

    /** Sets how much is done. It is cheap enough to call often. */
    public synchronized void stepTo(long done) {
        if (bar != null) {
            bar.stepTo(done);
        } else if (!closed && console.terminals().err() && System.nanoTime() - startNanos > DELAY_NANOS) {
            bar = show(done);
        }
    }

    /** Returns the stream, with each byte read from it counted as a step. */
    public InputStream track(InputStream stream) {
        return new FilterInputStream(stream) {
            private long done;

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = in.read(target, offset, length);
                done += Math.max(count, 0);
                stepTo(done);
                return count;
            }
        };
    }

    /** Writes a line to standard error, as {@link Console#complain} does, above the bar. */
    public synchronized void complain(String message) {
        synchronized (console.err()) {
            console.err().print(bar == null ? "" : ERASE_LINE);
            console.complain(message);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (bar != null) {
            bar.close();
            bar = null;
            synchronized (console.err()) {
                console.err().append(ERASE_LINE).flush();
            }
        }
    }

    private ProgressBar show(long done) {
        String name = Printable.escape(task);
        return new ProgressBarBuilder()
                .setTaskName(name.length() > TASK_WIDTH ? name.substring(0, TASK_WIDTH - 3) + "..." : name)
                .setInitialMax(total)
                .startsFrom(done, Duration.ofNanos(System.nanoTime() - startNanos))
                .setUnit(unit.name, unit.size)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                .build();
    }

    private void draw(String line) {
        synchronized (console.err()) {
            if (!closed) {
                console.err().append(ERASE_LINE).append(line).flush();
            }
        }
    }
}
