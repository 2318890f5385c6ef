package dev.vwip.capture;

import dev.vwip.wire.Bytes;

/** Numbers in the network's byte order. */
final class BigEndian {
    private BigEndian() {}

    static int u8(byte[] bytes, int at) {
        return bytes[at] & 0xff;
    }

    static int be16(byte[] bytes, int at) {
        return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
    }

    static int be32(byte[] bytes, int at) {
        return Integer.reverseBytes(Bytes.i32(bytes, at));
    }

    static long be64(byte[] bytes, int at) {
        return Long.reverseBytes(Bytes.i64(bytes, at));
    }
}
