package dev.vwip.capture.decode;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import java.util.Arrays;

/** The fields that must not be shared: a join secret, the answer to a challenge, and the key to a change of address. */
public final class SecretFields {
    private SecretFields() {}

    public static boolean isSecret(MessageType type, BodyField field) {
        return type == MessageType.CHALLENGE_RESPONSE
                || type == MessageType.ADDRESS_KEY
                || (type == MessageType.JOIN_REQUEST && field.key.equals("secret"));
    }

    /** Overwrites them with zeros in the datagram, and leaves its cursor before the first frame. */
    static void wipe(PacketReader packet) {
        while (packet.nextFrame()) {
            MessageType type = packet.type();
            if (type == MessageType.JOIN_REQUEST
                    || type == MessageType.CHALLENGE_RESPONSE
                    || type == MessageType.ADDRESS_KEY) {
                wipeFrame(type, packet);
            }
        }
        packet.rewind();
    }

    /** In a frame of another size than the layout's, the secret could be anywhere, so all of it goes. */
    private static void wipeFrame(MessageType type, PacketReader frame) {
        int at = frame.dataOffset();
        if (frame.frameCount() > 1 || !BodyLayout.of(type).allows(frame.size())) {
            Arrays.fill(frame.bytes(), at, at + frame.size(), (byte) 0);
            return;
        }
        for (BodyField field : BodyLayout.of(type).body.parts) {
            if (isSecret(type, field)) {
                Arrays.fill(frame.bytes(), at, at + field.size, (byte) 0);
            }
            at += field.leastBytes();
        }
    }
}
