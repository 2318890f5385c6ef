package dev.vwip.wire.codec;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.WireException;
import org.jspecify.annotations.Nullable;

/** A reusable view of one datagram, laid out as {@link Packets} shows, and a cursor over its frames. */
public final class PacketReader {
    private byte[] bytes = new byte[0];
    private int start;
    private int end;
    private int frame;
    private int next;
    private boolean guaranteedFrame;

    /**
     * Checks a datagram's structure, and places the cursor before its first frame. Unknown type codes pass.
     *
     * @throws WireException if it is not a header followed by whole frames
     */
    public PacketReader wrap(byte[] datagram, int offset, int length) {
        if (length < Packets.HEADER_BYTES + Packets.FRAME_HEADER_BYTES || length > Packets.MAX_BYTES) {
            throw new WireException(0, "packet", "a datagram has 28 to 1500 bytes, and this has " + length);
        }
        bytes = datagram;
        start = offset;
        end = offset + length;
        guaranteedFrame = false;
        for (frame = start + Packets.HEADER_BYTES; frame < end; frame = dataOffset() + size()) {
            checkFrame();
        }
        rewind();
        return this;
    }

    private void checkFrame() {
        if (dataOffset() > end) {
            throw new WireException(frame - start, "frame", "the datagram ends inside a frame header");
        }
        if (dataOffset() + size() > end) {
            throw new WireException(
                    frame - start + 9,
                    "frame.size",
                    size() + " bytes are declared, and " + (end - dataOffset()) + " are left");
        }
        if (frameIndex() >= frameCount()) {
            throw new WireException(
                    frame - start + 7, "frame.index", "frame " + frameIndex() + " of a message of " + frameCount());
        }
        MessageType type = type();
        guaranteedFrame |= type != null && type.guaranteed();
    }

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return end - start;
    }

    public int session() {
        return Bytes.i32(bytes, start);
    }

    public int packet() {
        return Bytes.i32(bytes, start + 4);
    }

    public long firstSent() {
        return Bytes.i64(bytes, start + 8);
    }

    /** The header's flag as it was sent: 0 or 1 from a strict peer. */
    public int guaranteedFlag() {
        return bytes[start + 16] & 0xff;
    }

    public int resendCount() {
        return bytes[start + Packets.RESEND_COUNT_AT] & 0xff;
    }

    /** Whether the flag or any frame's type asks for an acknowledgement. */
    public boolean guaranteed() {
        return guaranteedFrame || guaranteedFlag() != 0;
    }

    /** Places the cursor before the first frame. */
    public void rewind() {
        next = start + Packets.HEADER_BYTES;
    }

    /** Moves to the next frame, if there is one. */
    public boolean nextFrame() {
        if (next == end) {
            return false;
        }
        frame = next;
        next = dataOffset() + size();
        return true;
    }

    public int typeCode() {
        return bytes[frame] & 0xff;
    }

    public @Nullable MessageType type() {
        return MessageType.ofCode(typeCode());
    }

    public int messageId() {
        return Bytes.i32(bytes, frame + 1);
    }

    public int frameCount() {
        return Bytes.u16(bytes, frame + 5);
    }

    public int frameIndex() {
        return Bytes.u16(bytes, frame + 7);
    }

    public int size() {
        return bytes[frame + 9] & 0xff;
    }

    /** Where the frame's data starts in {@link #bytes}. */
    public int dataOffset() {
        return frame + Packets.FRAME_HEADER_BYTES;
    }
}
