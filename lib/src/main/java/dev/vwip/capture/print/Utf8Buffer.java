package dev.vwip.capture.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.vwip.io.text.Printable;
import dev.vwip.wire.codec.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;

/** A growing buffer of UTF-8 output. Millions of lines a second pass through it, so numbers never become strings. */
final class Utf8Buffer {

    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int INFINITY_BITS = Float.floatToRawIntBits(Float.POSITIVE_INFINITY);

    private byte[] bytes = new byte[1 << 10];
    private int size;
    private long shownSecond = -1;
    private byte[] secondText = {};

    int size() {
        return size;
    }

    /** Takes back what was written after the buffer had this size. */
    void truncate(int newSize) {
        size = newSize;
    }

    void drainTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
        size = 0;
    }

    Utf8Buffer put(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
        return this;
    }

    Utf8Buffer put(byte[] text) {
        return put(text, 0, text.length);
    }

    Utf8Buffer put(Utf8Buffer other) {
        return put(other.bytes, 0, other.size);
    }

    Utf8Buffer put(byte[] text, int start, int length) {
        reserve(length);
        System.arraycopy(text, start, bytes, size, length);
        size += length;
        return this;
    }

    Utf8Buffer put(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return put(text.getBytes(UTF_8));
            }
            bytes[size + i] = (byte) text.charAt(i);
        }
        size += text.length();
        return this;
    }

    Utf8Buffer number(long value) {
        reserve(20);
        size = value >= 0 && value < 100_000_000
                ? ShortestFloat.whole((int) value, bytes, size)
                : NumberOutput.outputLong(value, bytes, size);
        return this;
    }

    Utf8Buffer unsigned(long value) {
        return value < 0 ? put(Long.toUnsignedString(value)) : number(value);
    }

    /** The shortest decimal that reads back as the same float, with a digit on each side of the point. */
    Utf8Buffer decimal(float value) {
        reserve(ShortestFloat.MAX_BYTES);
        size = ShortestFloat.write(Float.floatToRawIntBits(value), bytes, size);
        return this;
    }

    /** Writes little-endian floats as a JSON array. If one is not finite, it writes nothing and returns false. */
    boolean decimals(byte[] floats, int start, int end) {
        reserve((end - start) / Float.BYTES * ShortestFloat.MAX_BYTES + 2);
        byte[] target = bytes;
        int at = size + 1;
        for (int next = start; next < end; next += Float.BYTES) {
            int bits = Bytes.i32(floats, next);
            if ((bits & INFINITY_BITS) == INFINITY_BITS) {
                return false;
            }
            at = ShortestFloat.write(bits, target, at);
            target[at++] = ',';
        }
        target[size] = '[';
        target[at - 1] = ']';
        size = at;
        return true;
    }

    /** A JSON string. It is also safe on a terminal. */
    Utf8Buffer quoted(String text) {
        put('"');
        String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
        return put(Printable.escape(escaped)).put('"');
    }

    Utf8Buffer base64(byte[] data, int start, int end) {
        return put('"').put(Base64.getEncoder().encode(Arrays.copyOfRange(data, start, end)))
                .put('"');
    }

    /** ISO 8601 in UTC, with six decimals, or nine where the time has them. */
    Utf8Buffer instant(long epochNanos) {
        long second = epochNanos / NANOS_PER_SECOND;
        if (second != shownSecond) {
            shownSecond = second;
            // With a nanosecond added, the text has its seconds and the point even when they are zero.
            secondText = LocalDateTime.ofEpochSecond(second, 1, ZoneOffset.UTC)
                    .toString()
                    .substring(0, 20)
                    .getBytes(UTF_8);
        }
        int nanos = (int) (epochNanos % NANOS_PER_SECOND);
        put(secondText);
        return (nanos % 1000 == 0 ? padded(nanos / 1000, 6) : padded(nanos, 9)).put('Z');
    }

    Utf8Buffer padded(int value, int digits) {
        reserve(digits);
        for (int i = digits - 1, rest = value; i >= 0; i--, rest /= 10) {
            bytes[size + i] = (byte) ('0' + rest % 10);
        }
        size += digits;
        return this;
    }

    /** Adds spaces until the buffer has this size. */
    Utf8Buffer spacesTo(int newSize) {
        while (size < newSize) {
            put(' ');
        }
        return this;
    }

    byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    @Override
    public String toString() {
        return new String(bytes, 0, size, UTF_8);
    }

    private void reserve(int count) {
        if (bytes.length - size < count) {
            grow(count);
        }
    }

    private void grow(int count) {
        bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, size + count));
    }
}
