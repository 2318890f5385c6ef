package dev.vwip.capture.edit;

import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PackedObject;
import dev.vwip.wire.codec.Packets;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;

/** Puts the messages that one datagram completed into frames again, in more datagrams if they no longer fit one. */
final class Reframer {
    private static final int ROOM = Packets.MAX_BYTES - Packets.HEADER_BYTES;

    /** One message with its id. */
    record Framed(MessageType type, int id, byte[] body) {
        Framed(int id, Message message) {
            this(message.type(), id, message.encode());
        }

        /** Itself, where its type has no packed form. */
        Framed packed() {
            return type.packed() == type ? this : new Framed(type.packed(), id, PackedObject.pack(body));
        }
    }

    private Reframer() {}

    /**
     * The last datagram has the given packet id. A receiver orders messages by the packet that completes them, so any
     * others that complete one have the ids just before it. Those that complete none have spare ids.
     */
    static List<byte[]> datagrams(
            int session, int packet, long sent, boolean guaranteed, List<Framed> messages, IntSupplier spareIds) {
        List<byte[]> all = new ArrayList<>();
        List<byte[]> leading = new ArrayList<>();
        List<byte[]> completing = new ArrayList<>();
        for (Framed message : messages) {
            for (int index = 0, count = Packets.frameCount(message.body.length); index < count; index++) {
                byte[] frame = new byte[Packets.FRAME_HEADER_BYTES + Packets.FRAME_DATA_BYTES];
                frame = Arrays.copyOf(frame, Packets.putFrame(frame, 0, message.type, message.id, message.body, index));
                all.add(frame);
                (index == count - 1 ? completing : leading).add(frame);
            }
        }
        List<byte[]> datagrams = filled(all);
        int spare = 0;
        if (datagrams.size() > 1) {
            datagrams = filled(leading);
            spare = datagrams.size();
            datagrams.addAll(filled(completing));
        }
        for (int i = 0; i < datagrams.size(); i++) {
            int id = i < spare ? spareIds.getAsInt() : packet - (datagrams.size() - 1 - i);
            Packets.putHeader(datagrams.get(i), 0, session, id, sent, guaranteed);
        }
        return datagrams;
    }

    /** Messages that ended in one datagram, packed again where they cannot have done so unpacked. */
    static List<Framed> fitted(List<Framed> messages) {
        int lastFrames = messages.stream()
                .mapToInt(message ->
                        Packets.FRAME_HEADER_BYTES + (message.body.length - 1) % Packets.FRAME_DATA_BYTES + 1)
                .sum();
        return lastFrames <= ROOM
                ? messages
                : messages.stream().map(Framed::packed).toList();
    }

    /** Each has room for its header. */
    private static List<byte[]> filled(List<byte[]> frames) {
        List<byte[]> datagrams = new ArrayList<>();
        for (int next = 0; next < frames.size(); ) {
            ByteArrayOutputStream datagram = new ByteArrayOutputStream();
            datagram.writeBytes(new byte[Packets.HEADER_BYTES]);
            for (int left = ROOM; next < frames.size() && frames.get(next).length <= left; next++) {
                left -= frames.get(next).length;
                datagram.writeBytes(frames.get(next));
            }
            datagrams.add(datagram.toByteArray());
        }
        return datagrams;
    }
}
