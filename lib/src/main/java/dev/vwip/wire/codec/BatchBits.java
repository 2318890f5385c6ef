package dev.vwip.wire.codec;

/** Writes a batch's stream of bits, the lowest of each byte first. */
final class BatchBits {
    private byte[] out = new byte[0];
    private long bits;
    private int held;
    private int at;

    void start(byte[] bytes, int offset) {
        out = bytes;
        at = offset;
    }

    /** Writes the lowest {@code count} bits of a value, up to 32. */
    void put(int value, int count) {
        bits |= (value & ((1L << count) - 1)) << held;
        for (held += count; held >= 8; held -= 8) {
            out[at++] = (byte) bits;
            bits >>>= 8;
        }
    }

    /** Writes a number other than 0 in Elias's gamma code: n zeros, a one, and the n bits below its highest. */
    void putGamma(int value) {
        int zeros = width(value) - 1;
        put(1 << zeros, zeros + 1);
        put(value, zeros);
    }

    /** Fills the last byte with zeros, and returns where the stream ends. */
    int finish() {
        put(0, -held & 7);
        return at;
    }

    static int gammaBits(int value) {
        return 2 * width(value) - 1;
    }

    static int zigzag(int value) {
        return value << 1 ^ value >> 31;
    }

    static int width(int value) {
        return 32 - Integer.numberOfLeadingZeros(value);
    }
}
