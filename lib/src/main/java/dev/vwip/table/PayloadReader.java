package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.SmallestThree;
import dev.vwip.table.payload.Utf8;
import dev.vwip.table.payload.ValueChecker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/**
 * Reads the values of one payload in their order, for the classes that {@code vwip schema generate} writes. It checks all
 * that {@link Table#check} does, and throws the same {@link BadInputException}. A {@code maxLength} of 0 sets no limit.
 */
public final class PayloadReader {
    private final Table table;
    private final byte[] payload;
    /** The payload, padded where it is shorter than one load. */
    private final byte[] bytes;

    private int bit;
    /** The end of the payload, or of the list, map or struct that is being read. */
    private int endBit;

    public PayloadReader(Table table, byte[] payload) {
        this.table = table;
        this.payload = payload;
        bytes = payload.length < Long.BYTES ? Arrays.copyOf(payload, Long.BYTES) : payload;
        endBit = 8 * payload.length;
        require(payload.length <= Table.MAX_PAYLOAD_BYTES);
    }

    /** A reader of a property's {@linkplain dev.vwip.schema.Property#defaultHex default}. */
    public static PayloadReader ofDefault(Table table, String hex) {
        return new PayloadReader(table, HexFormat.of().parseHex(hex));
    }

    public boolean bool() {
        return bits(1) != 0;
    }

    /** A signed integer of up to 32 bits, or a color. */
    public int signed(int width) {
        return (int) bits(width) << -width >> -width;
    }

    /** An unsigned integer of up to 16 bits. */
    public int unsigned(int width) {
        return (int) bits(width);
    }

    public long uint32() {
        return bits(32);
    }

    /** An int64, or the bits of a uint64. */
    public long int64() {
        return bits(32) | bits(32) << 32;
    }

    public float float32() {
        return Float.intBitsToFloat((int) bits(32));
    }

    public double float64() {
        return Double.longBitsToDouble(int64());
    }

    public double range(Scale scale) {
        return scale.toValue().applyAsDouble(code(scale.steps()));
    }

    /** A vec2, a vec3 or a quat of floats. */
    public float[] floats(int size) {
        float[] components = new float[size];
        components[0] = float32();
        components[1] = float32();
        if (size > 2) {
            components[2] = float32();
        }
        if (size > 3) {
            components[3] = float32();
        }
        return components;
    }

    /** A vec2 or a vec3 of a range. */
    public double[] ranges(int size, Scale scale) {
        return size == 2
                ? new double[] {range(scale), range(scale)}
                : new double[] {range(scale), range(scale), range(scale)};
    }

    /** A quat with so many bits for a component. */
    public float[] rotation(int width) {
        long steps = SmallestThree.steps(width);
        float[] rotation = new float[4];
        SmallestThree.unpack(new long[] {code(3), code(steps), code(steps), code(steps)}, 0, steps, rotation);
        return rotation;
    }

    public UUID uuid() {
        return new UUID(int64(), int64());
    }

    /** The place of an enum's value among so many. */
    public int ordinal(int count) {
        return (int) code(count - 1);
    }

    /** Which of so many arms is chosen, from 0, or -1 for none. */
    public int arm(int count, boolean optional) {
        return optional ? (int) code(count) - 1 : ordinal(count);
    }

    /** Passes the padding between the fixed values and the variable ones. */
    public void align() {
        require(((bit & 7) == 0 || bits(-bit & 7) == 0) && bit <= endBit);
    }

    /** Refuses bytes that are left over. */
    public void end() {
        require(bit == endBit);
    }

    public byte[] bytes(int maxLength) {
        int length = length();
        require(maxLength == 0 || length <= maxLength);
        int from = skip(length);
        return Arrays.copyOfRange(bytes, from, from + length);
    }

    public String string(int maxLength) {
        return text(length(), maxLength);
    }

    /** A mesh, an animation or a sound. */
    public String uri(int maxLength) {
        int length = length();
        try {
            ValueChecker.checkUri(bytes, bit >>> 3, length);
        } catch (BadInputException e) {
            throw refusal(table, payload);
        }
        return text(length, maxLength);
    }

    /** The text of a json value. */
    public String json(int maxLength) {
        int length = length();
        try {
            JsonText.check(bytes, bit >>> 3, length);
        } catch (BadInputException e) {
            throw refusal(table, payload);
        }
        return text(length, maxLength);
    }

    private String text(int length, int maxLength) {
        int from = skip(length);
        String text = new String(bytes, from, length, UTF_8);
        // Decoding puts U+FFFD in place of bad UTF-8.
        require(text.indexOf('\ufffd') < 0 || Utf8.isValid(bytes, from, length));
        require(maxLength == 0 || length <= maxLength || text.codePointCount(0, text.length()) <= maxLength);
        return text;
    }

    public <T> T struct(Function<PayloadReader, T> read) {
        int outerEnd = enter();
        T struct = read.apply(this);
        leave(outerEnd);
        return struct;
    }

    public <T> List<T> list(int maxLength, Function<PayloadReader, T> element) {
        int outerEnd = enter();
        List<T> list = new ArrayList<>();
        for (int left = count(maxLength); left > 0; left--) {
            list.add(element.apply(this));
            require(bit <= endBit);
        }
        leave(outerEnd);
        return list;
    }

    public <T> Map<String, T> map(int maxLength, Function<PayloadReader, T> value) {
        int outerEnd = enter();
        Map<String, T> map = new LinkedHashMap<>();
        byte[] before = {};
        for (int left = count(maxLength); left > 0; left--) {
            String key = string(0);
            byte[] utf8 = key.getBytes(UTF_8);
            require(map.isEmpty() || Arrays.compareUnsigned(before, utf8) < 0);
            before = utf8;
            map.put(key, value.apply(this));
            align();
        }
        leave(outerEnd);
        return map;
    }

    private int enter() {
        int outerEnd = endBit;
        int length = length();
        endBit = bit + 8 * length;
        return outerEnd;
    }

    private void leave(int outerEnd) {
        align();
        end();
        endBit = outerEnd;
    }

    private int count(int maxLength) {
        int count = varint();
        require(maxLength == 0 || count <= maxLength);
        return count;
    }

    private int length() {
        int length = varint();
        require(length <= (endBit - bit) >> 3);
        return length;
    }

    private int varint() {
        require(bit < endBit);
        int first = bytes[skip(1)];
        return first >= 0 ? first : longVarint(first);
    }

    /** No length or count in a payload needs more than three bytes. */
    private int longVarint(int first) {
        int second = (int) bits(8);
        int third = second < 0x80 ? 0 : (int) bits(8);
        require(second < 0x80 ? second > 0 : third > 0 && third < 0x80);
        return (first & 0x7f) | (second & 0x7f) << 7 | third << 14;
    }

    private int skip(int length) {
        int from = bit >>> 3;
        bit += 8 * length;
        return from;
    }

    private long code(long limit) {
        long code = bits(FieldLayout.width(limit));
        require(code <= limit);
        return code;
    }

    /** Reads 1 to 32 bits, with no branch. Those past the end are noise, which the next {@link #align} refuses. */
    private long bits(int width) {
        int at = Math.min(bit >>> 3, bytes.length - Long.BYTES);
        long window = (long) BitReader.LONGS.get(bytes, at) >>> (bit - 8 * at);
        bit += width;
        return window & (-1L >>> -width);
    }

    private void require(boolean condition) {
        if (!condition) {
            throw refusal(table, payload);
        }
    }

    /** The table says what is wrong, and where. */
    private static IllegalStateException refusal(Table table, byte[] payload) {
        table.check(payload);
        return new IllegalStateException("the payload was not read in the order of " + table);
    }
}
