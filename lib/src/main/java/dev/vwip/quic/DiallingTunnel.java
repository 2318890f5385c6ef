package dev.vwip.quic;

import static java.util.Objects.requireNonNull;

import dev.vwip.tls.CertificateCheck;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.SecureAddress;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicConnectionCloseEvent;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.util.AttributeKey;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** A client's side: it connects to each server that the carried node sends to, and again after a connection has ended. */
final class DiallingTunnel extends Tunnel {
    private static final AttributeKey<Dialled> DIALLED = AttributeKey.valueOf(Dialled.class, "peer");
    private static final int PACKETS_PER_SEND = 4;

    private static final long RETRY_NANOS = 1_000_000_000;

    private final QuicSslContext tls;
    private final CompletableFuture<Void> firstHandshake = new CompletableFuture<>();
    private final Map<InetSocketAddress, Dialled> servers = new HashMap<>();

    /** The last failure with each server, until a connection to it ends well. One that only repeats it is not told again. */
    private final Map<InetSocketAddress, Setback> setbacks = new HashMap<>();

    private record Setback(String why, long retryAt) {}

    DiallingTunnel(Node carried, Runnable delivered, QuicSslContext tls, Consumer<String> log) {
        super(carried, delivered, log, 1, PACKETS_PER_SEND);
        this.tls = tls;
    }

    /** Fails if the first server's certificate is refused. Once it is complete, failures are told to the log instead. */
    CompletableFuture<Void> firstHandshake() {
        return firstHandshake;
    }

    @Override
    ChannelHandler newCodec(CodecIds unused) {
        return QuicConfig.tuned(new QuicClientCodecBuilder())
                .sslEngineProvider(channel -> {
                    Dialled server = channel.attr(DIALLED).get();
                    var engine = tls.newEngine(channel.alloc(), server.name, server.address.getPort());
                    server.engine = engine;
                    return engine;
                })
                .build();
    }

    /** An address that is not a {@link SecureAddress} is still reached by QUIC, and its certificate must name that IP address. */
    @Override
    public synchronized void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        String name = to instanceof SecureAddress secure
                ? secure.certifiedName()
                : to.getAddress().getHostAddress();
        Dialled server = servers.get(to);
        if (server != null && !server.name.equals(name)) {
            server.close();
            server = null;
        }
        server = server == null ? dial(to, name) : server;
        if (server != null) {
            server.send(bytes, length, segmentBytes);
        }
    }

    private @Nullable Dialled dial(InetSocketAddress to, String name) {
        CodecChannel codec = codec();
        Setback last = setbacks.get(to);
        if (codec == null || (last != null && now < last.retryAt())) {
            return null;
        }
        Dialled server = new Dialled(to, name);
        servers.put(to, server);
        var unused = QuicChannel.newBootstrap(codec)
                .attr(DIALLED, server)
                .handler(server)
                .remoteAddress(to)
                .connect();
        return server;
    }

    private final class Dialled extends ConnectionEnd {
        private final InetSocketAddress address;
        private final String name;

        /** The newest datagram waits for the handshake. MXP sends the others again, unless their session has ended. */
        private byte[] waiting = {};

        private @Nullable QuicChannel channel;
        private @Nullable SSLEngine engine;
        private boolean open;
        private String alert = "";

        Dialled(InetSocketAddress address, String name) {
            this.address = address;
            this.name = name;
        }

        @Override
        InetSocketAddress address() {
            return address;
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            channel = (QuicChannel) context.channel();
            channel.closeFuture().addListener(closed -> closed());
        }

        void send(byte[] bytes, int length, int segmentBytes) {
            if (open) {
                write(requireNonNull(channel), bytes, length, segmentBytes);
            } else {
                waiting = Arrays.copyOf(bytes, Math.min(length, segmentBytes));
            }
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof QuicDatagramExtensionEvent) {
                open = true;
                firstHandshake.complete(null);
                send(waiting, waiting.length, waiting.length);
            } else if (event instanceof QuicConnectionCloseEvent end && end.isTlsError()) {
                // TLS 1.3 lets a client finish before the server has looked at the client's certificate.
                alert = (open ? "it does not accept our certificate" : "it refused the handshake") + " (TLS alert "
                        + QuicConnectionCloseEvent.extractTlsError(end.error()) + ")";
                context.executor().execute(this::close);
            } else if (event instanceof QuicConnectionCloseEvent) {
                context.executor().execute(this::close);
            }
        }

        void close() {
            var unused = requireNonNull(channel).close();
        }

        private void closed() {
            servers.remove(address, this);
            String why =
                    engine == null ? alert : CertificateCheck.refusal(engine).orElse(alert);
            Setback last = why.isEmpty()
                    ? setbacks.remove(address)
                    : setbacks.put(address, new Setback(why, now + RETRY_NANOS));
            if (!why.isEmpty() && (last == null || !last.why().equals(why))) {
                String line = new MxpUrl(name, address.getPort(), "", "", true) + ": " + why;
                if (!firstHandshake.completeExceptionally(new SSLHandshakeException(line))) {
                    log.accept(line);
                }
            }
        }
    }
}
