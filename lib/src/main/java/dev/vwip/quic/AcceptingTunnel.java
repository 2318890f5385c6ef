package dev.vwip.quic;

import static java.util.Objects.requireNonNull;

import dev.vwip.tls.CertificateCheck;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.udp.RealClock;
import dev.vwip.wire.SecureAddress;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.util.NetUtil;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;

/** A server's side: it accepts connections, and the carried node knows each as a {@link SecureAddress} of its own. */
final class AcceptingTunnel extends Tunnel {
    /** Connections that the carried node has not yet answered. One more closes the oldest. */
    static final int MAX_UNANSWERED = 1024;

    private static final int PACKETS_PER_SEND = 44;

    /** With so many, two threads seldom want the same one. */
    private static final int CODECS_PER_THREAD = 8;

    private static final int MAX_CODECS = 256;

    /** A connection that the carried node sends nothing to for this long has no session, and is closed. */
    private static final long UNUSED_NANOS = 20_000_000_000L;

    private static final long SWEEP_NANOS = 5_000_000_000L;
    private static final long LOG_GAP_NANOS = 5_000_000_000L;

    // A handshake costs a signature, on the carried node's thread. They get a quarter of its time, and 100 ms at once.
    private static final int HANDSHAKE_SHARE = 4;
    private static final long HANDSHAKE_CREDIT_NANOS = HANDSHAKE_SHARE * 100_000_000L;

    /** Longer than this was a pause of the JVM, and no cost of the handshake. */
    private static final long LONGEST_HANDSHAKE_NANOS = 10_000_000;

    private final QuicSslContext tls;
    private final int maxConnections;
    private final Long2ObjectMap<Accepted> connections = new Long2ObjectOpenHashMap<>();
    private final Set<Accepted> unanswered = new LinkedHashSet<>();
    private long lastNumber;
    private long handshakesPaidAt;
    private long sweepAt;
    private long logAt;

    AcceptingTunnel(
            Node carried,
            Runnable delivered,
            QuicSslContext tls,
            int maxConnections,
            int threads,
            Consumer<String> log) {
        super(
                carried,
                delivered,
                log,
                threads == 1 ? 1 : Math.min(MAX_CODECS, Integer.highestOneBit(CODECS_PER_THREAD * threads)),
                PACKETS_PER_SEND);
        this.tls = tls;
        this.maxConnections = maxConnections;
    }

    @Override
    ChannelHandler newCodec(CodecIds ids) {
        return QuicConfig.tuned(new QuicServerCodecBuilder())
                .sslContext(tls)
                .connectionIdAddressGenerator(ids)
                .handler(new ChannelInitializer<QuicChannel>() {
                    @Override
                    protected void initChannel(QuicChannel channel) {
                        channel.pipeline().addLast(new Accepted(channel));
                    }
                })
                .build();
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        // RFC 9000, 17.2.2: the long header's bit, and packet type 0.
        boolean initial = length > 0 && (datagram[0] & 0xb0) == 0x80;
        if (!initial) {
            super.receive(from, datagram, length, nowNanos);
        } else if (handshakesPaidAt < nowNanos + HANDSHAKE_CREDIT_NANOS) {
            long began = RealClock.nowNanos();
            super.receive(from, datagram, length, nowNanos);
            handshakesPaidAt = Math.max(handshakesPaidAt, nowNanos)
                    + HANDSHAKE_SHARE * Math.min(RealClock.nowNanos() - began, LONGEST_HANDSHAKE_NANOS);
            if (unanswered.size() > MAX_UNANSWERED
                    || (!unanswered.isEmpty() && connections.size() > maxConnections + MAX_UNANSWERED)) {
                unanswered.iterator().next().close();
            }
        }
    }

    @Override
    public void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        Accepted peer = use(SecureAddress.connectionOf(to));
        if (peer != null) {
            write(peer.channel, bytes, length, segmentBytes);
        }
    }

    private synchronized @Nullable Accepted use(long number) {
        Accepted peer = connections.get(number);
        if (peer != null) {
            if (!peer.answered) {
                peer.answered = true;
                unanswered.remove(peer);
            }
            peer.usedAt = now;
        }
        return peer;
    }

    /** A send that fails closes its connection, on whichever thread that is. */
    private synchronized void forget(Accepted peer) {
        connections.remove(peer.number);
        unanswered.remove(peer);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        if (nowNanos >= sweepAt) {
            sweepAt = nowNanos + SWEEP_NANOS;
            connections.values().stream()
                    .filter(peer -> nowNanos - peer.usedAt > UNUSED_NANOS)
                    .toList()
                    .forEach(Accepted::close);
        }
        long deadline = super.poll(nowNanos, out);
        return connections.isEmpty() ? deadline : Math.min(deadline, sweepAt);
    }

    private final class Accepted extends ConnectionEnd {
        private final long number = ++lastNumber;
        private final QuicChannel channel;
        private final SSLEngine engine;
        private SecureAddress address;
        private long usedAt = now;
        private boolean answered;

        Accepted(QuicChannel channel) {
            this.channel = channel;
            engine = requireNonNull(channel.sslEngine());
            address = SecureAddress.ofClient(
                    (InetSocketAddress) requireNonNull(channel.remoteSocketAddress()), number, false);
            connections.put(number, this);
            unanswered.add(this);
            channel.closeFuture().addListener(closed -> closed());
        }

        /** It stays the same when QUIC follows the peer to another. */
        @Override
        InetSocketAddress address() {
            return address;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            address = SecureAddress.ofClient(address, number, hasCertificate());
        }

        private boolean hasCertificate() {
            try {
                return engine.getSession().getPeerCertificates().length > 0;
            } catch (SSLPeerUnverifiedException e) {
                return false;
            }
        }

        void close() {
            var unused = channel.close();
        }

        private void closed() {
            forget(this);
            CertificateCheck.refusal(engine).filter(why -> now >= logAt).ifPresent(why -> {
                logAt = now + LOG_GAP_NANOS;
                log.accept("refused " + NetUtil.toSocketAddressString(address) + ": " + why);
            });
        }
    }
}
