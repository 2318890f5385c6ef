package dev.vwip.quic;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.udp.Guarded;
import dev.vwip.wire.SecureAddress;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.concurrent.FastThreadLocal;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The QUIC connections of one socket. To the socket it is a {@link Node}, which takes and sends QUIC's packets. To the node
 * that it carries it is an {@link Outbox}, and it gives that node the datagrams which arrive. During the carried node's
 * poll, all of its threads may {@link #send} at once.
 */
abstract class Tunnel implements Node, Outbox {
    private static final FastThreadLocal<byte[]> SCRATCH = new FastThreadLocal<>() {
        @Override
        protected byte[] initialValue() {
            return new byte[2048];
        }
    };

    final Consumer<String> log;
    private final Node carried;
    private final Runnable delivered;
    private final List<PacketBatch> batches;
    private Runnable wake = () -> {};
    private List<CodecChannel> codecs = List.of();
    private volatile boolean closing;
    private boolean toldOfLength;

    /** The time of the latest call from the socket's side. */
    long now;

    /**
     * {@code delivered} is run for each datagram that the carried node is given, to have that polled.
     * A codec encrypts for one thread at a time, so the connections may be dealt out to several; see {@link CodecIds}.
     */
    Tunnel(Node carried, Runnable delivered, Consumer<String> log, int codecCount, int packetsPerSend) {
        this.log = log;
        this.delivered = delivered;
        this.carried = carried;
        batches = Stream.generate(() -> new PacketBatch(packetsPerSend))
                .limit(codecCount)
                .toList();
    }

    abstract ChannelHandler newCodec(CodecIds ids);

    @Override
    public final void start(InetSocketAddress local, Runnable wake) {
        this.wake = wake;
        codecs = IntStream.range(0, batches.size())
                .mapToObj(i -> new CodecChannel(local, newCodec(new CodecIds(i, batches.size())), batches.get(i)))
                .toList();
    }

    /** The first, or null once it has closed. */
    final @Nullable CodecChannel codec() {
        return codecs.isEmpty() ? null : codecs.get(0);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        now = nowNanos;
        if (!codecs.isEmpty()) {
            codecs.get(CodecIds.codecOf(datagram, length, codecs.size())).receive(from, datagram, length);
        }
    }

    /** Packets leave as they are made, so the outbox is kept. Whoever sends outside a poll must then {@link #wake}. */
    final void sendTo(Outbox socket, long nowNanos) {
        now = nowNanos;
        for (int i = 0; i < batches.size(); i++) {
            batches.get(i).sendTo(socket);
        }
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        sendTo(out, nowNanos);
        if (closing) {
            for (CodecChannel codec : codecs) {
                // Removing the codec closes its connections, and frees their native memory.
                codec.pipeline().removeLast();
                codec.poll(nowNanos);
            }
            codecs = List.of();
        }
        long deadline = NEVER;
        for (int i = 0; i < codecs.size(); i++) {
            deadline = Math.min(deadline, codecs.get(i).poll(nowNanos));
        }
        return deadline;
    }

    final void wake() {
        wake.run();
    }

    /** From any thread: at its next poll, which this asks for, it tells its peers that it closes. */
    final void close() {
        closing = true;
        wake();
    }

    /** Datagrams that are too long are lost, as on a narrow path. */
    final void write(Channel connection, byte[] bytes, int length, int segmentBytes) {
        if (Math.min(length, segmentBytes) > SecureAddress.MAX_DATAGRAM_BYTES) {
            if (!toldOfLength) {
                log.accept("datagrams of over " + SecureAddress.MAX_DATAGRAM_BYTES
                        + " bytes do not fit mxps, and are dropped");
            }
            toldOfLength = true;
            return;
        }
        synchronized (connection.parent()) {
            for (int at = 0; at < length; at += segmentBytes) {
                int size = Math.min(segmentBytes, length - at);
                var unused = connection.write(
                        connection.alloc().directBuffer(size).writeBytes(bytes, at, size), connection.voidPromise());
            }
            connection.flush();
        }
    }

    /** The end of one connection's pipeline. */
    abstract class ConnectionEnd extends ChannelInboundHandlerAdapter {
        /** What the carried node knows this peer as. */
        abstract InetSocketAddress address();

        @Override
        public final void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf datagram = (ByteBuf) message;
            byte[] bytes = SCRATCH.get();
            int length = datagram.readableBytes();
            datagram.readBytes(bytes, 0, length).release();
            Guarded.receive(carried, address(), bytes, length, now);
            delivered.run();
        }

        /** A packet that QUIC cannot use is a loss like any other. A fatal error also closes the connection. */
        @Override
        public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {}
    }
}
