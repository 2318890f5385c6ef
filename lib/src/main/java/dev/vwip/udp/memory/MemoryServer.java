package dev.vwip.udp.memory;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import dev.vwip.udp.Guarded;
import dev.vwip.wire.SecureAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Wraps a server's node so that it can have {@link MemoryClient}s beside the peers of its sockets. */
public final class MemoryServer implements Node {
    private static final int MAX_WAITING_BYTES = 8 << 20;

    /** Clients are numbered from here, where QUIC's connections never get to. */
    private static final long FIRST_NUMBER = 1L << 62;

    /** A client's address says by itself that it is in memory, so nothing for one that has gone can leave by a socket. */
    private static final class NumberedAddress extends InetSocketAddress {
        private static final long serialVersionUID = 1;

        final long number;

        NumberedAddress(InetSocketAddress address, long number) {
            super(address.getAddress(), address.getPort());
            this.number = number;
        }
    }

    private record Route(InetSocketAddress server, Mailbox inbox) {}

    final Mailbox inbox = new Mailbox(MAX_WAITING_BYTES);

    private final Node node;
    private final Map<Long, Route> clients = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong(FIRST_NUMBER);
    private final Outbox router = this::send;
    private final Outbox receiver;
    private Outbox sockets = router;
    private long now;
    private volatile InetSocketAddress reachable = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    public MemoryServer(Node node) {
        this.node = node;
        receiver = (from, datagram, length, segment) -> Guarded.receive(node, from, datagram, length, now);
    }

    /** Where a client takes the server to be. One that is {@code secure} follows it only to secure neighbours. */
    public InetSocketAddress address(boolean secure) {
        InetSocketAddress plain = reachable;
        return secure ? SecureAddress.ofServer(plain.getAddress(), plain.getPort(), plain.getHostString()) : plain;
    }

    /** Returns the address that the node will know the client by. */
    InetSocketAddress attach(InetSocketAddress peer, boolean secure, Mailbox clientInbox) {
        long number = numbers.getAndIncrement();
        clients.put(number, new Route(address(secure), clientInbox));
        return secure ? SecureAddress.ofClient(peer, number, false) : new NumberedAddress(peer, number);
    }

    void detach(InetSocketAddress client) {
        clients.remove(numberOf(client));
    }

    private static long numberOf(InetSocketAddress address) {
        return address instanceof NumberedAddress plain ? plain.number : SecureAddress.connectionOf(address);
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        reachable = local.getAddress().isAnyLocalAddress()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), local.getPort())
                : local;
        inbox.wakeWith(wake);
        node.start(local, wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        node.receive(from, datagram, length, nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        now = nowNanos;
        sockets = out;
        inbox.drain(receiver);
        return node.poll(nowNanos, Workers.of(out).share(router));
    }

    private void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        long number = numberOf(to);
        if (number < FIRST_NUMBER) {
            sockets.send(to, bytes, length, segmentBytes);
            return;
        }
        Route client = clients.get(number);
        if (client != null) {
            client.inbox().post(client.server(), bytes, length, segmentBytes);
        }
    }
}
