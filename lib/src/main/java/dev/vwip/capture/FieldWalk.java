package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.Bytes;
import dev.vwip.wire.PackedMovements;
import dev.vwip.wire.Packets;
import dev.vwip.wire.Pose;
import java.util.UUID;

/** Visits the fields of a well-formed body where they lie, in the order of its layout. */
abstract class FieldWalk {
    /** Where a payload's data starts, after dialect, versions and length. */
    static final int PAYLOAD_DATA_AT = 10;

    private final PackedMovements batch = new PackedMovements();
    private final byte[] unpacked = new byte[Packets.FRAME_HEADER_BYTES + Pose.MOVEMENT_BYTES];

    /** A field without parts. The range leaves out a length that comes before it. */
    abstract void value(Slot slot, byte[] bytes, int start, int end);

    /** Comes before the parts of a group or a list. */
    void open(Slot slot, byte[] bytes, int start) {}

    /** Comes after the parts of a group or a list. */
    void close(Slot slot, byte[] bytes, int start, int end) {}

    /** Visits each movement of a batch as if it were the body of a MOVEMENT_EVENT. */
    void movements(Slot slot, byte[] bytes, int start, int end) {
        for (batch.wrap(bytes, start, end - start); batch.next(); ) {
            batch.pose().putMovementFrame(unpacked, 0, 0, batch.objectIndex());
            walk(slot.parts[0], unpacked, Packets.FRAME_HEADER_BYTES, unpacked.length);
        }
    }

    final void walk(MessageView message) {
        walk(message.shape().body, message.bytes(), message.start(), message.end());
    }

    /** Returns where the field ends. */
    private int walk(Slot slot, byte[] bytes, int start, int limit) {
        switch (slot.kind) {
            case GROUP, OPTIONALS, REPEATED, PACKED_MOVEMENTS -> {
                open(slot, bytes, start);
                int end = parts(slot, bytes, start, limit);
                close(slot, bytes, start, end);
                return end;
            }
            case BYTES, TEXT -> {
                int end = start + 4 + Bytes.i32(bytes, start);
                value(slot, bytes, start + 4, end);
                return end;
            }
            default -> {
                value(slot, bytes, start, start + slot.size);
                return start + slot.size;
            }
        }
    }

    private int parts(Slot slot, byte[] bytes, int start, int limit) {
        switch (slot.kind) {
            case GROUP -> {
                return present(slot, -1, bytes, start, limit);
            }
            case OPTIONALS -> {
                return present(slot, Bytes.i32(bytes, start), bytes, start + 4, limit);
            }
            case REPEATED -> {
                for (int at = start; at < limit; at += slot.size) {
                    walk(slot.parts[0], bytes, at, limit);
                }
            }
            default -> movements(slot, bytes, start, limit);
        }
        return limit;
    }

    private int present(Slot slot, int mask, byte[] bytes, int start, int limit) {
        int at = start;
        for (int i = 0; i < slot.parts.length; i++) {
            if ((mask >>> i & 1) != 0) {
                at = walk(slot.parts[i], bytes, at, limit);
            }
        }
        return at;
    }

    static long u32(byte[] bytes, int start) {
        return Integer.toUnsignedLong(Bytes.i32(bytes, start));
    }

    static UUID uuid(byte[] bytes, int start) {
        return new UUID(BigEndian.be64(bytes, start), BigEndian.be64(bytes, start + 8));
    }

    static String text(byte[] bytes, int start, int end) {
        return new String(bytes, start, end - start, UTF_8);
    }

    /** A fixed-width string. As in the codec, a cut character becomes {@code ?}, so that it still fits its field. */
    static String string(byte[] bytes, int start, int end) {
        int stop = start;
        while (stop < end && bytes[stop] != 0) {
            stop++;
        }
        String text = text(bytes, start, stop);
        return text.getBytes(UTF_8).length == stop - start ? text : text.replace('\ufffd', '?');
    }
}
