package dev.vwip.quic;

import static java.util.Objects.requireNonNull;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import dev.vwip.udp.EventLoops;
import dev.vwip.udp.NodeDriver;
import dev.vwip.wire.SecureAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a server's node so that it can have peers by {@code mxps} beside its plain ones. What it sends to a
 * {@link SecureAddress} goes through a tunnel, and the rest to its own socket. The tunnels have sockets of their own on
 * the same event loop: one that accepts, once it {@linkplain #listen listens}, and one for each server that it dials.
 */
public final class SecureServer implements Node {
    private final Node node;
    private final Supplier<QuicConfig> config;
    private final Consumer<String> log;
    private final Outbox router = this::send;
    private final Map<InetAddress, Optional<Tunnel>> dialling = new ConcurrentHashMap<>();
    private final List<Runnable> closers = new CopyOnWriteArrayList<>();
    private volatile @Nullable Tunnel accepting;
    private volatile @Nullable NodeDriver driver;
    private Outbox plain = router;
    private Runnable wake = () -> {};

    SecureServer(Node node, Supplier<QuicConfig> config, Consumer<String> log) {
        this.node = node;
        this.config = config;
        this.log = log;
    }

    /** Binds its plain socket. */
    void bind(EventLoops loops, InetSocketAddress address, int threads) throws IOException {
        driver = loops.listen(address, this, threads);
    }

    public NodeDriver driver() {
        return requireNonNull(driver);
    }

    /** Accepts connections at an address, and returns it with a name that the certificate is valid for. */
    public SecureAddress listen(InetSocketAddress address, int maxConnections) throws IOException {
        if (accepting != null) {
            throw new IllegalStateException("it already has a secure address");
        }
        Tunnel tunnel =
                new AcceptingTunnel(node, wake, config.get().serverContext(), maxConnections, driver().threads(), log);
        accepting = tunnel;
        NodeDriver socket;
        try {
            socket = driver().listenBeside(address, tunnel);
        } catch (IOException e) {
            accepting = null;
            throw e;
        }
        closeLater(tunnel, socket);
        return SecureAddress.ofServer(
                socket.address().getAddress(),
                socket.address().getPort(),
                config.get().serverName());
    }

    private Optional<Tunnel> openDialler(InetAddress host) {
        try {
            DiallingTunnel tunnel = new DiallingTunnel(node, wake, config.get().clientContext(), log);
            tunnel.firstHandshake().complete(null);
            closeLater(tunnel, driver().connectBeside(host, tunnel));
            return Optional.of(tunnel);
        } catch (IOException e) {
            log.accept("cannot reach " + host.getHostAddress() + " by mxps: " + e.getMessage());
            return Optional.empty();
        }
    }

    private void closeLater(Tunnel tunnel, NodeDriver socket) {
        closers.add(() -> {
            tunnel.close();
            socket.close();
        });
    }

    /** Tells its secure peers that it closes, and closes every socket. */
    void close() {
        closers.forEach(Runnable::run);
        closers.clear();
        driver().close();
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        this.wake = wake;
        node.start(local, wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        node.receive(from, datagram, length, nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        plain = out;
        return node.poll(nowNanos, Workers.of(out).share(router));
    }

    private void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        long connection = SecureAddress.connectionOf(to);
        if (connection < 0) {
            plain.send(to, bytes, length, segmentBytes);
            return;
        }
        // A node that dials before it has been bound loses that datagram.
        Tunnel tunnel = connection > 0
                ? accepting
                : driver == null
                        ? null
                        : dialling.computeIfAbsent(to.getAddress(), this::openDialler)
                                .orElse(null);
        if (tunnel != null) {
            tunnel.send(to, bytes, length, segmentBytes);
            tunnel.wake();
        }
    }
}
