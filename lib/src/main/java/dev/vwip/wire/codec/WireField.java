package dev.vwip.wire.codec;

import dev.vwip.wire.MessageType;
import java.util.List;

/**
 * One node of a message's layout. Everything is little-endian.
 *
 * @param key the JSON key
 * @param size the width of a scalar, the stride of a {@link Kind#REPEATED}, and otherwise 0
 * @param parts the fields of a group, or the one element of a {@link Kind#REPEATED}
 */
public record WireField(String key, Kind kind, int size, List<WireField> parts) {
    /** The fields of a message's body, in order. */
    public static List<WireField> layoutOf(MessageType type) {
        return RecordBinding.of(type.messageClass()).fields;
    }

    /** The ways in which a value lies on the wire. */
    public enum Kind {
        U8,
        U32,
        F32,
        /** A u64 of milliseconds since 2000-01-01. */
        TIME,
        UUID,
        VEC3,
        QUAT,
        /** UTF-8 in exactly {@code size} bytes, ended by a zero byte unless it fills them. */
        STR,
        /** Exactly {@code size} bytes. */
        FIXED_BYTES,
        /** A u32 length and that many bytes. */
        BYTES,
        /** A u32 length and that many bytes of UTF-8. */
        TEXT,
        /** Its parts in order; a nested JSON object. */
        GROUP,
        /** Its parts in order; their keys join the enclosing JSON object. */
        INLINE,
        /** A u32 with bit i set where part i is present, then those parts; a nested JSON object. */
        OPTIONALS,
        /** Elements to the end of the body, each padded with zeros to {@code size} bytes. */
        REPEATED,
        /** The rest of the body, packed by {@link PackedMovements}; its parts describe one unpacked movement. */
        PACKED_MOVEMENTS
    }
}
