package dev.vwip.wire.codec;

import dev.vwip.wire.MessageType;

/**
 * The shape of a datagram, and the writing of its headers.
 *
 * <pre>
 * packet  0 session u32 | 4 packet u32 | 8 first sent u64 | 16 guaranteed u8 | 17 resend count u8 | 18 frames
 * frame   0 type u8 | 1 message id u32 | 5 frame count u16 | 7 frame index u16 | 9 size u8 | 10 data
 * </pre>
 */
public final class Packets {
    public static final int HEADER_BYTES = 18;
    public static final int FRAME_HEADER_BYTES = 10;
    public static final int FRAME_DATA_BYTES = 255;
    public static final int PACKET_ID_AT = 4;
    public static final int GUARANTEED_AT = 16;
    public static final int RESEND_COUNT_AT = 17;

    /** The largest datagram that 0.5 allows. */
    public static final int MAX_BYTES = 1500;

    /** The largest datagram that we send: it fits an Ethernet frame under IPv6. */
    public static final int MAX_SENT_BYTES = 1452;

    /** The start of MXP's time, 2000-01-01, in milliseconds since 1970. */
    public static final long EPOCH_MILLIS = 946_684_800_000L;

    private Packets() {}

    /** MXP's time for nanoseconds since 1970. */
    public static long time(long epochNanos) {
        return epochNanos / 1_000_000 - EPOCH_MILLIS;
    }

    /** How many frames carry a body. */
    public static int frameCount(int bodyBytes) {
        return Math.max(1, (bodyBytes + FRAME_DATA_BYTES - 1) / FRAME_DATA_BYTES);
    }

    /** Writes a packet header with a resend count of 0, and returns where the first frame goes. */
    public static int putHeader(byte[] out, int at, int session, int packet, long time, boolean guaranteed) {
        Bytes.putI32(out, at, session);
        Bytes.putI32(out, at + 4, packet);
        Bytes.putI64(out, at + 8, time);
        Bytes.putU16(out, at + 16, guaranteed ? 1 : 0);
        return at + HEADER_BYTES;
    }

    /** Writes a frame header, and returns where its data goes. */
    public static int putFrameHeader(byte[] out, int at, int typeCode, int messageId, int count, int index, int size) {
        out[at] = (byte) typeCode;
        Bytes.putI32(out, at + 1, messageId);
        Bytes.putU16(out, at + 5, count);
        Bytes.putU16(out, at + 7, index);
        out[at + 9] = (byte) size;
        return at + FRAME_HEADER_BYTES;
    }

    /** Writes a KEEPALIVE, and returns where the next frame goes. */
    public static int putKeepalive(byte[] out, int at, int messageId) {
        return putFrameHeader(out, at, MessageType.KEEPALIVE.code(), messageId, 1, 0, 0);
    }

    /** The length of the frame that starts at the given place, with its header. */
    public static int frameBytes(byte[] frames, int at) {
        return FRAME_HEADER_BYTES + (frames[at + 9] & 0xff);
    }

    /** Writes one frame of a body, and returns where the next goes. */
    public static int putFrame(byte[] out, int at, MessageType type, int messageId, byte[] body, int index) {
        int from = index * FRAME_DATA_BYTES;
        int size = Math.min(FRAME_DATA_BYTES, body.length - from);
        int data = putFrameHeader(out, at, type.code(), messageId, frameCount(body.length), index, size);
        System.arraycopy(body, from, out, data, size);
        return data + size;
    }
}
