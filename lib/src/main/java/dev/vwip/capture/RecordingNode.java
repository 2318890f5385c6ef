package dev.vwip.capture;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a node, and writes every datagram that it takes or sends to a capture. A failure to write ends the recording
 * and not the node; {@link #finish} then throws it.
 */
public final class RecordingNode implements Node {
    private static final long FLUSH_NANOS = 200_000_000;

    private final Node node;
    private InetSocketAddress local = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private @Nullable CaptureWriter writer;
    private @Nullable IOException failure;
    private long flushAt = NEVER;

    /** Records nothing until {@link #record}. */
    public RecordingNode(Node node) {
        this.node = node;
    }

    /** Starts writing to a capture, after finishing any earlier one. */
    public synchronized void record(CaptureWriter writer) throws IOException {
        finish();
        this.writer = writer;
    }

    /** Flushes the capture and stops writing to it; closing it is the caller's business. */
    public synchronized void finish() throws IOException {
        flush();
        writer = null;
        IOException failed = failure;
        failure = null;
        if (failed != null) {
            throw failed;
        }
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        this.local = local;
        node.start(local, wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        write(nowNanos, from, local, datagram, 0, length);
        node.receive(from, datagram, length, nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        Outbox recorded = (to, bytes, length, segmentBytes) -> {
            for (int at = 0; at < length; at += segmentBytes) {
                write(nowNanos, local, to, bytes, at, Math.min(segmentBytes, length - at));
            }
            out.send(to, bytes, length, segmentBytes);
        };
        long deadline = node.poll(nowNanos, Workers.of(out).share(recorded));
        return Math.min(deadline, flushIfDue(nowNanos));
    }

    @Override
    public void socketClosed() {
        node.socketClosed();
    }

    private synchronized long flushIfDue(long now) {
        if (now >= flushAt) {
            flush();
        }
        return flushAt;
    }

    private void flush() {
        flushAt = NEVER;
        try {
            if (writer != null) {
                writer.flush();
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    private synchronized void write(
            long now, InetSocketAddress from, InetSocketAddress to, byte[] bytes, int at, int length) {
        try {
            if (writer != null) {
                writer.write(now, from, to, bytes, at, length);
                flushAt = Math.min(flushAt, now + FLUSH_NANOS);
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    private void fail(IOException e) {
        failure = e;
        writer = null;
    }
}
