package dev.vwip.udp;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A {@link Node} on a socket. Everything that it does happens on one event loop. */
public final class NodeDriver implements AutoCloseable {
    private static final int MAX_SECOND_PORT_PEERS = 4096;

    private final EventLoop loop;
    private final SocketFeatures features;
    private final Node node;
    private final boolean server;
    private final List<UdpSocket> sockets = new CopyOnWriteArrayList<>();
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Outbox outbox = this::send;
    private final Runnable wakeTask = this::woke;
    private final Runnable timerTask = this::timerFired;

    /** The peers that came by a socket other than the first, least recently heard first. */
    private final LinkedHashMap<InetSocketAddress, UdpSocket> routes = new LinkedHashMap<>(2, 0.75f, true);

    private @Nullable Future<?> timer;
    private long timerAt = Node.NEVER;
    private boolean closed;

    NodeDriver(EventLoop loop, SocketFeatures features, Node node, boolean server) {
        this.loop = loop;
        this.features = features;
        this.node = node;
        this.server = server;
    }

    NodeDriver bind(InetSocketAddress address) throws IOException {
        UdpSocket socket = UdpSocket.bind(this, loop, features, address, server);
        sockets.add(socket);
        node.start(socket.address(), this::wake);
        socket.startReading();
        wake();
        return this;
    }

    /** Takes datagrams on a second port too. Peers are answered from the port that they used. */
    public InetSocketAddress alsoListen(int port) throws IOException {
        UdpSocket socket = UdpSocket.bind(
                this, loop, features, new InetSocketAddress(address().getAddress(), port), server);
        sockets.add(socket);
        socket.startReading();
        return socket.address();
    }

    /** Sends to a peer from the port that was bound last, as if it had come by that one. */
    public void reachFromLastPort(InetSocketAddress peer) {
        CompletableFuture.runAsync(() -> route(sockets.get(sockets.size() - 1), peer), loop)
                .join();
    }

    public InetSocketAddress address() {
        return sockets.get(0).address();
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
            sockets.forEach(UdpSocket::close);
            done.complete(null);
        });
        if (!loop.inEventLoop() && !loop.isShuttingDown()) {
            done.completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
        }
    }

    void received(UdpSocket socket, InetSocketAddress from, byte[] datagram, int length) {
        if (sockets.size() > 1) {
            route(socket, from);
        }
        Guarded.receive(node, from, datagram, length, RealClock.nowNanos());
    }

    private void route(UdpSocket socket, InetSocketAddress from) {
        if (socket.equals(sockets.get(0))) {
            routes.remove(from);
        } else if (routes.put(from, socket) == null && routes.size() > MAX_SECOND_PORT_PEERS) {
            routes.remove(routes.keySet().iterator().next());
        }
    }

    void poll() {
        if (closed) {
            return;
        }
        long deadline = Guarded.poll(node, RealClock.nowNanos(), outbox);
        for (int i = 0; i < sockets.size(); i++) {
            sockets.get(i).flush();
        }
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

    private void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        UdpSocket socket = routes.isEmpty() ? null : routes.get(to);
        (socket == null ? sockets.get(0) : socket).send(to, bytes, length, segmentBytes);
    }
}
