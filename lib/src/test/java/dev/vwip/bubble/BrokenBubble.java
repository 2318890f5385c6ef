package dev.vwip.bubble;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.Extension;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Gives a bubble a fault from outside, by changing the first frame of messages that it receives. */
record BrokenBubble(Node bubble, UnaryOperator<Frame> fault) implements Node {
    record Frame(MessageType type, int count, byte[] data) {}

    /** It accepts an object under an id that nobody will claim, so it says yes and keeps nothing. */
    static Node discardingArrivals(Node bubble) {
        int objectIdAt = 32;
        return new BrokenBubble(bubble, frame -> {
            if (frame.type() == MessageType.ENTITY_HANDOVER_REQUEST) {
                frame.data()[objectIdAt] ^= 1;
            }
            return frame;
        });
    }

    /** It takes a gift for an ejection, and answers that all went well. */
    static Node destroyingGifts(Node bubble) {
        return new BrokenBubble(
                bubble,
                frame -> frame.count() == 1
                                && frame.type().decode(frame.data(), 0, frame.data().length)
                                        instanceof Extension.PatchRequest asked
                                && asked.patch().ownerId() != null
                        ? new Frame(MessageType.EJECT_REQUEST, 1, new Mxp.EjectRequest(asked.objectId()).encode())
                        : frame);
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        bubble.start(local, wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        byte[] changed = Arrays.copyOf(datagram, length);
        int end = Packets.HEADER_BYTES;
        for (PacketReader packet = new PacketReader().wrap(datagram, 0, length); packet.nextFrame(); ) {
            byte[] data = Arrays.copyOfRange(datagram, packet.dataOffset(), packet.dataOffset() + packet.size());
            Frame frame = new Frame(packet.type(), packet.frameCount(), data);
            frame = packet.frameIndex() == 0 ? fault.apply(frame) : frame;
            int size = frame.data().length;
            end = Packets.putFrameHeader(
                    changed, end, frame.type().code(), packet.messageId(), frame.count(), packet.frameIndex(), size);
            System.arraycopy(frame.data(), 0, changed, end, size);
            end += size;
        }
        bubble.receive(from, changed, end, nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        return bubble.poll(nowNanos, out);
    }
}
