package dev.vwip.udp;

import dev.vwip.transport.Node;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoEventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** The threads that nodes run on. It gives each node a socket, and deals the nodes out to the threads in turn. */
public final class EventLoops implements AutoCloseable {
    private final IoEventLoopGroup loops;
    private final SocketFeatures features;
    private final Map<IoEventLoop, ConnectedSocket.Shared> connected = new ConcurrentHashMap<>();

    /** Uses as many of the wanted features as the system has. */
    public EventLoops(int count, SocketFeatures wanted) {
        boolean epoll = wanted.epoll() && Epoll.isAvailable();
        features = new SocketFeatures(
                epoll, epoll && wanted.offload() && EpollDatagramChannel.isSegmentedDatagramPacketSupported());
        loops = new MultiThreadIoEventLoopGroup(
                count,
                new DefaultThreadFactory("vwip", true),
                epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    public SocketFeatures features() {
        return features;
    }

    /** Binds a node that serves many peers. */
    public NodeDriver listen(InetSocketAddress address, Node node) throws IOException {
        return new NodeDriver(loops.next(), features, node, true).bind(address);
    }

    /** Gives a node a socket from which it can reach {@code peer}; on loopback, if that is. */
    public NodeDriver connect(InetSocketAddress peer, Node node) throws IOException {
        InetAddress host = peer.getAddress();
        InetAddress local = host.isLoopbackAddress()
                ? host
                : InetAddress.getByAddress(new byte[host instanceof Inet6Address ? 16 : 4]);
        return new NodeDriver(loops.next(), features, node, false).bind(new InetSocketAddress(local, 0));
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
