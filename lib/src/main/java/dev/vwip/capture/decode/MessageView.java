package dev.vwip.capture.decode;

import dev.vwip.capture.CapturedMessage;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * A whole, well-formed message, and the datagram that completed it. Its bytes are valid until the next is read.
 *
 * @param packed how it came, where that was in a shorter form than these bytes
 */
public record MessageView(
        PacketView packet,
        MessageType type,
        int id,
        byte[] bytes,
        int start,
        int end,
        @Nullable Packed packed) {
    /** A short batch or a packed object, as it was on the wire. */
    public record Packed(MessageType type, byte[] body) {}

    public MessageType wireType() {
        return packed == null ? type : packed.type;
    }

    /** The length of its body on the wire. */
    public int wireBytes() {
        return packed == null ? end - start : packed.body.length;
    }

    public BodyLayout layout() {
        return BodyLayout.of(type);
    }

    /** Of a type that {@link BodyLayout#answers}. */
    public int failureCode() {
        return bytes[start + 4] & 0xff;
    }

    /** A copy that outlives the bytes. */
    public CapturedMessage captured() {
        FlowKey route = packet.flow().route;
        return new CapturedMessage(
                packet.datagram().epochNanos(),
                route.from(),
                route.to(),
                packet.flow().connection,
                route.number(),
                packet.frames().packet(),
                id,
                decode());
    }

    public Message decode() {
        return type.decode(bytes, start, end - start);
    }
}
