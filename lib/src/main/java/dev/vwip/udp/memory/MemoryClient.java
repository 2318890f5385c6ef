package dev.vwip.udp.memory;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.udp.Guarded;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Wraps a client's node so that it reaches a {@link MemoryServer} in memory. It gets a socket only for each other server
 * that it sends to.
 */
public final class MemoryClient implements Node, AutoCloseable {
    private static final int MAX_WAITING_BYTES = 1 << 20;

    /** Opens sockets, without making the caller wait. */
    public interface Dialler {
        /** Gives a node a socket from which it can reach {@code peer}. The result closes that socket. */
        CompletableFuture<Runnable> connect(InetSocketAddress peer, Node node);
    }

    /** Passes datagrams between the client and a socket, which is on another thread. */
    private final class Relay implements Node {
        final Mailbox outgoing = new Mailbox(MAX_WAITING_BYTES);

        @Override
        public void start(InetSocketAddress local, Runnable wake) {
            outgoing.wakeWith(wake);
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            inbox.post(from, datagram, length, length);
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            outgoing.drain(out);
            return NEVER;
        }
    }

    private final Node node;
    private final MemoryServer server;
    private final Dialler dialler;
    private final InetSocketAddress serverAddress;
    private final InetSocketAddress self;
    private final Mailbox inbox = new Mailbox(MAX_WAITING_BYTES);
    private final Map<InetSocketAddress, Relay> relays = new HashMap<>(0);
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final Outbox router = this::send;

    /**
     * The server sees the client at {@code peer}, and the client sees the server at {@link MemoryServer#address}.
     *
     * @param secure whether the server may take it that nobody else reads the traffic
     */
    public MemoryClient(Node node, MemoryServer server, InetSocketAddress peer, boolean secure, Dialler dialler) {
        this.node = node;
        this.server = server;
        this.dialler = dialler;
        serverAddress = server.address(secure);
        self = server.attach(peer, secure, inbox);
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        inbox.wakeWith(wake);
        node.start(local, wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        node.receive(from, datagram, length, nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox unused) {
        inbox.drain((from, datagram, length, segment) -> Guarded.receive(node, from, datagram, length, nowNanos));
        return node.poll(nowNanos, router);
    }

    private void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        if (to.equals(serverAddress)) {
            server.inbox.post(self, bytes, length, segmentBytes);
        } else {
            relays.computeIfAbsent(to, this::dial).outgoing.post(to, bytes, length, segmentBytes);
        }
    }

    private Relay dial(InetSocketAddress peer) {
        Relay relay = new Relay();
        var unused = dialler.connect(peer, relay).thenAcceptBoth(closed, (closeSocket, over) -> closeSocket.run());
        return relay;
    }

    @Override
    public void close() {
        server.detach(self);
        closed.complete(null);
    }
}
