package dev.vwip.capture;

/** Unsigned integers in an array: {@code be} is the network's byte order, {@code le} is MXP's. */
final class Bytes {
    private Bytes() {}

    static int u8(byte[] bytes, int at) {
        return bytes[at] & 0xff;
    }

    static int be16(byte[] bytes, int at) {
        return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
    }

    static int be32(byte[] bytes, int at) {
        return Integer.reverseBytes(le32(bytes, at));
    }

    static long be64(byte[] bytes, int at) {
        return Long.reverseBytes(le64(bytes, at));
    }

    static int le16(byte[] bytes, int at) {
        return (bytes[at] & 0xff) | (bytes[at + 1] & 0xff) << 8;
    }

    static int le32(byte[] bytes, int at) {
        return (bytes[at] & 0xff) | (bytes[at + 1] & 0xff) << 8 | (bytes[at + 2] & 0xff) << 16 | bytes[at + 3] << 24;
    }

    static long le64(byte[] bytes, int at) {
        return (le32(bytes, at) & 0xffffffffL) | (long) le32(bytes, at + 4) << 32;
    }
}
