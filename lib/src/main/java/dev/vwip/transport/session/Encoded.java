package dev.vwip.transport.session;

import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Packets;

/** A message's body, encoded once and sent to any number of peers. */
public record Encoded(MessageType type, byte[] body) {
    /** Throws {@link dev.vwip.wire.WireException} if a value does not fit its field. */
    public static Encoded of(Message message) {
        return new Encoded(message.type(), message.encode());
    }

    int frameCount() {
        return Packets.frameCount(body.length);
    }

    /** What its frames from the given one on take in a datagram. */
    int wireBytes(int fromFrame) {
        return body.length
                - fromFrame * Packets.FRAME_DATA_BYTES
                + (frameCount() - fromFrame) * Packets.FRAME_HEADER_BYTES;
    }
}
