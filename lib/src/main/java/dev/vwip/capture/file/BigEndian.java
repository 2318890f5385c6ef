package dev.vwip.capture.file;

import dev.vwip.wire.codec.Bytes;

/** Numbers in the network's byte order. With ByteBuffer, {@code stats} of the benchmark's capture takes 7% longer. */
public final class BigEndian {
    private BigEndian() {}

    public static int u8(byte[] bytes, int at) {
        return bytes[at] & 0xff;
    }

    public static int be16(byte[] bytes, int at) {
        return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
    }

    public static int be32(byte[] bytes, int at) {
        return Integer.reverseBytes(Bytes.i32(bytes, at));
    }

    public static long be64(byte[] bytes, int at) {
        return Long.reverseBytes(Bytes.i64(bytes, at));
    }
}
