package dev.vwip.udp;

import dev.vwip.transport.Node;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;

/** The threads that nodes run on. It gives each node a socket, and deals the nodes out to the threads in turn. */
public final class EventLoops implements AutoCloseable {
    private final IoEventLoopGroup loops;
    private final IoHandlerFactory io;
    private final SocketFeatures features;
    private final Consumer<String> log;
    private final Map<IoEventLoop, ConnectedSocket.Shared> connected = new ConcurrentHashMap<>();

    /** Uses as many of the wanted features as the system has. The log is told, on a loop, of trouble with a socket. */
    public EventLoops(int count, SocketFeatures wanted, Consumer<String> log) {
        this.log = log;
        boolean epoll = wanted.epoll() && Epoll.isAvailable();
        features = new SocketFeatures(
                epoll, epoll && wanted.offload() && EpollDatagramChannel.isSegmentedDatagramPacketSupported());
        io = epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
        loops = new MultiThreadIoEventLoopGroup(count, new DefaultThreadFactory("vwip", true), io);
    }

    public SocketFeatures features() {
        return features;
    }

    /** Whether the caller is on one of the loops, and so must not wait. */
    public boolean isLoopThread() {
        return StreamSupport.stream(loops.spliterator(), false).anyMatch(EventExecutor::inEventLoop);
    }

    /** Binds a node that serves many peers. */
    public NodeDriver listen(InetSocketAddress address, Node node) throws IOException {
        return listen(address, node, 1);
    }

    /** The same, with so many threads in all as its {@link dev.vwip.transport.parallel.Workers}. */
    public NodeDriver listen(InetSocketAddress address, Node node, int threads) throws IOException {
        HelperLoops helpers = HelperLoops.open(threads - 1, io);
        try {
            return NodeDriver.listen(loops.next(), helpers, features, address, node, log);
        } catch (IOException e) {
            helpers.close();
            throw e;
        }
    }

    /** Gives a node a socket from which it can reach {@code peer}; on loopback, if that is. */
    public NodeDriver connect(InetSocketAddress peer, Node node) throws IOException {
        return NodeDriver.connect(loops.next(), HelperLoops.NONE, features, peer.getAddress(), node, log);
    }

    /** As {@link #connect}, for a node that talks to nobody but {@code peer}. Returns what closes its socket. */
    public Runnable connectOnly(InetSocketAddress peer, Node node) throws IOException {
        return features.epoll()
                ? ConnectedSocket.open(connected.computeIfAbsent(loops.next(), ConnectedSocket.Shared::new), peer, node)
                : connect(peer, node)::close;
    }

    /** Closes every socket. */
    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
    }
}
