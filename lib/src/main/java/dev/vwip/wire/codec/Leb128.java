package dev.vwip.wire.codec;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.OptionalLong;

/** Unsigned numbers of up to 64 bits, seven bits to a byte and the lowest first. Protocol Buffers calls them varints. */
public final class Leb128 {
    private Leb128() {}

    static void write(long value, ByteArrayOutputStream out) {
        for (; value >>> 7 != 0; value >>>= 7) {
            out.write((int) value | 0x80);
        }
        out.write((int) value);
    }

    /** Empty if the number has more than 64 bits. Throws {@link java.nio.BufferUnderflowException} if it is cut short. */
    public static OptionalLong read(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return shift < 63 || next <= 1 ? OptionalLong.of(value) : OptionalLong.empty();
            }
        }
        return OptionalLong.empty();
    }
}
