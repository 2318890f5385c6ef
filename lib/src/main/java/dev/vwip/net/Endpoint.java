package dev.vwip.net;

import dev.vwip.udp.NodeDriver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;

/** A {@link dev.vwip.transport.Node} on a socket. Everything that it does happens on one event loop. */
public final class Endpoint implements AutoCloseable {
    private final NodeDriver driver;

    Endpoint(NodeDriver driver) {
        this.driver = driver;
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
        driver.close();
    }
}
