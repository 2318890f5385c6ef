package dev.vwip.capture.history;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** A temporary file that one thread appends to, and that any number may read once it is flushed. */
public final class SpillFile implements Closeable {
    private final FileChannel channel;
    private ByteBuffer pending = ByteBuffer.allocate(1 << 16);
    private long written;

    public SpillFile() throws IOException {
        channel = FileChannel.open(Files.createTempFile("vwip-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
    }

    public long size() {
        return written + pending.position();
    }

    /** A buffer into which the next so many bytes are put. */
    public ByteBuffer append(int bytes) throws IOException {
        if (pending.remaining() < bytes) {
            flush();
            pending = pending.capacity() < bytes ? ByteBuffer.allocate(bytes) : pending;
        }
        return pending;
    }

    public void flush() throws IOException {
        for (pending.flip(); pending.hasRemaining(); ) {
            written += channel.write(pending, written);
        }
        pending.clear();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** A reader for one thread, which fetches so many bytes at a time. */
    public Window window(int bytes) {
        return new Window(bytes);
    }

    /** The part of the file that was read last. */
    public final class Window {
        private ByteBuffer held;
        private long start;

        private Window(int bytes) {
            held = ByteBuffer.allocate(bytes).limit(0);
        }

        /** A buffer whose next so many bytes are those at the offset. It is valid until the next call. */
        public ByteBuffer at(long offset, int bytes) throws IOException {
            if (offset < start || offset + bytes > start + held.limit()) {
                held = held.capacity() < bytes ? ByteBuffer.allocate(bytes) : held.clear();
                start = offset;
                while (held.position() < bytes) {
                    if (channel.read(held, start + held.position()) < 0) {
                        throw new EOFException("a temporary file ends early");
                    }
                }
                held.flip();
            }
            return held.position((int) (offset - start));
        }
    }
}
