package dev.vwip.net;

import dev.vwip.quic.NodeBinder;
import dev.vwip.quic.SecureServer;
import dev.vwip.transport.Node;
import dev.vwip.udp.NodeDriver;
import dev.vwip.udp.memory.MemoryServer;
import dev.vwip.wire.SecureAddress;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** A {@link dev.vwip.transport.Node} on a socket. Everything that it does happens on one event loop. */
public final class Endpoint implements AutoCloseable {
    private final NodeBinder.Bound bound;
    private final NodeDriver driver;
    private final @Nullable MemoryServer memory;
    private final Network network;

    Endpoint(NodeBinder.Bound bound, @Nullable MemoryServer memory, Network network) {
        this.bound = bound;
        this.memory = memory;
        this.network = network;
        driver = bound.driver();
    }

    /** The way in for peers of this process. */
    MemoryServer memory() {
        if (memory == null) {
            throw new IllegalStateException("only an endpoint that listens can have a gateway");
        }
        return memory;
    }

    /** Gives another node a socket. It does so on the event loop, where no handshake is waited for. */
    CompletableFuture<Runnable> dial(InetSocketAddress peer, Node other) {
        return CompletableFuture.supplyAsync(
                () -> {
                    Endpoint socket = Uncheck.get(() -> network.connect(peer, other));
                    return () -> socket.execute(socket::close);
                },
                this::execute);
    }

    /**
     * Also takes peers by {@code mxps://}, with the certificate that {@link Network#tls} was given. The node knows each by a
     * {@link SecureAddress}. Give the result to {@link dev.vwip.bubble.Bubble#announceSecure}, so that owners can follow their
     * objects here.
     *
     * @param maxConnections the most that the node would serve; QUIC holds no more than that, and 1,024 that are opening
     * @return the address, with a name that the certificate is valid for
     */
    public SecureAddress listenSecure(InetSocketAddress address, int maxConnections) throws IOException {
        SecureServer server = bound.server();
        if (server == null) {
            throw new IllegalStateException("only an endpoint that listens can listen securely");
        }
        return server.listen(address, maxConnections);
    }

    /** Takes datagrams on a second port too. Peers are answered from the port that they used. */
    public InetSocketAddress alsoListen(int port) throws IOException {
        return driver.alsoListen(port);
    }

    /** Sends to a peer from the port that was bound last, as if it had come by that one. */
    public void reachFromLastPort(InetSocketAddress peer) {
        driver.reachFromLastPort(peer);
    }

    public InetSocketAddress address() {
        return driver.address();
    }

    /** If the kernel gave a listening socket smaller buffers than a crowd needs, a sentence that says so. */
    public Optional<String> bufferShortfall() {
        return driver.bufferShortfall();
    }

    /** Runs a task on the node's event loop, unless that has shut down. */
    public void execute(Runnable task) {
        driver.execute(task);
    }

    /** Closes the sockets, after what has been sent. From another thread it waits for that. */
    @Override
    public void close() {
        bound.close().run();
    }
}
