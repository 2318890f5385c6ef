package dev.vwip.quic;

import dev.vwip.transport.Outbox;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Gathers a peer's packets of one size, so that they can leave in one call with segmentation offload. */
final class PacketBatch {
    private final byte[] bytes;
    private final int maxPackets;
    private Outbox out = (to, lost, length, segmentBytes) -> {};
    private @Nullable InetSocketAddress peer;
    private int segmentBytes;
    private int length;

    PacketBatch(int maxPackets) {
        this.maxPackets = maxPackets;
        bytes = new byte[maxPackets * QuicConfig.MAX_PACKET_BYTES];
    }

    /** Until this is called, packets are lost. */
    void sendTo(Outbox socket) {
        out = socket;
    }

    /** A shorter packet may end a batch. */
    void add(InetSocketAddress to, ByteBuf packet) {
        int size = packet.readableBytes();
        if (!to.equals(peer) || size > segmentBytes) {
            flush();
            peer = to;
            segmentBytes = size;
        }
        packet.readBytes(bytes, length, size);
        length += size;
        if (size < segmentBytes || length == maxPackets * segmentBytes) {
            flush();
        }
    }

    void flush() {
        if (peer != null) {
            out.send(peer, bytes, length, segmentBytes);
        }
        peer = null;
        length = 0;
    }
}
