package dev.vwip.table;

import dev.vwip.io.BadInputException;

/** Checks values of variable length where they lie. The array must have {@link BitReader#SLACK} after them. */
final class Blobs {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;

    private Blobs() {}

    /** Where bytes lie in a state's heap, as one slot. */
    static long span(int from, int length) {
        return (long) from << 32 | length;
    }

    static int from(long span) {
        return (int) (span >>> 32);
    }

    static int length(long span) {
        return (int) span;
    }

    /** Reads a length and that many bytes, checks them, and returns their span. */
    static long read(Field field, BitReader in, byte[] bytes) {
        int length = in.varint();
        int from = in.skip(length);
        check(field, bytes, from, length);
        return span(from, length);
    }

    static void check(Field field, byte[] bytes, int from, int length) {
        switch (field.kind) {
            case TEXT -> checkText(bytes, from, length);
            case URI -> checkUri(bytes, from, length);
            case JSON -> checkJson(bytes, from, length);
            case LIST -> checkList(field.element(), bytes, from, length);
            default -> {}
        }
    }

    private static void checkJson(byte[] bytes, int from, int length) {
        checkText(bytes, from, length);
        Json.check(bytes, from, length);
    }

    private static void checkList(Field element, byte[] bytes, int from, int length) {
        BitReader in = new BitReader(bytes, from, length);
        int count = in.varint();
        in.require((long) count * (element.isFixed() ? element.fixedBits() : 8));
        for (int i = 0; i < count; i++) {
            for (int lane = 0; lane < element.widths.length; lane++) {
                element.read(in, lane);
            }
            if (!element.isFixed()) {
                read(element, in, bytes);
            }
        }
        in.align();
        in.requireEnd();
    }

    static void checkUri(byte[] bytes, int from, int length) {
        if (length == 0) {
            throw new BadInputException("an asset's URI cannot be empty");
        }
        if (!isGraphicAscii(bytes, from, length)) {
            checkText(bytes, from, length);
            for (int i = from; i < from + length; i++) {
                if ((bytes[i] >= 0 && bytes[i] <= ' ') || bytes[i] == 0x7f) {
                    throw new BadInputException(
                            "an asset's URI has no space or control character; write a space as %20");
                }
            }
        }
    }

    /** Whether every byte is from 0x21 to 0x7e, looking at eight at a time. */
    static boolean isGraphicAscii(byte[] bytes, int from, int length) {
        long faults = 0;
        int at = from;
        for (; at + 8 <= from + length; at += 8) {
            faults |= notGraphic((long) BitReader.LONGS.get(bytes, at));
        }
        faults |= notGraphic((long) BitReader.LONGS.get(bytes, at)) & ((1L << (8 * (length & 7))) - 1);
        return (faults & HIGH_BITS) == 0;
    }

    /** Sets the high bit of the first byte that is not graphic, and of no byte before it. */
    private static long notGraphic(long word) {
        return word | (word - 0x21 * LOW_BITS) | (word + LOW_BITS);
    }

    static boolean isAscii(byte[] bytes, int from, int length) {
        long all = 0;
        int at = from;
        for (; at + 8 <= from + length; at += 8) {
            all |= (long) BitReader.LONGS.get(bytes, at);
        }
        all |= (long) BitReader.LONGS.get(bytes, at) & ((1L << (8 * (length & 7))) - 1);
        return (all & HIGH_BITS) == 0;
    }

    static void checkText(byte[] bytes, int from, int length) {
        if (!isAscii(bytes, from, length) && !isUtf8(bytes, from, from + length)) {
            throw new BadInputException("the text is not UTF-8");
        }
    }

    /** The JDK's decoders would do this, but not without allocating. */
    private static boolean isUtf8(byte[] bytes, int from, int end) {
        int at = from;
        while (at >= 0 && at < end) {
            at = bytes[at] >= 0 ? at + 1 : afterSequence(bytes, at);
        }
        return at == end;
    }

    private static int afterSequence(byte[] bytes, int at) {
        int size = Integer.numberOfLeadingZeros(~(bytes[at] << 24));
        int point = bytes[at] & (0x7f >> size);
        for (int i = 1; i < size; i++) {
            if ((bytes[at + i] & 0xc0) != 0x80) {
                return -1;
            }
            point = point << 6 | (bytes[at + i] & 0x3f);
        }
        int least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
        boolean valid = size >= 2 && size <= 4 && point >= least && point <= 0x10ffff && (point & ~0x7ff) != 0xd800;
        return valid ? at + size : -1;
    }
}
