package dev.vwip.net;

import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.UndeliveredException;
import dev.vwip.quic.NodeBinder;
import dev.vwip.transport.Node;
import dev.vwip.udp.EventLoops;
import dev.vwip.udp.RealClock;
import dev.vwip.udp.SocketFeatures;
import dev.vwip.udp.memory.MemoryServer;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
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
    /** The most threads that one bubble may have. */
    public static final int MAX_THREADS = 64;

    private final EventLoops loops;
    private final NodeBinder binder;
    private final Set<Participant> joined = ConcurrentHashMap.newKeySet();
    private volatile Consumer<String> log = line -> {};

    private Network(int loopCount, Transport wanted) {
        loops = new EventLoops(
                loopCount,
                new SocketFeatures(wanted != Transport.NIO, wanted == Transport.OFFLOAD),
                line -> log.accept(line));
        binder = new NodeBinder(loops, line -> log.accept(line));
    }

    /** One event loop, on the fastest transport that the system has. */
    public static Network open() {
        return open(1, Transport.OFFLOAD);
    }

    /** Nodes are dealt out to the event loops in turn. */
    public static Network open(int loops, Transport transport) {
        return new Network(loops, transport);
    }

    /** The transport in use, which is the one asked for unless the system lacks it. */
    public Transport transport() {
        SocketFeatures features = loops.features();
        return features.offload() ? Transport.OFFLOAD : features.epoll() ? Transport.EPOLL : Transport.NIO;
    }

    /** Has trouble with a socket, a path or a certificate told as a line of text. It is called on an event loop, and must not block. */
    public Network log(Consumer<String> lines) {
        log = lines;
        return this;
    }

    /** The certificates for {@code mxps://} from now on. The default is {@link Tls#system}. */
    public Network tls(Tls tls) {
        binder.use(tls.settings);
        return this;
    }

    /** The time that nodes are given: nanoseconds since 1970, from a clock that never steps. */
    public static long nowNanos() {
        return RealClock.nowNanos();
    }

    /** Binds a node that serves many peers. Port 0 picks a free one. */
    public Endpoint listen(InetSocketAddress address, Node node) throws IOException {
        return listen(address, node, 1);
    }

    /**
     * The same, with so many threads in all to pack, encrypt and send a bubble's movements. All else stays on its event loop, rules
     * and systems too. A node of your own that wraps the bubble must pass on the {@link dev.vwip.transport.Outbox} that it is
     * given, or the bubble has one thread.
     *
     * @param threads from 1 to {@link #MAX_THREADS}
     */
    public Endpoint listen(InetSocketAddress address, Node node, int threads) throws IOException {
        MemoryServer memory = new MemoryServer(node);
        return new Endpoint(binder.listen(address, memory, checkThreads(threads)), memory, this);
    }

    static int checkThreads(int threads) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException("there may be from 1 to " + MAX_THREADS + " threads, not " + threads);
        }
        return threads;
    }

    /**
     * Gives a node a socket of its own from which it can reach {@code peer}; on loopback, if that is. If that is a
     * {@link dev.vwip.wire.SecureAddress}, all that the node sends goes by QUIC, to whichever address.
     *
     * @throws javax.net.ssl.SSLHandshakeException if this is the first connection to the peer, and its certificate is refused
     */
    public Endpoint connect(InetSocketAddress peer, Node node) throws IOException {
        NodeBinder.Bound bound = binder.connect(peer, node);
        bound.driver().whenClosed(node::socketClosed);
        return new Endpoint(bound, null, this);
    }

    /** As {@link #connect}, for a node that talks to nobody but {@code peer}. Returns what closes its socket. */
    Runnable connectOnly(InetSocketAddress peer, Node node) throws IOException {
        return binder.connectOnly(peer, node);
    }

    /**
     * Joins a bubble, and returns once the participant is {@linkplain Participant#ready ready}.
     *
     * @throws dev.vwip.participant.NoAnswerException if the bubble does not answer
     * @throws dev.vwip.participant.RefusedException if it refuses
     * @throws javax.net.ssl.SSLHandshakeException if its certificate is refused
     */
    public Participant join(MxpUrl url, JoinOptions options) throws IOException {
        InetSocketAddress address = url.resolve();
        Participant participant = new Participant(address, url, options);
        binder.recheck(address);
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

    /**
     * Lets the participants that {@link #join} made {@linkplain Participant#leave leave}, then closes every socket. An
     * event loop cannot wait for that, so from there what they have not sent is lost.
     *
     * @throws UncheckedIOException with an {@link UndeliveredException}, if some of their messages did not get through
     */
    @Override
    public void close() {
        List<CompletableFuture<Long>> losses = joined.stream()
                .map(participant -> participant.leave().handle((left, failure) -> undelivered(failure)))
                .toList();
        long lost = loops.isLoopThread()
                ? 0
                : losses.stream().mapToLong(CompletableFuture::join).sum();
        binder.close();
        loops.close();
        if (lost > 0) {
            throw new UncheckedIOException(new UndeliveredException(lost));
        }
    }

    private static long undelivered(@Nullable Throwable failure) {
        return failure != null && failure.getCause() instanceof UndeliveredException lost ? lost.count() : 0;
    }
}
