package dev.vwip.io.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens files that people name. A directory is refused here, because the system's own error does not name it. */
public final class InputFile {
    private InputFile() {}

    /** The stream is not buffered. */
    public static InputStream open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FileSystemException(file.toString(), null, "is a directory");
        }
        return Files.newInputStream(file);
    }

    /** Reads no more than {@code most} bytes from the start. */
    public static byte[] head(Path file, int most) throws IOException {
        try (InputStream in = open(file)) {
            return in.readNBytes(most);
        }
    }

    /** For a file that other code will open, with errors that say less. */
    public static void requireReadable(Path file) throws IOException {
        open(file).close();
    }
}
