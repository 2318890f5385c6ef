package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.vwip.io.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Base64;

/** A growing buffer of UTF-8 output. Millions of lines a second pass through it, so numbers never become strings. */
final class Output {
    private static final byte[] HEX = ascii("0123456789abcdef");
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private byte[] bytes = new byte[1 << 10];
    private int size;
    private long shownSecond = -1;
    private byte[] secondText = {};

    static byte[] ascii(String text) {
        return text.getBytes(UTF_8);
    }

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

    Output put(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
        return this;
    }

    Output put(byte[] text) {
        return put(text, 0, text.length);
    }

    Output put(Output other) {
        return put(other.bytes, 0, other.size);
    }

    Output put(byte[] text, int start, int length) {
        reserve(length);
        System.arraycopy(text, start, bytes, size, length);
        size += length;
        return this;
    }

    Output put(String text) {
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

    Output number(long value) {
        reserve(20);
        size = NumberOutput.outputLong(value, bytes, size);
        return this;
    }

    Output unsigned(long value) {
        return value < 0 ? put(Long.toUnsignedString(value)) : number(value);
    }

    /** The shortest decimal that reads back as the same float, with a digit on each side of the point. */
    Output decimal(float value) {
        reserve(ShortestFloat.MAX_BYTES);
        size = ShortestFloat.write(value, bytes, size);
        return this;
    }

    /** A JSON string. It is also safe on a terminal. */
    Output quoted(String text) {
        put('"');
        String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"");
        return put(Printable.escape(escaped)).put('"');
    }

    Output base64(byte[] data, int start, int end) {
        return put('"').put(Base64.getEncoder().encode(Arrays.copyOfRange(data, start, end)))
                .put('"');
    }

    Output hex(byte value) {
        reserve(2);
        bytes[size++] = HEX[value >> 4 & 15];
        bytes[size++] = HEX[value & 15];
        return this;
    }

    Output uuid(byte[] data, int start) {
        for (int i = 0; i < 16; i++) {
            if (i == 4 || i == 6 || i == 8 || i == 10) {
                put('-');
            }
            hex(data[start + i]);
        }
        return this;
    }

    /** ISO 8601 in UTC, with six decimals, or nine where the time has them. */
    Output instant(long epochNanos) {
        long second = epochNanos / NANOS_PER_SECOND;
        if (second != shownSecond) {
            shownSecond = second;
            secondText = new Output().dateAndTime(second).toByteArray();
        }
        int nanos = (int) (epochNanos % NANOS_PER_SECOND);
        put(secondText);
        return (nanos % 1000 == 0 ? padded(nanos / 1000, 6) : padded(nanos, 9)).put('Z');
    }

    Output padded(int value, int digits) {
        reserve(digits);
        for (int i = digits - 1, rest = value; i >= 0; i--, rest /= 10) {
            bytes[size + i] = (byte) ('0' + rest % 10);
        }
        size += digits;
        return this;
    }

    /** Adds spaces until the buffer has this size. */
    Output spacesTo(int newSize) {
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

    private Output dateAndTime(long second) {
        int ofDay = (int) (second % 86_400);
        put(LocalDate.ofEpochDay(second / 86_400).toString()).put('T');
        padded(ofDay / 3600, 2).put(':').padded(ofDay / 60 % 60, 2).put(':');
        return padded(ofDay % 60, 2).put('.');
    }

    private void reserve(int count) {
        if (bytes.length - size < count) {
            bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, size + count));
        }
    }
}
