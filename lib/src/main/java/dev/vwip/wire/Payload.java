package dev.vwip.wire;

import static dev.vwip.wire.codec.WireField.Kind.U8;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.codec.As;
import dev.vwip.wire.codec.Str;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;

/** Bytes whose meaning is given by a dialect. The array is shared, and must not be changed. */
public record Payload(
        @Str(4) String dialect, @As(U8) int major, @As(U8) int minor, byte[] data) {
    public static final Payload NONE = new Payload("", 0, 0, new byte[0]);

    /** State encoded with the decoder table whose fingerprint is the object's type id. */
    public static final String VWIP = "VWIP";

    /** UTF-8. */
    public static final String TEXT = "TEXT";

    public static Payload text(String text) {
        return new Payload(TEXT, 0, 0, text.getBytes(UTF_8));
    }

    public Payload withData(byte[] data) {
        return new Payload(dialect, major, minor, data);
    }

    public boolean hasSchema() {
        return dialect.equals(VWIP);
    }

    /** The words of a chat payload: TEXT, or Protocol Buffers (dialect GPB) with the string in field 1. */
    public Optional<String> asText() {
        if (dialect.equals(TEXT)) {
            return Optional.of(new String(data, UTF_8));
        }
        if (!dialect.equals("GPB") || data.length < 2 || data[0] != 0x0a) {
            return Optional.empty();
        }
        int length = 0;
        for (int at = 1; at < Math.min(data.length, 5); at++) {
            length |= (data[at] & 0x7f) << (7 * (at - 1));
            if (data[at] >= 0) {
                return length < data.length - at
                        ? Optional.of(new String(data, at + 1, length, UTF_8))
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Payload p
                && dialect.equals(p.dialect)
                && major == p.major
                && minor == p.minor
                && Arrays.equals(data, p.data);
    }

    @Override
    public int hashCode() {
        return Objects.hash(dialect, major, minor, Arrays.hashCode(data));
    }

    @Override
    public String toString() {
        return dialect + " " + major + "." + minor + " " + HexFormat.of().formatHex(data);
    }
}
