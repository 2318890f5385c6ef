package dev.vwip.http;

import dev.vwip.tls.TlsIdentity;
import dev.vwip.udp.ChannelIds;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.OptionalSslHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.ImmediateEventExecutor;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A small HTTP server, on threads of its own so that a slow client never delays a datagram. */
public final class HttpListener implements AutoCloseable {
    static final int MAX_CONNECTIONS = 512;
    static final int MAX_WEB_SOCKETS = 4096;
    private static final int IDLE_SECONDS = 30;
    private static final int WORKERS = 4;

    /** How long the loop runs tasks before it reads again. Netty's own second would leave a busy gateway deaf. */
    private static final int TASK_MILLIS = 5;

    private final EventLoopGroup loops;
    private final ExecutorService workers =
            Executors.newFixedThreadPool(WORKERS, new DefaultThreadFactory("vwip-http-page", true));
    private final CompletableFuture<Site> site = new CompletableFuture<>();
    private final @Nullable SslContext tls;
    private final String typedHost;
    private final Channel server;
    private final ChannelGroup connections = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE);
    private final ChannelGroup webSockets = new DefaultChannelGroup(ImmediateEventExecutor.INSTANCE);

    /**
     * Takes the port. Connections wait in its backlog until {@link #serve}.
     *
     * @param identity makes it HTTPS. A client on loopback, such as a health check or a proxy, may still speak plain HTTP
     */
    public HttpListener(InetSocketAddress address, @Nullable TlsIdentity identity) throws IOException {
        this(address, identity, 1);
    }

    /** The same, with its connections dealt out to so many event loops. */
    public HttpListener(InetSocketAddress address, @Nullable TlsIdentity identity, int threads) throws IOException {
        tls = identity == null
                ? null
                : SslContextBuilder.forServer(identity.key(), identity.chain())
                        .sslProvider(SslProvider.JDK)
                        .build();
        typedHost = address.getHostString();
        ChannelIds.prepare();
        loops =
                new MultiThreadIoEventLoopGroup(
                        threads, new DefaultThreadFactory("vwip-http", true), NioIoHandler.newFactory()) {
                    @Override
                    protected IoEventLoop newChild(Executor thread, IoHandlerFactory io, Object... unused) {
                        return new SingleThreadIoEventLoop(
                                this, thread, io, Integer.MAX_VALUE, RejectedExecutionHandlers.reject(), TASK_MILLIS);
                    }
                };
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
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

    /** {@code http://HOST:PORT} or {@code https://HOST:PORT}, with no slash at the end. A certificate may be
     * for a name alone, so HTTPS keeps the host as it was given. */
    public String url() {
        return (tls == null ? "http://" : "https://")
                + NetUtil.toSocketAddressString(
                        tls == null ? address().getAddress().getHostAddress() : typedHost,
                        address().getPort());
    }

    /** The host as it was given. */
    public String host() {
        return typedHost;
    }

    /** Serves pages that no page of another origin may read. */
    public void serve(Function<HttpRequest, HttpReply> pages) {
        serve(new Site(pages, new OriginPolicy(List.of(), List.of(typedHost), path -> false), Map.of()));
    }

    public void serve(Site served) {
        site.complete(served);
        server.config().setAutoRead(true);
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        workers.shutdownNow();
    }

    private final class Door extends ChannelInitializer<Channel> {
        @Override
        protected void initChannel(Channel channel) {
            if (!admit(channel)) {
                HttpConnection.hangUp(channel);
                return;
            }
            if (tls != null) {
                boolean local = ((InetSocketAddress) channel.remoteAddress())
                        .getAddress()
                        .isLoopbackAddress();
                channel.pipeline().addLast(local ? new OptionalSslHandler(tls) : tls.newHandler(channel.alloc()));
            }
            channel.pipeline()
                    .addLast(
                            new HttpServerCodec(),
                            new HttpObjectAggregator(0),
                            new ChunkedWriteHandler(),
                            // After the codec, so that a request which trickles in counts as silence.
                            new IdleStateHandler(true, 0, 0, IDLE_SECONDS, TimeUnit.SECONDS),
                            new HttpConnection(site.join(), workers, () -> upgrade(channel)));
        }

        private synchronized boolean admit(Channel channel) {
            return connections.size() < MAX_CONNECTIONS && connections.add(channel);
        }

        private synchronized boolean upgrade(Channel channel) {
            return webSockets.size() < MAX_WEB_SOCKETS && connections.remove(channel) && webSockets.add(channel);
        }
    }
}
