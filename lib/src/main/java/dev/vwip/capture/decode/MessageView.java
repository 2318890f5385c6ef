package dev.vwip.capture.decode;

import dev.vwip.capture.CapturedMessage;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;

/** A whole, well-formed message, and the datagram that completed it. Its bytes are valid until the next is read. */
public record MessageView(PacketView packet, MessageType type, int id, byte[] bytes, int start, int end) {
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
