package dev.vwip.schema.check;

import dev.vwip.schema.Document;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where included files are read from. Several threads may call one at once. */
public interface IncludeSource {
    /** The files of this machine. A pipe or a device, which might never end, is refused. */
    IncludeSource DISK = new IncludeSource() {
        @Override
        public byte[] read(Path file) throws IOException {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new FileSystemException(file.toString(), null, "it is not a plain file");
            }
            return Document.bytes(file);
        }
    };

    /**
     * Reads no more than {@link Document#MAX_BYTES} + 1 bytes of a file.
     *
     * @param file the including file's path with the {@code href} in place of its name, normalised
     * @throws java.nio.file.NoSuchFileException where there is none
     */
    byte[] read(Path file) throws IOException;
}
