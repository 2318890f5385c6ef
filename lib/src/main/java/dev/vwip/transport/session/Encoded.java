package dev.vwip.transport.session;

import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Packets;

/** A message's body, encoded once and sent to any number of one node's peers. */
public final class Encoded {
    static final Encoded KEEPALIVE = new Encoded(MessageType.KEEPALIVE, new byte[0]);

    /** How many send queues hold it, so that its memory is counted once. */
    int holders;

    private final MessageType type;
    private final byte[] body;
    private final boolean answer;

    public Encoded(MessageType type, byte[] body) {
        this(type, body, false);
    }

    private Encoded(MessageType type, byte[] body, boolean answer) {
        this.type = type;
        this.body = body;
        this.answer = answer;
    }

    /** Throws {@link dev.vwip.wire.WireException} if a value does not fit its field. */
    public static Encoded of(Message message) {
        return new Encoded(message.type(), message.encode(), message instanceof Message.Response);
    }

    public MessageType type() {
        return type;
    }

    public byte[] body() {
        return body;
    }

    boolean isAnswer() {
        return answer;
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
