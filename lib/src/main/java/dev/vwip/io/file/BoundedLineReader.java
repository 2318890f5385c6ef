package dev.vwip.io.file;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines of a bounded length, however they end. BufferedReader has no bound, and with LineNumberReader, a character at
 * a time, encoding 100,000 lines takes 5.6 s of CPU in place of 4.4 s.
 */
public final class BoundedLineReader {
    public static final int MAX_LINE_CHARACTERS = 4 << 20;

    private final Reader in;
    private final char[] chunk = new char[1 << 13];
    private int position;
    private int limit;
    private long number;
    private boolean afterReturn;

    public BoundedLineReader(Reader in) {
        this.in = in;
    }

    /** The number of the line last asked for. */
    public long number() {
        return number;
    }

    @Nullable
    public String next() throws IOException {
        number++;
        if (afterReturn && fill() && chunk[position] == '\n') {
            position++;
        }
        StringBuilder line = new StringBuilder();
        while (fill()) {
            if (appendsToEnd(line)) {
                afterReturn = chunk[position++] == '\r';
                return line.toString();
            }
        }
        return line.isEmpty() ? null : line.toString();
    }

    private boolean appendsToEnd(StringBuilder line) {
        int start = position;
        while (position < limit && chunk[position] != '\n' && chunk[position] != '\r') {
            position++;
        }
        if (line.append(chunk, start, position - start).length() > MAX_LINE_CHARACTERS) {
            throw new BadInputException("a line may have " + MAX_LINE_CHARACTERS + " characters at most");
        }
        return position < limit;
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(chunk));
        }
        return position < limit;
    }
}
