package dev.vwip.quic;

import static java.util.Objects.requireNonNull;

import dev.vwip.tls.TlsSettings;
import dev.vwip.transport.Node;
import dev.vwip.udp.EventLoops;
import dev.vwip.udp.NodeDriver;
import dev.vwip.wire.SecureAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives nodes sockets, with QUIC between the two wherever an address is a {@link SecureAddress}. */
public final class NodeBinder {
    private static final int FIRST_HANDSHAKE_SECONDS = 5;

    /** A node's socket, and what closes it. A client has no {@code server}. */
    public record Bound(
            NodeDriver driver, Runnable close, @Nullable SecureServer server) {}

    private final EventLoops loops;
    private final Consumer<String> log;
    private final Set<Runnable> open = ConcurrentHashMap.newKeySet();
    private final Set<InetSocketAddress> checked = ConcurrentHashMap.newKeySet();
    private volatile QuicConfig config = new QuicConfig(TlsSettings.SYSTEM);

    public NodeBinder(EventLoops loops, Consumer<String> log) {
        this.loops = loops;
        this.log = log;
    }

    /** Holds for the tunnels that are opened from now on. */
    public void use(TlsSettings tls) {
        config = new QuicConfig(tls);
        checked.clear();
    }

    public Bound listen(InetSocketAddress address, Node node, int threads) throws IOException {
        if (address instanceof SecureAddress) {
            throw new IllegalArgumentException("listen at a plain address, then give the secure one to listenSecure");
        }
        SecureServer server = new SecureServer(node, () -> config, log);
        server.bind(loops, address, threads);
        return new Bound(server.driver(), untilClosed(server::close), server);
    }

    public Bound connect(InetSocketAddress peer, Node node) throws IOException {
        SecureClient client = wrap(peer, node);
        NodeDriver driver = loops.connect(peer, client == null ? node : client);
        return new Bound(driver, client == null ? driver::close : opened(peer, client, driver::close), null);
    }

    /** Returns what closes the socket. */
    public Runnable connectOnly(InetSocketAddress peer, Node node) throws IOException {
        SecureClient client = wrap(peer, node);
        return client == null ? loops.connectOnly(peer, node) : opened(peer, client, loops.connectOnly(peer, client));
    }

    private @Nullable SecureClient wrap(InetSocketAddress peer, Node node) throws IOException {
        if (!(peer instanceof SecureAddress)) {
            return null;
        }
        return new SecureClient(node, checked.contains(peer) || loops.isLoopThread() ? null : peer, config, log);
    }

    /** Has the next connection to a server wait for its handshake again. */
    public void recheck(InetSocketAddress peer) {
        checked.remove(peer);
    }

    /**
     * The first connection to a server waits for its handshake, so that a refused certificate is thrown at the caller. A
     * crowd's other connections do not wait. A server that is silent is left for the node to find so.
     */
    private Runnable opened(InetSocketAddress peer, SecureClient client, Runnable closeSocket) throws IOException {
        Runnable close = untilClosed(() -> {
            client.close();
            closeSocket.run();
        });
        try {
            client.firstHandshake()
                    .completeOnTimeout(null, FIRST_HANDSHAKE_SECONDS, TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            close.run();
            throw (IOException) requireNonNull(e.getCause());
        }
        checked.add(peer);
        return close;
    }

    private Runnable untilClosed(Runnable close) {
        open.add(close);
        return () -> {
            if (open.remove(close)) {
                close.run();
            }
        };
    }

    /** Closes the tunnels that are still open, which hold native memory. */
    public void close() {
        open.forEach(Runnable::run);
        open.clear();
    }
}
