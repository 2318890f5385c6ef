package dev.vwip.http;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.Utf8FrameValidator;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.stream.ChunkedWriteHandler;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** One WebSocket connection that carries text. It is used, and its listener is called, only on its {@link #loop}. */
public final class WebSocketPeer {
    public static final int MAX_MESSAGE_BYTES = 1 << 20;

    /** A peer is pinged after this much silence, and dropped after three times as much. */
    private static final int SILENT_SECONDS = 20;

    private static final int FAREWELL_SECONDS = 2;

    /** The kernel would hold megabytes for a slow reader, and all of that would be stale by the time it is read. */
    private static final int SEND_BUFFER_BYTES = 128 << 10;

    /** Hears what happens on a connection. */
    public interface Listener {
        void onText(String message);

        void onBinary();

        /** {@link #isWritable} has become true. */
        void onWritable();

        void onClosed();
    }

    private final Channel channel;
    private boolean closing;

    private WebSocketPeer(Channel channel) {
        this.channel = channel;
    }

    /** Answers a handshake, and takes the connection over from the HTTP handler that had it. */
    static void accept(
            ChannelHandlerContext http, FullHttpRequest request, Function<WebSocketPeer, Listener> endpoint) {
        WebSocketDecoderConfig limits = WebSocketDecoderConfig.newBuilder()
                .maxFramePayloadLength(MAX_MESSAGE_BYTES)
                .closeOnProtocolViolation(false)
                .build();
        var unused = new WebSocketServerHandshaker13(request.uri(), null, limits).handshake(http.channel(), request);
        WebSocketPeer peer = new WebSocketPeer(http.channel());
        peer.channel.config().setOption(ChannelOption.SO_SNDBUF, SEND_BUFFER_BYTES);
        ChannelPipeline pipeline = http.pipeline();
        pipeline.remove(IdleStateHandler.class);
        pipeline.remove(ChunkedWriteHandler.class);
        pipeline.remove(http.handler())
                .addLast(
                        new Utf8FrameValidator(false),
                        new WebSocketFrameAggregator(MAX_MESSAGE_BYTES),
                        new IdleStateHandler(SILENT_SECONDS, 0, 0),
                        peer.new Frames(endpoint.apply(peer)));
    }

    public EventLoop loop() {
        return channel.eventLoop();
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) channel.remoteAddress();
    }

    public boolean isEncrypted() {
        return channel.pipeline().get(SslHandler.class) != null;
    }

    /** Whether the peer has taken most of what it was sent. */
    public boolean isWritable() {
        return channel.isWritable() && !closing;
    }

    /** An empty buffer, to be filled with UTF-8 and given to {@link #write}. */
    public ByteBuf buffer(int bytes) {
        return channel.alloc().ioBuffer(bytes);
    }

    /** Queues a text message until the next {@link #flush}. */
    public void write(ByteBuf utf8) {
        var unused = channel.write(new TextWebSocketFrame(utf8), channel.voidPromise());
    }

    public void flush() {
        channel.flush();
    }

    /** Stops or resumes reading. Messages that have been read already still arrive. */
    public void setReading(boolean reading) {
        channel.config().setAutoRead(reading || closing);
    }

    /** Sends a reason of at most 123 bytes, and hangs up when the peer has answered or has had time to. */
    public void close(WebSocketCloseStatus status, String reason) {
        if (!closing) {
            closing = true;
            setReading(true);
            var unused = channel.writeAndFlush(new CloseWebSocketFrame(status, reason));
            var unusedTimer = loop().schedule(() -> HttpConnection.hangUp(channel), FAREWELL_SECONDS, TimeUnit.SECONDS);
        }
    }

    private final class Frames extends ChannelInboundHandlerAdapter {
        private final Listener listener;
        private int silences;

        Frames(Listener listener) {
            this.listener = listener;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object frame) {
            silences = 0;
            try {
                if (frame instanceof CloseWebSocketFrame) {
                    close(WebSocketCloseStatus.NORMAL_CLOSURE, "");
                    HttpConnection.hangUp(channel);
                } else if (!closing) {
                    take(frame);
                }
            } finally {
                ReferenceCountUtil.release(frame);
            }
        }

        private void take(Object frame) {
            if (frame instanceof TextWebSocketFrame text) {
                listener.onText(text.text());
            } else if (frame instanceof PingWebSocketFrame ping) {
                if (isWritable()) {
                    var unused = channel.writeAndFlush(
                            new PongWebSocketFrame(ping.content().retain()));
                }
            } else if (!(frame instanceof PongWebSocketFrame)) {
                listener.onBinary();
            }
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            // Later, since this may be called from within a flush.
            if (isWritable()) {
                loop().execute(listener::onWritable);
            }
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            closing = true;
            listener.onClosed();
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof IdleStateEvent && ++silences < 3) {
                var unused = channel.writeAndFlush(new PingWebSocketFrame());
            } else if (event instanceof IdleStateEvent) {
                close(WebSocketCloseStatus.ENDPOINT_UNAVAILABLE, "no answer to a ping");
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            WebSocketCloseStatus status = cause instanceof CorruptedWebSocketFrameException bad
                    ? bad.closeStatus()
                    : cause instanceof TooLongFrameException ? WebSocketCloseStatus.MESSAGE_TOO_BIG : null;
            if (status != null) {
                close(
                        status,
                        status.equals(WebSocketCloseStatus.MESSAGE_TOO_BIG)
                                ? "a message has at most " + MAX_MESSAGE_BYTES + " bytes"
                                : status.reasonText());
            } else {
                HttpConnection.hangUp(channel);
                if (!(cause instanceof IOException || cause.getCause() instanceof IOException)) {
                    context.fireExceptionCaught(cause);
                }
            }
        }
    }
}
