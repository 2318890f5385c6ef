package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A line of a script. */
public record SourceLine(ScriptSource source, int line) {
    /** A failure that already says where it happened. */
    private static final class Located extends BadInputException {
        private final String reason;

        Located(String where, String reason) {
            super(where + reason);
            this.reason = reason;
        }
    }

    public BadInputException blame(String message) {
        return new Located(source.name.isEmpty() ? "" : source.name + ":" + line + ": ", message);
    }

    /** Names this line in a failure of the user's or the environment's making. Bugs pass as they are. */
    public RuntimeException blame(Throwable failure) {
        if (failure instanceof Located located) {
            return located;
        }
        if (failure instanceof BadInputException || failure instanceof IOException) {
            BadInputException located = blame(describe(failure));
            located.initCause(failure);
            return located;
        }
        return failure instanceof RuntimeException bug ? bug : new IllegalStateException(failure);
    }

    /** A failure's message without its file and line. */
    public static String reason(Throwable failure) {
        return failure instanceof Located located ? located.reason : describe(failure);
    }

    /** Runs a check of this line. */
    public void check(Runnable check) {
        try {
            check.run();
        } catch (BadInputException e) {
            throw blame(e);
        }
    }

    static String describe(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof FileSystemException file && file.getReason() == null) {
            return message
                    + (failure instanceof NoSuchFileException ? ": no such file or directory" : ": permission denied");
        }
        return message;
    }
}
