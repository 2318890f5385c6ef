package dev.vwip.quic;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Wraps a client's node so that all it sends, to whichever bubble, goes by QUIC. It has no way to send in the clear. */
final class SecureClient implements Node {
    private final Node node;
    private final DiallingTunnel tunnel;

    /** A server to dial at the first poll, whether or not the node has something to send. */
    private @Nullable InetSocketAddress first;

    /** With no {@code first} server, every failure is told to the log. */
    SecureClient(Node node, @Nullable InetSocketAddress first, QuicConfig config, Consumer<String> log)
            throws IOException {
        this.node = node;
        this.first = first;
        tunnel = new DiallingTunnel(node, () -> {}, config.clientContext(), log);
        if (first == null) {
            tunnel.firstHandshake().complete(null);
        }
    }

    CompletableFuture<Void> firstHandshake() {
        return tunnel.firstHandshake();
    }

    /** Tells its servers that it closes. Call it before closing its socket. */
    void close() {
        tunnel.close();
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        tunnel.start(local, wake);
        node.start(local, wake);
        var unused = firstHandshake().thenRun(wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        tunnel.receive(from, datagram, length, nowNanos);
    }

    /**
     * The node goes first, so that QUIC's acknowledgements ride with what it sends. It begins only after the first
     * handshake, whose time it would otherwise take for its server's silence.
     */
    @Override
    public long poll(long nowNanos, Outbox out) {
        tunnel.sendTo(out, nowNanos);
        if (first != null) {
            tunnel.send(first, new byte[0], 0);
            first = null;
        }
        long deadline = firstHandshake().isDone() ? node.poll(nowNanos, tunnel) : NEVER;
        return Math.min(deadline, tunnel.poll(nowNanos, out));
    }
}
