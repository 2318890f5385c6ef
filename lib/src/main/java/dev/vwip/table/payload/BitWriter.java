package dev.vwip.table.payload;

import java.util.Arrays;

/** Writes bits, lowest first, to a buffer that grows. */
public final class BitWriter {
    private byte[] bytes = {};
    private int bit;

    void clear() {
        Arrays.fill(bytes, 0, size(), (byte) 0);
        bit = 0;
    }

    /** Writes 1 to 64 bits. The value has no others set. */
    public void write(long value, int width) {
        if (width > BitReader.WINDOW) {
            write(value & 0xffff_ffffL, 32);
            write(value >>> 32, width - 32);
            return;
        }
        reserve(0);
        BitReader.LONGS.set(bytes, bit >>> 3, (bytes[bit >>> 3] & 0xffL) | value << (bit & 7));
        bit += width;
    }

    public void align() {
        bit = size() * 8;
    }

    public void varint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            write((rest & 0x7f) | 0x80, 8);
        }
        write(rest, 8);
    }

    public static int varintBytes(int value) {
        return (38 - Integer.numberOfLeadingZeros(value | 1)) / 7;
    }

    /** Writes a length and that many bytes, at the start of a byte. */
    public void blob(byte[] source, int from, int length) {
        varint(length);
        bytes(source, from, length);
    }

    /** Writes bytes, at the start of a byte. */
    public void bytes(byte[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, bytes, size(), length);
        bit += length * 8;
    }

    private void reserve(int length) {
        int needed = size() + length + 2 * BitReader.SLACK;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length * 2));
        }
    }

    public int size() {
        return (bit + 7) >>> 3;
    }

    public void copyTo(byte[] out, int offset) {
        System.arraycopy(bytes, 0, out, offset, size());
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, size());
    }
}
