package dev.vwip.transport.session;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The ids of the packets that a session has yet to acknowledge. */
final class OwedAcks {
    private static final int IDS_PER_FRAME = Packets.FRAME_DATA_BYTES / 4;

    private final IntArrayList owed = new IntArrayList(2);
    private final Sessions node;

    /** The peer's opening packet: until the peer is validated, every datagram starts by acknowledging that. */
    final int opening;

    /** Lower than any other of the session's, for peers that handle a datagram's messages in the order of their ids. */
    private final int openingMessageId;

    private int latest;

    OwedAcks(Sessions node, int opening) {
        this.node = node;
        this.opening = opening;
        this.openingMessageId = node.takeMessageId();
        this.latest = opening;
    }

    void add(int packet) {
        owed.add(packet);
        latest = packet;
    }

    boolean isEmpty() {
        return owed.isEmpty();
    }

    /** The opening packet's acknowledgement has gone, in a datagram that was sent again. */
    void forgetOpening() {
        owed.removeIf((int packet) -> packet == opening);
    }

    /** Writes an ACKNOWLEDGE after the packet header if one is owed, and returns where the next frame goes. */
    int put(byte[] bytes, boolean validated) {
        if (!validated) {
            forgetOpening();
            owed.add(0, opening);
        }
        int count = Math.min(owed.size(), IDS_PER_FRAME);
        if (count == 0) {
            return Packets.HEADER_BYTES;
        }
        int at = putHeader(bytes, Packets.HEADER_BYTES, validated ? node.takeMessageId() : openingMessageId, count);
        for (int i = 0; i < count; i++, at += 4) {
            Bytes.putI32(bytes, at, owed.getInt(i));
        }
        owed.removeElements(0, count);
        return at;
    }

    /**
     * Fills a datagram to within three bytes of {@code end}, and returns where it ends. 0.5 has no padding, but any peer
     * takes an acknowledgement twice.
     */
    int pad(byte[] bytes, int at, int end) {
        while (end - at >= Packets.FRAME_HEADER_BYTES + 4) {
            int count = Math.min(IDS_PER_FRAME, (end - at - Packets.FRAME_HEADER_BYTES) / 4);
            at = putHeader(bytes, at, node.takeMessageId(), count);
            for (int i = 0; i < count; i++, at += 4) {
                Bytes.putI32(bytes, at, latest);
            }
        }
        return at;
    }

    private static int putHeader(byte[] bytes, int at, int messageId, int count) {
        return Packets.putFrameHeader(bytes, at, MessageType.ACKNOWLEDGE.code(), messageId, 1, 0, 4 * count);
    }
}
