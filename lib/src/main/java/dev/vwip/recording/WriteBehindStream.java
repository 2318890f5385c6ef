package dev.vwip.recording;

import dev.vwip.io.text.Plural;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A capture's way to its file, on which a slow disk never holds up the event loop. Each write is one datagram's record.
 * When too much waits, a record is left out whole, so the file stays readable. The log is told when that begins and when
 * a write fails, and {@link #requireComplete} or {@link #close} then throws.
 */
final class WriteBehindStream extends OutputStream {
    static final int MAX_WAITING_BYTES = 16 << 20;
    private static final int CHUNK_BYTES = 64 << 10;

    /** How long closing waits for a file that takes nothing, such as a pipe that nobody reads. */
    private static final int STALL_SECONDS = 10;

    private final String name;
    private final OutputStream file;
    private final Consumer<String> log;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "vwip-record");
        thread.setDaemon(true);
        return thread;
    });
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private int waitingBytes;
    private long leftOut;
    private volatile @Nullable IOException failure;

    /** Closing {@code file} stays the caller's business. */
    WriteBehindStream(String name, OutputStream file, Consumer<String> log) {
        this.name = name;
        this.file = file;
        this.log = log;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        if (failure != null) {
            return;
        }
        if (waitingBytes + length > MAX_WAITING_BYTES) {
            if (leftOut++ == 0) {
                log.accept(name + " is written too slowly, so datagrams are being left out of the recording");
            }
            return;
        }
        waitingBytes += length;
        chunk.write(bytes, offset, length);
        if (chunk.size() >= CHUNK_BYTES) {
            flush();
        }
    }

    /** Hands what has gathered to the writer, and does not wait for it. */
    @Override
    public synchronized void flush() {
        if (chunk.size() > 0 && !writer.isShutdown()) {
            byte[] bytes = chunk.toByteArray();
            chunk.reset();
            writer.execute(() -> store(bytes));
        }
    }

    /** Writes what has gathered on the caller's thread, before anything has been handed to the writer. */
    synchronized void drain() throws IOException {
        chunk.writeTo(file);
        chunk.reset();
        waitingBytes = 0;
    }

    private void store(byte[] bytes) {
        try {
            if (failure == null) {
                file.write(bytes);
                file.flush();
            }
        } catch (IOException e) {
            failure = e;
            log.accept("the recording has ended: " + e.getMessage());
        }
        synchronized (this) {
            waitingBytes -= bytes.length;
        }
    }

    private synchronized int waitingBytes() {
        return waitingBytes;
    }

    /** Waits until the file has all that was queued. */
    @Override
    public void close() throws IOException {
        synchronized (this) {
            flush();
            writer.shutdown();
        }
        try {
            for (int before = waitingBytes();
                    !writer.awaitTermination(STALL_SECONDS, TimeUnit.SECONDS);
                    before = waitingBytes()) {
                if (waitingBytes() == before) {
                    writer.shutdownNow();
                    throw new IOException(
                            name + " takes no more, so the recording lacks its last " + before + " bytes");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        IOException failed = failure;
        if (failed != null) {
            throw failed;
        }
    }

    /** Fails if any datagram was left out. */
    synchronized void requireComplete() throws IOException {
        if (leftOut > 0) {
            throw new IOException(name + " was written too slowly, and lacks " + Plural.counted(leftOut, "datagram"));
        }
    }
}
