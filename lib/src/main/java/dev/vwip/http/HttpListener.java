package dev.vwip.http;

import dev.vwip.udp.ChannelIds;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** A small HTTP server, on threads of its own so that a slow client never delays a datagram. */
public final class HttpListener implements AutoCloseable {
    static final int MAX_CONNECTIONS = 256;
    private static final int IDLE_SECONDS = 30;
    private static final int WORKERS = 4;

    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("vwip-http", true), NioIoHandler.newFactory());
    private final ExecutorService workers =
            Executors.newFixedThreadPool(WORKERS, new DefaultThreadFactory("vwip-http-page", true));
    private final CompletableFuture<Function<HttpRequest, HttpReply>> pages = new CompletableFuture<>();
    private final Channel server;
    private int connections;

    /** Takes the port. Connections wait in its backlog until {@link #serve}. */
    public HttpListener(InetSocketAddress address) throws IOException {
        ChannelIds.prepare();
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.AUTO_READ, false)
                .childHandler(new Door())
                .bind(address)
                .awaitUninterruptibly();
        server = bound.channel();
        if (!bound.isSuccess()) {
            close();
            throw new IOException(
                    "cannot serve HTTP on " + NetUtil.toSocketAddressString(address) + ": "
                            + bound.cause().getMessage(),
                    bound.cause());
        }
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) server.localAddress();
    }

    /** {@code http://HOST:PORT}, with no slash at the end. */
    public String url() {
        return "http://"
                + NetUtil.toSocketAddressString(
                        address().getAddress().getHostAddress(), address().getPort());
    }

    public void serve(Function<HttpRequest, HttpReply> site) {
        pages.complete(site);
        server.config().setAutoRead(true);
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        workers.shutdownNow();
    }

    private final class Door extends ChannelInitializer<Channel> {
        @Override
        protected void initChannel(Channel channel) {
            if (connections >= MAX_CONNECTIONS) {
                HttpConnection.hangUp(channel);
                return;
            }
            connections++;
            channel.closeFuture().addListener(closed -> connections--);
            channel.pipeline()
                    .addLast(
                            new HttpServerCodec(),
                            new HttpObjectAggregator(0),
                            // After the codec, so that a request which trickles in counts as silence.
                            new IdleStateHandler(true, 0, 0, IDLE_SECONDS, TimeUnit.SECONDS),
                            new HttpConnection(pages.join(), workers));
        }
    }
}
