package dev.vwip.cli.load;

import dev.vwip.cli.common.Console;
import java.util.function.LongSupplier;

/**
 * A run's progress on standard error. A terminal gets one line that is written over and over, and leaves nothing behind.
 * A log gets a new line now and then.
 */
final class StatusLine implements AutoCloseable {
    private static final String ERASE_LINE = "\r\u001b[K";
    private static final long LOG_GAP_NANOS = 5_000_000_000L;

    private final Console console;
    private final LongSupplier clock;
    private long loggedAt;

    StatusLine(Console console, LongSupplier clock) {
        this.console = console;
        this.clock = clock;
        loggedAt = clock.getAsLong();
    }

    void show(String line) {
        if (console.terminals().err()) {
            console.err().append(ERASE_LINE).append(line).flush();
        } else if (clock.getAsLong() - loggedAt >= LOG_GAP_NANOS) {
            loggedAt = clock.getAsLong();
            keep(line);
        }
    }

    /** Writes a line that stays, terminal or not. */
    void keep(String line) {
        erase();
        console.err().println(line);
        console.err().flush();
    }

    private void erase() {
        if (console.terminals().err()) {
            console.err().append(ERASE_LINE).flush();
        }
    }

    @Override
    public void close() {
        erase();
    }
}
