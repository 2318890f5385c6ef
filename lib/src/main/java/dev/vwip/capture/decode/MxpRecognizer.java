package dev.vwip.capture.decode;

import static dev.vwip.wire.codec.Packets.FRAME_HEADER_BYTES;
import static dev.vwip.wire.codec.Packets.HEADER_BYTES;

import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;

/** Tells MXP from other UDP traffic. It has no magic number, but its frames must fill the datagram exactly. */
final class MxpRecognizer {
    private static final int SMALLEST = HEADER_BYTES + FRAME_HEADER_BYTES;

    private MxpRecognizer() {}

    /**
     * The size of the MXP datagrams in a UDP payload, or 0 if it has none. A sender that uses segmentation offload is
     * recorded before its batch is cut up: then several of that size follow each other, and the last may be shorter.
     * Frames alone do not settle the size, since a header can pass for a frame. The pieces also share a session id.
     */
    static int datagramBytes(UdpDatagram payload) {
        byte[] bytes = payload.bytes();
        int start = payload.start();
        boolean single = framesFill(bytes, start, payload.end());
        int limit = Math.min(start + Packets.MAX_BYTES, payload.end() - SMALLEST);
        for (int at = start + HEADER_BYTES; at + FRAME_HEADER_BYTES <= limit; ) {
            at = frameEnd(bytes, at);
            // Where the whole could be one datagram too, it is a batch only if the packet ids follow each other.
            if (at <= limit
                    && (!single || Bytes.i32(bytes, at + 4) == Bytes.i32(bytes, start + 4) + 1)
                    && isBatch(payload, at - start)) {
                return at - start;
            }
        }
        return single ? payload.length() : 0;
    }

    /** Whether a payload whose frames fill it also starts as MXP does. */
    static boolean plausible(UdpDatagram payload) {
        byte[] bytes = payload.bytes();
        int frame = payload.start() + HEADER_BYTES;
        MessageType type = MessageType.ofCode(Byte.toUnsignedInt(bytes[frame]));
        if (payload.from().port() == MxpUrl.DEFAULT_PORT || payload.to().port() == MxpUrl.DEFAULT_PORT) {
            return true;
        }
        if (type == null || Byte.toUnsignedInt(bytes[payload.start() + 16]) > 1) {
            return false;
        }
        int count = Bytes.u16(bytes, frame + 5);
        int size = Byte.toUnsignedInt(bytes[frame + 9]);
        return count == 1
                ? BodyLayout.of(type).allows(size)
                : size == Packets.FRAME_DATA_BYTES || Bytes.u16(bytes, frame + 7) == count - 1;
    }

    private static boolean isBatch(UdpDatagram payload, int size) {
        byte[] bytes = payload.bytes();
        for (int at = payload.start(); at < payload.end(); at += size) {
            if (!framesFill(bytes, at, Math.min(at + size, payload.end()))
                    || Bytes.i32(bytes, at) != Bytes.i32(bytes, payload.start())) {
                return false;
            }
        }
        return true;
    }

    private static boolean framesFill(byte[] bytes, int start, int end) {
        if (end - start < SMALLEST || end - start > Packets.MAX_BYTES) {
            return false;
        }
        int at = start + HEADER_BYTES;
        while (at + FRAME_HEADER_BYTES <= end && Bytes.u16(bytes, at + 7) < Bytes.u16(bytes, at + 5)) {
            at = frameEnd(bytes, at);
        }
        return at == end;
    }

    private static int frameEnd(byte[] bytes, int frame) {
        return frame + FRAME_HEADER_BYTES + Byte.toUnsignedInt(bytes[frame + 9]);
    }
}
