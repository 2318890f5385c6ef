package dev.vwip.http;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateEvent;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Answers one connection's requests in turn: it starts on the next only when the last answer has gone out. */
final class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final int MAX_PIPELINED = 64;

    private final Queue<HttpRequest> unanswered = new ArrayDeque<>();
    private final Function<HttpRequest, HttpReply> pages;
    private final Executor workers;

    /** The pages may block, and are called by the workers. */
    HttpConnection(Function<HttpRequest, HttpReply> pages, Executor workers) {
        this.pages = pages;
        this.workers = workers;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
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
                reply = answer(request);
            } finally {
                send(context, reply, request.decoderResult().isSuccess() && HttpUtil.isKeepAlive(request));
            }
        });
    }

    private HttpReply answer(HttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return HttpReply.text(HttpResponseStatus.BAD_REQUEST, "the request is malformed or too long");
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return HttpReply.text(HttpResponseStatus.METHOD_NOT_ALLOWED, "only GET and HEAD")
                    .with(HttpHeaderNames.ALLOW, "GET, HEAD");
        }
        return pages.apply(request);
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
