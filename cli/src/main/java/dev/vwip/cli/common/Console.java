package dev.vwip.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.file.InputFile;
import dev.vwip.io.file.NamedOutputStream;
import dev.vwip.io.file.OutputFile;
import dev.vwip.io.text.Printable;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Objects;

/** A command's standard streams. A command that declares a constructor taking one is given it. */
public final class Console {
    private final InputStream in;
    private final OutputStream out;
    private final PrintWriter err;
    private final Terminals terminals;

    /** Which of the standard streams are terminals. */
    public record Terminals(boolean in, boolean out, boolean err) {
        public static final Terminals NONE = new Terminals(false, false, false);

        /** Java cannot tell the streams apart, so the launcher lists the descriptors that are terminals. */
        private static Terminals ofProcess() {
            String listed = System.getProperty("vwip.terminals");
            String descriptors = listed != null ? listed : interactive() ? "012" : "";
            return new Terminals(descriptors.contains("0"), descriptors.contains("1"), descriptors.contains("2"));
        }

        /** Java 22 to 24 offer a console whether or not there is a terminal. */
        private static boolean interactive() {
            int java = Runtime.version().feature();
            return (java < 22 || java > 24) && Objects.nonNull(System.console());
        }
    }

    /** Writes a result. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public Console(InputStream in, OutputStream out, OutputStream err, Terminals terminals) {
        this.in = in;
        this.out = new BufferedOutputStream(new NamedOutputStream("standard output", out), 1 << 16);
        this.err = new PrintWriter(new OutputStreamWriter(err, UTF_8), true);
        this.terminals = terminals;
    }

    /** The streams of this process. */
    public static Console ofProcess() {
        return new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Terminals.ofProcess());
    }

    /** Whether the failure is that of a write to a pipe whose reader has gone, as Unix or Windows words it. */
    public static boolean isClosedPipe(Throwable failure) {
        return failure instanceof FileSystemException write
                && String.valueOf(write.getReason()).matches("Broken pipe.*|The pipe .*");
    }

    public InputStream in() {
        return in;
    }

    /** Standard output, buffered; it is flushed when the command ends. */
    public OutputStream out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    public Terminals terminals() {
        return terminals;
    }

    /** Whether standard output should be coloured. */
    public boolean colour() {
        return terminals.out() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }

    /** Writes a line to standard output as it is: the caller escapes text that is not ours. */
    public void println(String line) throws IOException {
        out.write((line + "\n").getBytes(UTF_8));
    }

    /** Writes one escaped line to standard error. */
    public void complain(String message) {
        err.println("vwip: " + Printable.escape(message));
    }

    /** Opens a file, or standard input for {@code -}. The stream is not buffered. */
    public InputStream open(Path file) throws IOException {
        return isStandard(file) ? in : InputFile.open(file);
    }

    /** Writes a file whole or not at all, or standard output for {@code -}. */
    public void write(Path file, Content content) throws IOException {
        if (isStandard(file)) {
            content.writeTo(out);
            return;
        }
        try (OutputFile output = OutputFile.create(file)) {
            content.writeTo(output.stream());
            output.commit();
        }
    }

    public static boolean isStandard(Path file) {
        return file.toString().equals("-");
    }
}
