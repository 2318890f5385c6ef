package dev.vwip.capture;

import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;

/** A whole, well-formed message, and the datagram that completed it. Its bytes are valid until the next is read. */
record MessageView(PacketView packet, MessageType type, int id, byte[] bytes, int start, int end) {
    Shape shape() {
        return Shape.of(type);
    }

    /** Of a type that {@link Shape#answers}. */
    int failureCode() {
        return bytes[start + 4] & 0xff;
    }

    Message decode() {
        return type.decode(bytes, start, end - start);
    }
}
