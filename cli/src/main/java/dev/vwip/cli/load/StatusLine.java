package dev.vwip.cli.load;

import dev.vwip.cli.common.Console;

/** One line on standard error that is written over and over. It shows only on a terminal, and leaves nothing behind. */
final class StatusLine implements AutoCloseable {
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Console console;

    StatusLine(Console console) {
        this.console = console;
    }

    void show(String line) {
        if (console.terminals().err()) {
            console.err().append(ERASE_LINE).append(line).flush();
        }
    }

    /** Writes a line that stays, terminal or not. */
    void keep(String line) {
        show("");
        console.err().println(line);
    }

    @Override
    public void close() {
        show("");
    }
}
