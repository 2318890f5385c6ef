package dev.vwip.capture.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;

/** A growing buffer of UTF-8 output. Millions of lines a second pass through it, so numbers never become strings. */
final class Utf8Buffer {

    private static final long NANOS_PER_SECOND = 1_000_000_000;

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
        size = NumberOutput.outputLong(value, bytes, size);
        return this;
    }

    Utf8Buffer unsigned(long value) {
        return value < 0 ? put(Long.toUnsignedString(value)) : number(value);
    }

    /** The shortest decimal that reads back as the same float, with a digit on each side of the point. */
    Utf8Buffer decimal(float value) {
        reserve(ShortestFloat.MAX_BYTES);
        size = ShortestFloat.write(value, bytes, size);
        return this;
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
            bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, size + count));
        }
    }
}
