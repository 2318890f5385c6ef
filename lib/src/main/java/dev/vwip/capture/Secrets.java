package dev.vwip.capture;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.PacketReader;
import java.util.Arrays;

/** The fields that must not be shared: a join secret, and the answer to a challenge. */
final class Secrets {
    private Secrets() {}

    static boolean isSecret(MessageType type, Slot slot) {
        return type == MessageType.CHALLENGE_RESPONSE
                || (type == MessageType.JOIN_REQUEST && slot.key.equals("secret"));
    }

    /** Overwrites them with zeros in the datagram, and leaves its cursor before the first frame. */
    static void wipe(PacketReader packet) {
        while (packet.nextFrame()) {
            MessageType type = packet.type();
            if (type == MessageType.JOIN_REQUEST || type == MessageType.CHALLENGE_RESPONSE) {
                wipeFrame(type, packet);
            }
        }
        packet.rewind();
    }

    /** In a frame of another size than the layout's, the secret could be anywhere, so all of it goes. */
    private static void wipeFrame(MessageType type, PacketReader frame) {
        int at = frame.dataOffset();
        if (frame.frameCount() > 1 || !Shape.of(type).allows(frame.size())) {
            Arrays.fill(frame.bytes(), at, at + frame.size(), (byte) 0);
            return;
        }
        for (Slot slot : Shape.of(type).body.parts) {
            if (isSecret(type, slot)) {
                Arrays.fill(frame.bytes(), at, at + slot.size, (byte) 0);
            }
            at += slot.leastBytes();
        }
    }
}
