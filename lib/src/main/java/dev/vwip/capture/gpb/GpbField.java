package dev.vwip.capture.gpb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.codec.Leb128;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field as Protocol Buffers puts it on the wire.
 *
 * @param bits the value of a varint or a fixed field
 * @param bytes the content of a field with a length, or of a group
 */
record GpbField(int number, int wireType, long bits, ByteBuffer bytes) {
    static final int VARINT = 0;
    static final int FIXED64 = 1;
    static final int LENGTH = 2;
    static final int GROUP = 3;
    static final int FIXED32 = 5;
    static final int MAX_DEPTH = 32;

    private static final int GROUP_END = 4;
    private static final ByteBuffer NO_BYTES = ByteBuffer.allocate(0);

    /** The fields of a message, or null if the bytes are not one. */
    static @Nullable List<GpbField> split(ByteBuffer message) {
        ByteBuffer in = message.slice().order(ByteOrder.LITTLE_ENDIAN);
        List<GpbField> fields = new ArrayList<>();
        try {
            while (in.hasRemaining()) {
                fields.add(read(in, varint(in), 0));
            }
            return fields;
        } catch (BufferUnderflowException | IllegalArgumentException malformed) {
            return null;
        }
    }

    /** The values of a packed list, each as a field of its own, or null if the bytes are not one. */
    @Nullable
    List<GpbField> unpacked(int elementType) {
        ByteBuffer in = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
        List<GpbField> fields = new ArrayList<>();
        try {
            while (in.hasRemaining()) {
                fields.add(read(in, (long) number << 3 | elementType, 0));
            }
            return fields;
        } catch (BufferUnderflowException | IllegalArgumentException malformed) {
            return null;
        }
    }

    /** Null unless the bytes are UTF-8. */
    @Nullable
    String text() {
        String text = UTF_8.decode(bytes.slice()).toString();
        return UTF_8.encode(text).equals(bytes) ? text : null;
    }

    byte[] array() {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(0, copy);
        return copy;
    }

    private static GpbField read(ByteBuffer in, long tag, int depth) {
        require(tag >= 8 && tag < 1L << 32 && depth < MAX_DEPTH);
        int number = (int) (tag >>> 3);
        int wireType = (int) tag & 7;
        return switch (wireType) {
            case VARINT -> new GpbField(number, wireType, varint(in), NO_BYTES);
            case FIXED64 -> new GpbField(number, wireType, in.getLong(), NO_BYTES);
            case FIXED32 -> new GpbField(number, wireType, in.getInt(), NO_BYTES);
            case LENGTH -> new GpbField(number, wireType, 0, counted(in));
            case GROUP -> new GpbField(number, wireType, 0, group(in, tag - GROUP + GROUP_END, depth));
            default -> throw new IllegalArgumentException();
        };
    }

    private static ByteBuffer counted(ByteBuffer in) {
        long length = varint(in);
        require(length >= 0 && length <= in.remaining());
        ByteBuffer content = in.slice(in.position(), (int) length);
        in.position(in.position() + (int) length);
        return content;
    }

    private static ByteBuffer group(ByteBuffer in, long endTag, int depth) {
        int start = in.position();
        int end = start;
        for (long tag = varint(in); tag != endTag; tag = varint(in)) {
            read(in, tag, depth + 1);
            end = in.position();
        }
        return in.slice(start, end - start);
    }

    private static long varint(ByteBuffer in) {
        return Leb128.read(in).orElseThrow(IllegalArgumentException::new);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
