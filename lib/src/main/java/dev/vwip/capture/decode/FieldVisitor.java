package dev.vwip.capture.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PackedMovements;
import dev.vwip.wire.codec.Packets;
import java.nio.ByteBuffer;
import java.util.UUID;

/** Visits the fields of a well-formed body where they lie, in the order of its layout. */
public abstract class FieldVisitor {
    /** Where a payload's data starts, after dialect, versions and length. */
    public static final int PAYLOAD_DATA_AT = 10;

    private final PackedMovements batch = new PackedMovements();
    private final byte[] unpacked = new byte[Packets.FRAME_HEADER_BYTES + Pose.MOVEMENT_BYTES];

    /** A field without parts. The range leaves out a length that comes before it. */
    protected abstract void value(BodyField field, byte[] bytes, int start, int end);

    /** Comes before the parts of a group or a list. */
    protected void open(BodyField field, byte[] bytes, int start) {}

    /** Comes after the parts of a group or a list. */
    protected void close(BodyField field, byte[] bytes, int start, int end) {}

    /** Visits each movement of a batch as if it were the body of a MOVEMENT_EVENT. */
    protected void movements(BodyField field, byte[] bytes, int start, int end) {
        for (batch.wrap(bytes, start, end - start); batch.next(); ) {
            batch.pose().putMovementFrame(unpacked, 0, 0, batch.objectIndex());
            walk(field.parts[0], unpacked, Packets.FRAME_HEADER_BYTES, unpacked.length);
        }
    }

    public final void walk(MessageView message) {
        walk(message.layout().body, message.bytes(), message.start(), message.end());
    }

    public final void walk(MessageType type, byte[] body) {
        walk(BodyLayout.of(type).body, body, 0, body.length);
    }

    /** Returns where the field ends. */
    private int walk(BodyField field, byte[] bytes, int start, int limit) {
        switch (field.kind) {
            case GROUP, OPTIONALS, REPEATED, PACKED_MOVEMENTS -> {
                open(field, bytes, start);
                int end = parts(field, bytes, start, limit);
                close(field, bytes, start, end);
                return end;
            }
            case BYTES, TEXT -> {
                int end = start + 4 + Bytes.i32(bytes, start);
                value(field, bytes, start + 4, end);
                return end;
            }
            default -> {
                value(field, bytes, start, start + field.size);
                return start + field.size;
            }
        }
    }

    private int parts(BodyField field, byte[] bytes, int start, int limit) {
        switch (field.kind) {
            case GROUP -> {
                return present(field, -1, bytes, start, limit);
            }
            case OPTIONALS -> {
                return present(field, Bytes.i32(bytes, start), bytes, start + 4, limit);
            }
            case REPEATED -> {
                for (int at = start; at < limit; at += field.size) {
                    walk(field.parts[0], bytes, at, limit);
                }
            }
            default -> movements(field, bytes, start, limit);
        }
        return limit;
    }

    private int present(BodyField field, int mask, byte[] bytes, int start, int limit) {
        int at = start;
        for (int i = 0; i < field.parts.length; i++) {
            if ((mask >>> i & 1) != 0) {
                at = walk(field.parts[i], bytes, at, limit);
            }
        }
        return at;
    }

    protected static long u32(byte[] bytes, int start) {
        return Integer.toUnsignedLong(Bytes.i32(bytes, start));
    }

    protected static UUID uuid(byte[] bytes, int start) {
        ByteBuffer id = ByteBuffer.wrap(bytes, start, 16);
        return new UUID(id.getLong(), id.getLong());
    }

    protected static String text(byte[] bytes, int start, int end) {
        return new String(bytes, start, end - start, UTF_8);
    }

    /** A fixed-width string. As in the codec, a cut character becomes {@code ?}, so that it still fits its field. */
    protected static String string(byte[] bytes, int start, int end) {
        int stop = start;
        while (stop < end && bytes[stop] != 0) {
            stop++;
        }
        String text = text(bytes, start, stop);
        return text.getBytes(UTF_8).length == stop - start ? text : text.replace('\ufffd', '?');
    }
}
