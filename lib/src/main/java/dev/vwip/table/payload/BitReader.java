package dev.vwip.table.payload;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.io.BadInputException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads bits, lowest first. The array must go on for {@link #SLACK} bytes after the data. */
public final class BitReader {
    public static final int SLACK = 16;
    public static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** The bits that one load is sure to hold, wherever in a byte they start. */
    public static final int WINDOW = 57;

    private byte[] bytes;
    private int bit;
    private int endBit;

    public BitReader(byte[] bytes, int from, int length) {
        this.bytes = bytes;
        reset(bytes, from, length);
    }

    public void reset(byte[] source, int from, int length) {
        bytes = source;
        bit = from * 8;
        endBit = (from + length) * 8;
    }

    /** A reader of a padded copy. */
    public static BitReader of(byte[] data) {
        return new BitReader(Arrays.copyOf(data, data.length + SLACK), 0, data.length);
    }

    /** The array that is being read. */
    public byte[] bytes() {
        return bytes;
    }

    /** Reads a length, and copies that many bytes. */
    public byte[] blob() {
        int length = varint();
        int from = skip(length);
        return Arrays.copyOfRange(bytes, from, from + length);
    }

    /** The place and the end, for {@link #restore}. */
    long mark() {
        return (long) bit << 32 | endBit;
    }

    void restore(long mark) {
        bit = (int) (mark >>> 32);
        endBit = (int) mark;
    }

    /** At least {@link #WINDOW} bits, from a bit offset. */
    public static long window(byte[] bytes, int bit) {
        return (long) LONGS.get(bytes, bit >>> 3) >>> (bit & 7);
    }

    /** 64 bits, from a bit offset. */
    public static long word(byte[] bytes, int bit) {
        return window(bytes, bit) | (window(bytes, bit + 32) << 32);
    }

    public static long peek(byte[] bytes, int bit, int width) {
        return word(bytes, bit) & (-1L >>> -width);
    }

    /** Reads 1 to 64 bits. */
    public long read(int width) {
        require(width);
        long value = peek(bytes, bit, width);
        bit += width;
        return value;
    }

    /** Moves to the start of a byte, over bits that must be zero. */
    public void align() {
        if ((bit & 7) != 0 && read(-bit & 7) != 0) {
            throw new BadInputException("the padding bits in byte " + (position() - 1) + " are not zero");
        }
    }

    /** Reads an unsigned LEB128 number of 31 bits at most, in its shortest form. */
    public int varint() {
        long value = 0;
        for (int shift = 0; shift <= 28; shift += 7) {
            long next = read(8);
            value |= (next & 0x7f) << shift;
            if (next < 0x80 && (next != 0 || shift == 0) && value <= Integer.MAX_VALUE) {
                return (int) value;
            } else if (next < 0x80) {
                break;
            }
        }
        throw new BadInputException("a malformed number ends at byte " + (position() - 1));
    }

    /** Passes over whole bytes, and returns where they start. */
    public int skip(int length) {
        require(length * 8L);
        bit += length * 8;
        return position() - length;
    }

    void require(long bits) {
        if (bits > endBit - bit) {
            long missing = (bits - (endBit - bit) + 7) / 8;
            throw new BadInputException("the data ends too soon, by at least " + counted(missing, "byte"));
        }
    }

    public void requireEnd() {
        if (bit != endBit) {
            throw new BadInputException(counted((endBit - bit) / 8, "byte") + " left over at the end");
        }
    }

    public int position() {
        return bit >>> 3;
    }
}
