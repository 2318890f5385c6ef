package dev.vwip.http;

import dev.vwip.udp.RealClock;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Date;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** Answers one connection's requests in turn: it starts on the next only when the last answer has gone out. */
final class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final int MAX_PIPELINED = 64;

    private final Queue<HttpRequest> unanswered = new ArrayDeque<>();
    private final Site site;
    private final Executor workers;
    private final BooleanSupplier mayUpgrade;

    /** {@code mayUpgrade} asks for a place among the WebSockets, and takes it if there is one. */
    HttpConnection(Site site, Executor workers, BooleanSupplier mayUpgrade) {
        this.site = site;
        this.mayUpgrade = mayUpgrade;
        this.workers = workers;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        var endpoint = site.webSockets().get(path(request));
        if (endpoint != null
                && unanswered.isEmpty()
                && isHandshake(request)
                && refusal(context, request).isEmpty()
                && mayUpgrade.getAsBoolean()) {
            WebSocketPeer.accept(context, request, endpoint);
            return;
        }
        unanswered.add(request);
        if (unanswered.size() > MAX_PIPELINED) {
            hangUp(context.channel());
        } else if (unanswered.size() == 1) {
            begin(context, request);
        }
    }

    /** A page that throws is a bug, which the worker's thread reports once the client has been told. */
    private void begin(ChannelHandlerContext context, HttpRequest request) {
        workers.execute(() -> {
            HttpReply reply = HttpReply.text(HttpResponseStatus.INTERNAL_SERVER_ERROR, "the page could not be made");
            try {
                reply = refusal(context, request)
                        .map(why -> HttpReply.text(HttpResponseStatus.FORBIDDEN, why))
                        .orElseGet(() -> site.origins().share(request, answer(request)));
            } finally {
                send(context, reply, request.decoderResult().isSuccess() && HttpUtil.isKeepAlive(request));
            }
        });
    }

    private Optional<String> refusal(ChannelHandlerContext context, HttpRequest request) {
        InetSocketAddress local = (InetSocketAddress) context.channel().localAddress();
        return site.origins()
                .refusal(
                        request,
                        context.pipeline().get(SslHandler.class) != null,
                        local.getAddress().isLoopbackAddress());
    }

    private static String path(HttpRequest request) {
        return new QueryStringDecoder(request.uri()).rawPath();
    }

    private static boolean isHandshake(HttpRequest request) {
        HttpHeaders headers = request.headers();
        return request.decoderResult().isSuccess()
                && request.method().equals(HttpMethod.GET)
                && headers.containsValue(HttpHeaderNames.CONNECTION, HttpHeaderValues.UPGRADE, true)
                && headers.contains(HttpHeaderNames.UPGRADE, HttpHeaderValues.WEBSOCKET, true)
                && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_VERSION, "13", false)
                && headers.contains(HttpHeaderNames.SEC_WEBSOCKET_KEY);
    }

    private HttpReply answer(HttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return HttpReply.text(HttpResponseStatus.BAD_REQUEST, "the request is malformed or too long");
        }
        if (request.method().equals(HttpMethod.OPTIONS) && request.headers().contains(HttpHeaderNames.ORIGIN)) {
            return HttpReply.text(HttpResponseStatus.OK, "GET and HEAD")
                    .with(HttpHeaderNames.ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD");
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return HttpReply.text(HttpResponseStatus.METHOD_NOT_ALLOWED, "only GET and HEAD")
                    .with(HttpHeaderNames.ALLOW, "GET, HEAD");
        }
        if (site.webSockets().containsKey(path(request))) {
            return isHandshake(request)
                    ? HttpReply.text(HttpResponseStatus.SERVICE_UNAVAILABLE, "there are too many connections")
                    : HttpReply.text(HttpResponseStatus.UPGRADE_REQUIRED, "this address takes a WebSocket")
                            .with(HttpHeaderNames.UPGRADE, "websocket")
                            .with(HttpHeaderNames.SEC_WEBSOCKET_VERSION, "13");
        }
        return site.pages().apply(request);
    }

    /** The codec leaves the body out of the answer to a HEAD. */
    private void send(ChannelHandlerContext context, HttpReply reply, boolean keepAlive) {
        Object body;
        try {
            body = reply.body().open(context.pipeline().get(SslHandler.class) != null);
        } catch (IOException e) {
            exceptionCaught(context, e);
            return;
        }
        HttpUtil.setKeepAlive(reply.head(), keepAlive);
        reply.head().headers().set(HttpHeaderNames.DATE, Date.from(Instant.ofEpochSecond(0, RealClock.nowNanos())));
        context.write(reply.head()).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        context.write(body).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        context.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT).addListener(sent -> {
            if (sent.isSuccess() && keepAlive) {
                unanswered.remove();
                Optional.ofNullable(unanswered.peek()).ifPresent(next -> begin(context, next));
            } else {
                hangUp(context.channel());
            }
        });
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent) {
            hangUp(context.channel());
        }
    }

    /** A reset connection, or a file that went away under its answer: closing tells the client all there is. */
    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        hangUp(context.channel());
    }

    static void hangUp(Channel channel) {
        channel.newSucceededFuture().addListener(ChannelFutureListener.CLOSE);
    }
}
