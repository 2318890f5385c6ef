package dev.vwip.load;

import dev.vwip.transport.Node;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The sockets and the clock that a {@link LoadRun} needs. {@code dev.vwip.net.LoadNetwork} gives it real ones. */
public interface Platform {
    /** The time that nodes are given. */
    long nowNanos();

    /** Lets the nodes run for this long. */
    void sleep(long nanos) throws IOException;

    /** Gives a node a socket of its own from which it can reach {@code peer}, and returns what closes that socket. */
    Runnable connect(InetSocketAddress peer, Node node) throws IOException;

    /** As {@link #connect}, for a node that talks to nobody but {@code peer}, which a platform may do at less cost. */
    default Runnable connectOnly(InetSocketAddress peer, Node node) throws IOException {
        return connect(peer, node);
    }

    /**
     * Gets ready for a group that goes through the gateway, before the run begins. What it returns starts to open a WebSocket,
     * and does not block.
     */
    default Function<TextSocket.Listener, TextSocket> webSocketsTo(URI url) {
        throw new UnsupportedOperationException("this platform has no WebSockets");
    }

    /** Fetches a decoder table from a bubble's HTTP address, for a group that goes through the gateway. */
    default CompletableFuture<byte[]> fetchTable(URI url) {
        return CompletableFuture.failedFuture(new IOException("this platform has no HTTP"));
    }
}
