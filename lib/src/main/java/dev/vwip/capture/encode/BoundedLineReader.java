package dev.vwip.capture.encode;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads lines of a bounded length, however they end. */
public final class BoundedLineReader {
    public static final int MAX_LINE_CHARACTERS = 4 << 20;

    /** Gives a line feed for each of the three line ends. */
    private final LineNumberReader in;

    private long number;

    public BoundedLineReader(Reader in) {
        this.in = new LineNumberReader(in);
    }

    /** The number of the line last asked for. */
    public long number() {
        return number;
    }

    @Nullable
    public String next() throws IOException {
        number++;
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next >= 0; next = in.read()) {
            if (next == '\n') {
                return line.toString();
            }
            if (line.append((char) next).length() > MAX_LINE_CHARACTERS) {
                throw new BadInputException("a line may have " + MAX_LINE_CHARACTERS + " characters at most");
            }
        }
        return line.isEmpty() ? null : line.toString();
    }
}
