package dev.vwip.io.file;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;

/** Says where a write failed: the system's own "No space left on device" names no file. */
public final class NamedOutputStream extends FilterOutputStream {
    private final String name;

    /** A failed write throws a {@link FileSystemException} whose file is {@code name}. */
    public NamedOutputStream(String name, OutputStream out) {
        super(out);
        this.name = name;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
        } catch (IOException e) {
            FileSystemException named = new FileSystemException(name, null, e.getMessage());
            named.initCause(e);
            throw named;
        }
    }
}
