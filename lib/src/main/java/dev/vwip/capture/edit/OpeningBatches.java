package dev.vwip.capture.edit;

import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.edit.Reframer.Framed;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes whole the short batches at the start of a span, since the poses from which they are placed come before it. */
final class OpeningBatches {
    /** Longer than a short movement reaches back. */
    private static final long OPENING_MILLIS = 1000;

    /** The datagrams that this adds have ids between the preamble's and the span's. */
    private static final int PACKET_LEAD = CaptureCutter.PACKET_LEAD / 2;

    /** One direction of a connection, from its first datagram in the span. */
    private static final class Opening {
        final long endsAt;
        int sparePacket;

        Opening(PacketReader first) {
            endsAt = first.firstSent() + OPENING_MILLIS;
            sparePacket = first.packet() - PACKET_LEAD;
        }
    }

    private final Map<Integer, Opening> byFlow = new HashMap<>();
    private final List<Framed> completed = new ArrayList<>();
    private boolean shortened;

    void message(MessageView message) {
        if (isOpening(message.packet())) {
            int length = message.end() - message.start();
            boolean isShort = message.packed() != null && message.type() == MessageType.MOVEMENT_BATCH_EVENT;
            shortened |= isShort;
            byte[] body = Arrays.copyOfRange(message.bytes(), message.start(), message.end());
            // Zeros may end a batch. With a last frame of one byte, all of a datagram's still end in that datagram.
            int padded = isShort && length > Packets.FRAME_DATA_BYTES / 2
                    ? Packets.frameCount(length) * Packets.FRAME_DATA_BYTES + 1
                    : length;
            completed.add(new Framed(message.type(), message.id(), Arrays.copyOf(body, padded)));
        }
    }

    /** The datagrams that take the place of this one, or none where it can stay as it is. */
    List<byte[]> replace(PacketView packet) {
        PacketReader frames = packet.frames();
        Opening opening = openingOf(packet);
        List<byte[]> datagrams = shortened
                ? Reframer.datagrams(
                        frames.session(),
                        frames.packet(),
                        frames.firstSent(),
                        frames.guaranteedFlag() != 0,
                        completed,
                        () -> opening.sparePacket++)
                : List.of();
        completed.clear();
        shortened = false;
        return datagrams;
    }

    private boolean isOpening(PacketView packet) {
        return packet.frames().firstSent() < openingOf(packet).endsAt;
    }

    private Opening openingOf(PacketView packet) {
        return byFlow.computeIfAbsent(packet.flow().serial, serial -> new Opening(packet.frames()));
    }
}
