package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.BitWriter;
import dev.vwip.table.payload.Containers;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.ScalarCodes;
import dev.vwip.table.payload.SmallestThree;
import dev.vwip.table.payload.ValueChecker;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one payload in their order, for the classes that {@code vwip schema generate} writes. A value that is
 * null, or that its type cannot hold, is a {@link BadInputException} with the property's name. A {@code maxLength} of 0 sets no
 * limit.
 */
public final class PayloadWriter {
    private final boolean grows;
    private final int start;
    private byte[] bytes;
    private int at;
    /** Bits gather in a word, which is stored when it is full. */
    private long word;

    private int filled;

    /** Writes to an array of its own. */
    public PayloadWriter() {
        this(new byte[128], 0, true);
    }

    /** Writes to an array, and throws {@link IndexOutOfBoundsException} where the payload does not fit. */
    public PayloadWriter(byte[] out, int offset) {
        this(out, offset, false);
    }

    private PayloadWriter(byte[] out, int offset, boolean grows) {
        this.grows = grows;
        start = offset;
        bytes = out;
        at = offset;
    }

    /** The number of bytes that are written. */
    public int length() {
        FieldValues.requireSize(at - start);
        return at - start;
    }

    /** The payload, in a new array. */
    public byte[] toBytes() {
        return Arrays.copyOfRange(bytes, start, start + length());
    }

    /** Returns a value that must be present. */
    public static <T> T required(String name, @Nullable T value) {
        if (value == null) {
            throw refusal(name, "it needs a value");
        }
        return value;
    }

    /** Refuses a value that a redacted payload leaves out. */
    public static void withhold(String name, @Nullable Object value) {
        if (value != null) {
            throw refusal(name, "it is for the object's owner only, and this payload is redacted");
        }
    }

    public void bool(boolean value) {
        bits(value ? 1 : 0, 1);
    }

    /** A signed integer of up to 32 bits, or a color. */
    public void signed(String name, int width, int value) {
        if (value << -width >> -width != value) {
            throw refusal(name, value + " does not fit an int" + width);
        }
        bits(value & (-1L >>> -width), width);
    }

    /** An unsigned integer of up to 32 bits. */
    public void unsigned(String name, int width, long value) {
        if (value >>> width != 0) {
            throw refusal(name, value + " does not fit a uint" + width);
        }
        bits(value, width);
    }

    /** An int64, or the bits of a uint64. */
    public void int64(long value) {
        bits(value, Long.SIZE);
    }

    public void float32(float value) {
        bits(ScalarCodes.floatCode(value), Float.SIZE);
    }

    public void float64(double value) {
        int64(Double.doubleToRawLongBits(value));
    }

    public void range(String name, Scale scale, double value) {
        try {
            code(scale.toCode().applyAsLong(value), scale.steps());
        } catch (BadInputException e) {
            throw refusal(name, e.getMessage());
        }
    }

    /** A vec2, a vec3 or a quat of floats. */
    public void floats(String name, int size, float @Nullable [] value) {
        float[] components = required(name, value);
        requireComponents(name, size, components.length);
        bits(ScalarCodes.floatCode(components[0]) | ScalarCodes.floatCode(components[1]) << Float.SIZE, Long.SIZE);
        if (size > 2) {
            bits(
                    ScalarCodes.floatCode(components[2])
                            | (size > 3 ? ScalarCodes.floatCode(components[3]) << Float.SIZE : 0),
                    (size - 2) * Float.SIZE);
        }
    }

    /** A vec2 or a vec3 of a range. */
    public void ranges(String name, int size, Scale scale, double @Nullable [] value) {
        double[] components = required(name, value);
        requireComponents(name, size, components.length);
        range(name, scale, components[0]);
        range(name, scale, components[1]);
        if (size > 2) {
            range(name, scale, components[2]);
        }
    }

    /** A quat with so many bits for a component. */
    public void rotation(String name, int width, float @Nullable [] value) {
        float[] components = required(name, value);
        requireComponents(name, 4, components.length);
        long[] codes = new long[4];
        try {
            SmallestThree.pack(components, SmallestThree.steps(width), codes, 0);
        } catch (BadInputException e) {
            throw refusal(name, e.getMessage());
        }
        bits(codes[0] | codes[1] << 2 | codes[2] << (2 + width) | codes[3] << (2 + 2 * width), 2 + 3 * width);
    }

    public void uuid(String name, @Nullable UUID value) {
        UUID uuid = required(name, value);
        int64(uuid.getMostSignificantBits());
        int64(uuid.getLeastSignificantBits());
    }

    /** The place of an enum's value among so many. */
    public void ordinal(String name, int count, @Nullable Enum<?> value) {
        code(required(name, value).ordinal(), count - 1);
    }

    /**
     * The selector of a switch.
     *
     * @param names a property of each arm, for a message
     * @param given whether each arm has a value
     */
    public void arm(String names, boolean optional, boolean... given) {
        int chosen = -1;
        for (int arm = 0; arm < given.length; arm++) {
            if (given[arm] && chosen >= 0) {
                throw new BadInputException("only one arm of the switch of " + names + " may have values");
            }
            chosen = given[arm] ? arm : chosen;
        }
        if (chosen < 0 && !optional) {
            throw new BadInputException("one of " + names + " is required");
        }
        int first = optional ? 1 : 0;
        code(first + chosen, first + given.length - 1);
    }

    /** Pads the fixed values to a whole byte, before the variable ones. */
    public void align() {
        int size = (filled + 7) >>> 3;
        reserve(size);
        for (int i = 0; i < size; i++) {
            bytes[at + i] = (byte) (word >>> (8 * i));
        }
        at += size;
        word = 0;
        filled = 0;
    }

    public void bytes(String name, int maxLength, byte @Nullable [] value) {
        byte[] blob = required(name, value);
        requireLength(name, maxLength, blob.length);
        blob(blob);
    }

    public void string(String name, int maxLength, @Nullable String value) {
        if (!putAscii(required(name, value), maxLength, 0)) {
            blob(utf8(name, FieldLayout.Kind.TEXT, maxLength, value));
        }
    }

    /** A mesh, an animation or a sound. */
    public void uri(String name, int maxLength, @Nullable String value) {
        if (!putAscii(required(name, value), maxLength, '!')) {
            blob(utf8(name, FieldLayout.Kind.URI, maxLength, value));
        }
    }

    /** The text of a json value. */
    public void json(String name, int maxLength, @Nullable String value) {
        blob(utf8(name, FieldLayout.Kind.JSON, maxLength, value));
    }

    /** The quick way for most texts: a short one that has only characters from {@code least} to {@code ~}. */
    private boolean putAscii(String text, int maxLength, int least) {
        int length = text.length();
        if (length == 0 || length >= Math.min(0x80, bytes.length - at) || (maxLength > 0 && length > maxLength)) {
            return false;
        }
        byte[] out = bytes;
        int from = at + 1;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            if (c < least || c > '~') {
                return false;
            }
            out[from + i] = (byte) c;
        }
        out[at] = (byte) length;
        at = from + length;
        return true;
    }

    private static <T> T requireElement(String name, @Nullable T element) {
        if (element == null) {
            throw refusal(name, "a list or a map cannot hold null");
        }
        return element;
    }

    private static byte[] utf8(String name, FieldLayout.Kind kind, int maxLength, @Nullable String value) {
        String text = required(name, value);
        if (maxLength > 0 && text.length() > maxLength) {
            requireLength(name, maxLength, text.codePointCount(0, text.length()));
        }
        try {
            byte[] utf8 = ScalarCodes.requireWellFormed(text).getBytes(UTF_8);
            if (kind == FieldLayout.Kind.URI) {
                ValueChecker.checkUri(utf8, 0, utf8.length);
            } else if (kind == FieldLayout.Kind.JSON) {
                JsonText.check(utf8, 0, utf8.length);
            }
            return utf8;
        } catch (BadInputException e) {
            throw refusal(name, e.getMessage());
        }
    }

    public <T> void struct(String name, @Nullable T value, BiConsumer<T, PayloadWriter> write) {
        T struct = required(name, value);
        int from = enter();
        write.accept(struct, this);
        leave(from);
    }

    public <T> void list(String name, int maxLength, @Nullable List<T> value, Consumer<T> element) {
        List<T> list = required(name, value);
        requireLength(name, maxLength, list.size());
        int from = enter();
        varint(list.size());
        list.forEach(each -> element.accept(requireElement(name, each)));
        leave(from);
    }

    public <T> void map(String name, int maxLength, @Nullable Map<String, T> value, Consumer<T> element) {
        SortedMap<byte[], T> entries = new TreeMap<>(Containers.noEntries().comparator());
        required(name, value)
                .forEach((key, each) ->
                        entries.put(utf8(name, FieldLayout.Kind.TEXT, 0, key), requireElement(name, each)));
        requireLength(name, maxLength, entries.size());
        int from = enter();
        varint(entries.size());
        entries.forEach((key, each) -> {
            blob(key);
            element.accept(each);
            align();
        });
        leave(from);
    }

    /** Leaves one byte for a length that is not known yet. */
    private int enter() {
        varint(0);
        return at;
    }

    private void leave(int from) {
        align();
        int length = at - from;
        int more = BitWriter.varintBytes(length) - 1;
        if (more > 0) {
            reserve(more);
            System.arraycopy(bytes, from, bytes, from + more, length);
        }
        at = from - 1;
        varint(length);
        at += length;
    }

    private void blob(byte[] blob) {
        varint(blob.length);
        reserve(blob.length);
        System.arraycopy(blob, 0, bytes, at, blob.length);
        at += blob.length;
    }

    private void varint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            put(rest | 0x80);
        }
        put(rest);
    }

    private void put(int value) {
        reserve(1);
        bytes[at++] = (byte) value;
    }

    private void code(long code, long limit) {
        bits(code, FieldLayout.width(limit));
    }

    /** Writes 1 to 64 bits. The value has no others set. */
    private void bits(long value, int width) {
        int before = filled;
        word |= value << before;
        filled = before + width;
        if (filled >= Long.SIZE) {
            reserve(Long.BYTES);
            BitReader.LONGS.set(bytes, at, word);
            at += Long.BYTES;
            filled -= Long.SIZE;
            word = value >>> 1 >>> (63 - before); // One shift by 64 would be a shift by nothing.
        }
    }

    private void reserve(int length) {
        if (length > bytes.length - at) {
            FieldValues.requireSize(Math.max(length, at - start + length));
            bytes = grows ? Arrays.copyOf(bytes, 2 * (at + length)) : bytes;
            Objects.checkFromIndexSize(at, length, bytes.length);
        }
    }

    private static void requireComponents(String name, int size, int given) {
        if (given != size) {
            throw refusal(name, "it needs " + size + " numbers, not " + given);
        }
    }

    private static void requireLength(String name, int maxLength, int length) {
        if (maxLength > 0 && length > maxLength) {
            throw refusal(name, "its length is " + length + ", and its max-length is " + maxLength);
        }
    }

    private static BadInputException refusal(String name, @Nullable String why) {
        return new BadInputException("property '" + name + "': " + why);
    }
}
