package dev.vwip.net;

import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Real sockets, event loops and the real clock, which drive {@link Node}s.
 *
 * <pre>{@code
 * try (Network network = Network.open()) {
 *     Bubble bubble = new Bubble(new BubbleConfig());
 *     Endpoint endpoint = network.listen(new InetSocketAddress("127.0.0.1", 0), bubble);
 *     Participant ada = network.join(MxpUrl.of(endpoint.address(), bubble.id()), JoinOptions.as("ada"));
 *     ada.inject(Attributes.named("crate").at(3, 0, 0)).join();
 * }
 * }</pre>
 */
public final class Network implements AutoCloseable {
    private static final long STARTED_NANOS = System.nanoTime();
    private static final long STARTED_EPOCH_NANOS = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());

    private final IoEventLoopGroup loops;
    private final Transport transport;
    private final Map<IoEventLoop, ConnectedSocket.Shared> connected = new ConcurrentHashMap<>();
    private final Set<Participant> joined = ConcurrentHashMap.newKeySet();

    private Network(int loopCount, Transport wanted) {
        transport = wanted == Transport.NIO || !Epoll.isAvailable()
                ? Transport.NIO
                : EpollDatagramChannel.isSegmentedDatagramPacketSupported() ? wanted : Transport.EPOLL;
        IoHandlerFactory handlers =
                transport == Transport.NIO ? NioIoHandler.newFactory() : EpollIoHandler.newFactory();
        loops = new MultiThreadIoEventLoopGroup(loopCount, new DefaultThreadFactory("vwip", true), handlers);
    }

    /** One event loop, on the fastest transport that the system has. */
    public static Network open() {
        return open(1, Transport.OFFLOAD);
    }

    /** Nodes are dealt out to the event loops in turn. */
    public static Network open(int loops, Transport transport) {
        return new Network(loops, transport);
    }

    /** The time that nodes are given: nanoseconds since 1970, from a clock that never steps. */
    public static long nowNanos() {
        return STARTED_EPOCH_NANOS + (System.nanoTime() - STARTED_NANOS);
    }

    /** Binds a node that serves many peers. Port 0 picks a free one. */
    public Endpoint listen(InetSocketAddress address, Node node) throws IOException {
        return new Endpoint(loops.next(), transport, node, true).bind(address);
    }

    /** Gives a node a socket of its own from which it can reach {@code peer}; on loopback, if that is. */
    public Endpoint connect(InetSocketAddress peer, Node node) throws IOException {
        InetAddress host = peer.getAddress();
        InetAddress local = host.isLoopbackAddress()
                ? host
                : InetAddress.getByAddress(new byte[host instanceof Inet6Address ? 16 : 4]);
        return new Endpoint(loops.next(), transport, node, false).bind(new InetSocketAddress(local, 0));
    }

    /** As {@link #connect}, for a node that talks to nobody but {@code peer}. Returns what closes its socket. */
    Runnable connectOnly(InetSocketAddress peer, Node node) throws IOException {
        return transport == Transport.NIO
                ? connect(peer, node)::close
                : ConnectedSocket.open(
                        connected.computeIfAbsent(loops.next(), ConnectedSocket.Shared::new), peer, node);
    }

    /**
     * Joins a bubble, and returns once the participant is {@linkplain Participant#ready ready}.
     *
     * @throws dev.vwip.participant.NoAnswerException if the bubble does not answer
     * @throws dev.vwip.participant.RefusedException if it refuses
     */
    public Participant join(MxpUrl url, JoinOptions options) throws IOException {
        InetSocketAddress address = url.resolve();
        Participant participant = new Participant(address, url, options);
        Endpoint endpoint = connect(address, participant);
        joined.add(participant);
        var unused = participant.closed().thenRun(() -> {
            joined.remove(participant);
            endpoint.close();
        });
        await(participant.ready());
        return participant;
    }

    /** Waits for a node's future, and throws its failure as it is. Not for use on an event loop. */
    public static <T extends @Nullable Object> T await(CompletableFuture<T> future) throws IOException {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }

    /** Lets the participants that {@link #join} made take their leave, then closes every socket. */
    @Override
    public void close() {
        CompletableFuture.allOf(joined.stream().map(Participant::leave).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, 2, TimeUnit.SECONDS)
                .join();
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
    }
}
