package dev.vwip.udp;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Node} on an event loop: gives it what its sockets take, and polls it when it is due. */
public final class NodeDriver implements AutoCloseable {
    private final EventLoop loop;
    private final HelperLoops helpers;
    private final SocketFeatures features;
    private final Node node;
    private final Consumer<String> log;
    private final SocketSet sockets;
    private final Outbox out;
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Runnable wakeTask = this::woke;
    private final Runnable timerTask = this::timerFired;

    private @Nullable Future<?> timer;
    private long timerAt = Node.NEVER;
    private boolean closed;

    private NodeDriver(
            EventLoop loop,
            HelperLoops helpers,
            SocketFeatures features,
            Node node,
            boolean server,
            Consumer<String> log) {
        this.loop = loop;
        this.helpers = helpers;
        this.features = features;
        this.node = node;
        this.log = log;
        sockets = new SocketSet(loop, helpers, features, server, log, new UdpSocket.Reader() {
            @Override
            public void received(
                    UdpSocket socket, InetSocketAddress from, InetAddress to, byte[] datagram, int length) {
                sockets.heard(socket, from, to);
                Guarded.receive(node, from, datagram, length, RealClock.nowNanos());
            }

            @Override
            public void emptied() {
                poll();
            }
        });
        out = helpers.workers.share(sockets);
    }

    static NodeDriver listen(
            EventLoop loop,
            HelperLoops helpers,
            SocketFeatures features,
            InetSocketAddress address,
            Node node,
            Consumer<String> log)
            throws IOException {
        return new NodeDriver(loop, helpers, features, node, true, log).start(address);
    }

    /** The socket is on loopback if the peer is. */
    static NodeDriver connect(
            EventLoop loop,
            HelperLoops helpers,
            SocketFeatures features,
            InetAddress peer,
            Node node,
            Consumer<String> log)
            throws IOException {
        InetAddress local = peer.isLoopbackAddress()
                ? peer
                : InetAddress.getByAddress(new byte[peer instanceof Inet6Address ? 16 : 4]);
        return new NodeDriver(loop, helpers, features, node, false, log).start(new InetSocketAddress(local, 0));
    }

    /** Runs a node that gets its datagrams some other way, and is only to be polled. */
    public static NodeDriver withoutSocket(EventLoop loop, InetSocketAddress local, Node node) {
        NodeDriver driver =
                new NodeDriver(loop, HelperLoops.NONE, new SocketFeatures(false, false), node, false, line -> {});
        node.start(local, driver::wake);
        driver.wake();
        return driver;
    }

    private NodeDriver start(InetSocketAddress address) throws IOException {
        node.start(sockets.bind(address), this::wake);
        sockets.startReading();
        wake();
        return this;
    }

    /** Binds another node on this one's event loop and with its helpers, so that the two may call each other. */
    public NodeDriver listenBeside(InetSocketAddress address, Node other) throws IOException {
        return listen(loop, helpers, features, address, other, log);
    }

    /** As {@link #listenBeside}, on a free port from which {@code peer} can be reached. */
    public NodeDriver connectBeside(InetAddress peer, Node other) throws IOException {
        return connect(loop, helpers, features, peer, other, log);
    }

    /** Takes datagrams on a second port too. Peers are answered from the port that they used. */
    public InetSocketAddress alsoListen(int port) throws IOException {
        InetSocketAddress bound = sockets.bind(new InetSocketAddress(address().getAddress(), port));
        sockets.startReading();
        return bound;
    }

    /** Sends to a peer from the port that was bound last, as if it had come by that one. */
    public void reachFromLastPort(InetSocketAddress peer) {
        CompletableFuture.runAsync(() -> sockets.reachFromLastPort(peer), loop).join();
    }

    /** How many threads the node may use in a poll. */
    public int threads() {
        return helpers.workers.count();
    }

    public InetSocketAddress address() {
        return sockets.first().address();
    }

    /** What the kernel refused of the socket buffers that were asked for, as a sentence; empty if nothing. */
    public Optional<String> bufferShortfall() {
        return sockets.first().bufferShortfall();
    }

    /** Runs a task on the event loop once the first socket is closed, by {@link #close} or with its loop. */
    public void whenClosed(Runnable task) {
        sockets.first().whenClosed(task);
    }

    /** Runs a task on the node's event loop, unless that has shut down. */
    public void execute(Runnable task) {
        try {
            loop.execute(task);
        } catch (RejectedExecutionException e) {
            closed = true;
        }
    }

    /** Closes the sockets, after what has been sent. From another thread it waits for that. */
    @Override
    public void close() {
        CompletableFuture<Void> done = new CompletableFuture<>();
        execute(() -> {
            closed = true;
            arm(Node.NEVER);
            sockets.close();
            // NIO frees a closed socket's port when it next selects, which is before any scheduled task.
            var unused = loop.schedule(() -> done.complete(null), 0, TimeUnit.NANOSECONDS);
        });
        if (!loop.inEventLoop() && !loop.isShuttingDown()) {
            done.completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
        }
    }

    private void poll() {
        if (closed) {
            return;
        }
        long deadline = Guarded.poll(node, RealClock.nowNanos(), out);
        sockets.flush();
        // A timer that fires too early costs one idle poll, which is cheaper than moving it at every datagram.
        if (deadline < timerAt) {
            arm(deadline);
        }
    }

    private void arm(long deadline) {
        if (timer != null) {
            timer.cancel(false);
        }
        timerAt = deadline;
        timer = deadline == Node.NEVER || loop.isShuttingDown()
                ? null
                : loop.schedule(timerTask, deadline - RealClock.nowNanos(), TimeUnit.NANOSECONDS);
    }

    private void timerFired() {
        timer = null;
        timerAt = Node.NEVER;
        poll();
    }

    private void wake() {
        if (woken.compareAndSet(false, true)) {
            execute(wakeTask);
        }
    }

    private void woke() {
        woken.set(false);
        poll();
    }
}
