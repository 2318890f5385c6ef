package dev.vwip.table.payload;

import static dev.vwip.table.payload.BitReader.LONGS;

/** Checks text where it lies. The JDK's decoders would do that, but not without allocating. */
public final class Utf8 {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final int STRIDE = 32;

    private Utf8() {}

    public static boolean isValid(byte[] bytes, int from, int length) {
        if (isSurelyAscii(bytes, from, length, 0, 0)) {
            return true;
        }
        int at = from;
        while (at >= 0 && at < from + length) {
            at = bytes[at] >= 0 ? at + 1 : afterSequence(bytes, at, from + length);
        }
        return at >= 0;
    }

    /** Counts the characters of valid UTF-8. */
    static int codePoints(byte[] bytes, int from, int length) {
        int count = 0;
        for (int i = from; i < from + length; i++) {
            count += (bytes[i] & 0xc0) == 0x80 ? 0 : 1;
        }
        return count;
    }

    /** True only where there are bytes and each is from 0x21 to 0x7e. False calls for a closer look. */
    static boolean isSurelyGraphic(byte[] bytes, int from, int length) {
        return isSurelyAscii(bytes, from, length, 0x21 * LOW_BITS, LOW_BITS);
    }

    private static boolean isSurelyAscii(byte[] bytes, int from, int length, long floor, long headroom) {
        if (length == 0 || bytes.length - from < Long.BYTES) {
            return false;
        }
        return length > STRIDE
                ? isSurelyAsciiInParts(bytes, from, length, floor, headroom)
                : faults(bytes, from, length, floor, headroom) == 0;
    }

    private static boolean isSurelyAsciiInParts(byte[] bytes, int from, int length, long floor, long headroom) {
        long faults = 0;
        for (int at = 0; at < length; at += STRIDE) {
            faults |= faults(bytes, from + Math.min(at, length - STRIDE), STRIDE, floor, headroom);
        }
        return faults == 0;
    }

    /** Up to 32 bytes take four loads that overlap, and no branch. Below eight, the mask drops what lies beyond. */
    private static long faults(byte[] bytes, int from, int length, long floor, long headroom) {
        int last = Math.max(0, length - 8);
        long faults = faults(bytes, from, floor, headroom)
                | faults(bytes, from + Math.min(8, last), floor, headroom)
                | faults(bytes, from + Math.min(16, last), floor, headroom)
                | faults(bytes, from + last, floor, headroom);
        return faults & (HIGH_BITS >>> (8 * (8 + last - length)));
    }

    /** Sets the high bit of the first byte that is too low or too high, and of no byte before it. */
    private static long faults(byte[] bytes, int at, long floor, long headroom) {
        long word = (long) LONGS.get(bytes, at);
        return word | (word - floor) | (word + headroom);
    }

    /** The offset after a character of several bytes, or -1. */
    private static int afterSequence(byte[] bytes, int at, int end) {
        int size = Integer.numberOfLeadingZeros(~(bytes[at] << 24));
        int point = bytes[at] & (0x7f >> size);
        for (int i = 1; i < size; i++) {
            if (at + i >= end || (bytes[at + i] & 0xc0) != 0x80) {
                return -1;
            }
            point = point << 6 | (bytes[at + i] & 0x3f);
        }
        int least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
        boolean valid = size >= 2 && size <= 4 && point >= least && point <= 0x10ffff && (point & ~0x7ff) != 0xd800;
        return valid ? at + size : -1;
    }
}
