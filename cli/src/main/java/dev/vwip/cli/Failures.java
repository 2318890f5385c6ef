package dev.vwip.cli;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Turns whatever a command threw into one line and an exit status. Only a bug of ours shows a stack trace. */
final class Failures {
    private Failures() {}

    static int report(Console console, Throwable thrown) {
        Throwable failure = unwrapped(thrown);
        if (Console.isClosedPipe(failure)) {
            return Exit.OK;
        }
        if (failure instanceof BadInputException) {
            return say(console, String.valueOf(failure.getMessage()), Exit.FINDINGS);
        }
        if (failure instanceof CharacterCodingException) {
            return say(console, "the input is not UTF-8 text", Exit.FINDINGS);
        }
        if (failure instanceof IOException io) {
            return say(console, describe(io), Exit.ENVIRONMENT);
        }
        if (failure instanceof UnsatisfiedLinkError) {
            String platform = System.getProperty("os.name") + " " + System.getProperty("os.arch");
            return say(
                    console,
                    "a native library does not load on " + platform + ": " + failure.getMessage(),
                    Exit.ENVIRONMENT);
        }
        if (failure instanceof OutOfMemoryError) {
            long megabytes = Runtime.getRuntime().maxMemory() >> 20;
            return say(
                    console,
                    "out of memory in a heap of " + megabytes + " MB; VWIP_OPTS=-Xmx" + 2 * megabytes + "m allows more",
                    Exit.ENVIRONMENT);
        }
        console.complain("this is a bug in vwip; please report it with the trace below");
        failure.printStackTrace(console.err());
        return Exit.BUG;
    }

    private static int say(Console console, String message, int status) {
        console.complain(message);
        return status;
    }

    private static Throwable unwrapped(Throwable failure) {
        boolean wrapper = failure instanceof UncheckedIOException
                || failure instanceof ExecutionException
                || failure instanceof CompletionException;
        Throwable cause = failure.getCause();
        return wrapper && cause != null ? unwrapped(cause) : failure;
    }

    private static String describe(IOException failure) {
        if (failure instanceof FileSystemException file) {
            return file.getFile() + ": " + reason(file);
        }
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        return failure instanceof UnknownHostException && !message.contains(" ") ? message + ": unknown host" : message;
    }

    private static String reason(FileSystemException failure) {
        if (failure.getReason() != null) {
            return uncapitalised(failure.getReason());
        } else if (failure instanceof NoSuchFileException) {
            return "no such file or directory";
        } else if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "already exists";
        }
        return failure instanceof NotDirectoryException ? "not a directory" : "cannot be used";
    }

    /** Lowers the capital that starts a sentence, and leaves one that starts an acronym. */
    static String uncapitalised(String text) {
        return text.length() > 1 && Character.isLowerCase(text.charAt(1))
                ? Character.toLowerCase(text.charAt(0)) + text.substring(1)
                : text;
    }
}
