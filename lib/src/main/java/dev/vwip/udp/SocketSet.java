package dev.vwip.udp;

import dev.vwip.transport.Outbox;
import io.netty.channel.EventLoop;
import io.netty.util.NetUtil;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * One node's sockets. A peer is answered from the address and port that it sent to, since it drops what comes from any
 * other. From a socket on a wildcard address the kernel would choose the source itself, so a server has a further
 * socket, an alias, for each of the host's addresses that is in use.
 */
final class SocketSet implements Outbox {
    private static final int MAX_ROUTES = 1 << 16;
    private static final int MAX_ALIASES = 64;

    private final EventLoop loop;
    private final HelperLoops helpers;
    private final SocketFeatures features;
    private final boolean server;
    private final Consumer<String> log;
    private final UdpSocket.Reader reader;
    private final List<UdpSocket> ports = new CopyOnWriteArrayList<>();
    private final List<UdpSocket> all = new CopyOnWriteArrayList<>();
    private final Map<InetSocketAddress, UdpSocket> aliases = new HashMap<>();

    /** The peers that came by a socket other than the first, least recently heard first. Sending only reads it. */
    private final Object2ObjectLinkedOpenHashMap<InetSocketAddress, UdpSocket> routes =
            new Object2ObjectLinkedOpenHashMap<>(0);

    SocketSet(
            EventLoop loop,
            HelperLoops helpers,
            SocketFeatures features,
            boolean server,
            Consumer<String> log,
            UdpSocket.Reader reader) {
        this.loop = loop;
        this.helpers = helpers;
        this.features = features;
        this.server = server;
        this.log = log;
        this.reader = reader;
    }

    /** Takes a port, and returns its address. Nothing is read from it until {@link #startReading}. */
    InetSocketAddress bind(InetSocketAddress address) throws IOException {
        UdpSocket socket = new UdpSocket(features, address, server, reader, log);
        socket.bind(loop, helpers, address);
        ports.add(socket);
        all.add(socket);
        return socket.address();
    }

    /** Starts on the port that was bound last. */
    void startReading() {
        UdpSocket socket = last();
        if (socket.needsAliases()) {
            loop.submit(() -> aliasInterfaces(socket)).awaitUninterruptibly();
        }
        socket.startReading();
    }

    /** Only epoll tells where a datagram was sent to, and only for IPv4. The other aliases are made in advance. */
    private void aliasInterfaces(UdpSocket wildcard) {
        boolean both = wildcard.address().getAddress() instanceof Inet6Address;
        NetUtil.NETWORK_INTERFACES.stream()
                .flatMap(NetworkInterface::inetAddresses)
                .filter(host -> host instanceof Inet6Address ? both : !features.epoll())
                .forEach(host -> alias(wildcard, host));
    }

    UdpSocket first() {
        return ports.get(0);
    }

    private UdpSocket last() {
        return ports.get(ports.size() - 1);
    }

    void heard(UdpSocket socket, InetSocketAddress from, InetAddress to) {
        UdpSocket answering = socket.needsAliases() && !to.isAnyLocalAddress() ? alias(socket, to) : socket;
        if (all.size() > 1) {
            route(from, answering);
        }
    }

    void reachFromLastPort(InetSocketAddress peer) {
        route(peer, last());
    }

    private void route(InetSocketAddress peer, UdpSocket socket) {
        if (socket.equals(first())) {
            routes.remove(peer);
        } else if (routes.putAndMoveToLast(peer, socket) == null && routes.size() > MAX_ROUTES) {
            routes.removeFirst();
        }
    }

    private UdpSocket alias(UdpSocket wildcard, InetAddress host) {
        InetSocketAddress address =
                new InetSocketAddress(host, wildcard.address().getPort());
        return aliases.size() < MAX_ALIASES
                ? aliases.computeIfAbsent(address, unused -> bindAlias(wildcard, address))
                : aliases.getOrDefault(address, wildcard);
    }

    /** The port is open to sharing only for this moment, so a second server still finds it in use. */
    private UdpSocket bindAlias(UdpSocket wildcard, InetSocketAddress address) {
        wildcard.share(true);
        try {
            UdpSocket alias = new UdpSocket(features, address, server, reader, log);
            alias.share(true);
            alias.bind(loop, helpers, address);
            alias.share(false);
            all.add(alias);
            alias.startReading();
            return alias;
        } catch (IOException e) {
            log.accept("peers that use " + address.getHostString() + " may be answered from another address: "
                    + e.getMessage());
            return wildcard;
        } finally {
            wildcard.share(false);
        }
    }

    @Override
    public void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        UdpSocket socket = routes.isEmpty() ? null : routes.get(to);
        (socket == null ? first() : socket).send(to, bytes, length, segmentBytes);
    }

    void flush() {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).flush();
        }
    }

    void close() {
        all.forEach(UdpSocket::close);
    }
}
