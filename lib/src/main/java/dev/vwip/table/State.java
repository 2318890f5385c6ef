package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Field.Kind;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.UUID;

/**
 * The values of one entity, for typed reads and writes. Keep one for each thread and table, and reuse it: once its
 * buffers have grown, only the methods that return a new object allocate, and the check of a json property.
 *
 * <p>A getter throws {@link NoSuchElementException} for a property that is absent. Getters and setters throw {@link
 * IllegalArgumentException} for a field of another table or type, and a setter throws {@link BadInputException} for a
 * value that the type cannot hold. The properties that are set say which optional groups and arms are present.
 */
public final class State {
    static final byte[] NO_BYTES = new byte[BitReader.SLACK];

    final Layout layout;
    final long[] slots;
    final boolean[] present;
    final Interpreter interpreter;
    /** The payload that was read, and after it the variable values that were set since. */
    byte[] heap = NO_BYTES;

    private int used;
    private final BitReader reader = new BitReader(NO_BYTES, 0, 0);
    private final BitWriter writer = new BitWriter();

    State(Layout layout) {
        this.layout = layout;
        slots = new long[layout.slots];
        present = new boolean[layout.fields.length];
        interpreter = new Interpreter(layout, slots, present);
    }

    /** Replaces the values with those of a payload. */
    public State read(byte[] payload) {
        return read(payload, 0, payload.length);
    }

    /**
     * Replaces the values with those of a payload, which is checked whole and copied.
     *
     * @throws BadInputException where it is short, too long or out of range; the state is then empty
     */
    public State read(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        try {
            clear();
            requireSize(length);
            append(bytes, offset, length);
            reader.reset(heap, 0, length);
            interpreter.read(reader, heap);
            return this;
        } catch (BadInputException e) {
            clear();
            throw e;
        }
    }

    /**
     * Writes the payload, and returns its length.
     *
     * @throws BadInputException where a required property is absent, or two arms of a switch are present
     * @throws IndexOutOfBoundsException where it does not fit
     */
    public int write(byte[] out, int offset) {
        interpret().copyTo(out, offset);
        return writer.size();
    }

    /** The payload, in a new array. */
    public byte[] toBytes() {
        return interpret().toBytes();
    }

    private BitWriter interpret() {
        writer.clear();
        interpreter.write(heap, writer);
        return writer;
    }

    /** Removes every value. */
    public State clear() {
        Arrays.fill(present, false);
        used = 0;
        return this;
    }

    /** Removes a property, and the rest of the optional group or the arm that it is in. */
    public State clear(Field field) {
        has(field);
        layout.clearGroup(field, present);
        return this;
    }

    public boolean has(Field field) {
        check(field, true);
        return present[field.index];
    }

    public boolean getBoolean(Field field) {
        return code(field, field.kind == Kind.BOOL) != 0;
    }

    public State setBoolean(Field field, boolean value) {
        check(field, field.kind == Kind.BOOL);
        return put(field, value ? 1 : 0);
    }

    /** An integer (a uint64 as unsigned), or a color as 0xRRGGBBAA. */
    public long getLong(Field field) {
        return Scalars.integer(field, code(field, field.kind == Kind.INTEGER || field.kind == Kind.COLOR));
    }

    public State setLong(Field field, long value) {
        check(field, field.kind == Kind.INTEGER || field.kind == Kind.COLOR);
        try {
            return put(field, Scalars.integerCode(field, value));
        } catch (BadInputException e) {
            throw field.blame(e);
        }
    }

    /** The index of an enum's value in {@link dev.vwip.schema.Type.Enumeration#values}, which are sorted. */
    public int getOrdinal(Field field) {
        return (int) code(field, field.kind == Kind.ENUM);
    }

    public State setOrdinal(Field field, int ordinal) {
        check(field, field.kind == Kind.ENUM);
        if (ordinal < 0 || ordinal > field.limits[0]) {
            throw field.blame(new BadInputException("the enum has no value number " + ordinal));
        }
        return put(field, ordinal);
    }

    /** A float32, a float64 or a range. */
    public double getDouble(Field field) {
        return Scalars.number(field, code(field, isNumber(field)));
    }

    public State setDouble(Field field, double value) {
        check(field, isNumber(field));
        try {
            return put(field, Scalars.numberCode(field, value));
        } catch (BadInputException e) {
            throw field.blame(e);
        }
    }

    private static boolean isNumber(Field field) {
        return field.kind == Kind.RANGE || field.kind == Kind.FLOAT32 || field.kind == Kind.FLOAT64;
    }

    /** Copies the components of a vec2, a vec3 or a quat into the start of an array, and returns that array. */
    public float[] getFloats(Field field, float[] into) {
        code(field, isVector(field));
        Vectors.unpack(field, slots, field.slot, into);
        return into;
    }

    public State setFloats(Field field, float[] components) {
        check(field, isVector(field) && components.length >= field.widths.length);
        try {
            Vectors.pack(field, components, slots, field.slot);
        } catch (BadInputException e) {
            throw field.blame(e);
        }
        present[field.index] = true;
        return this;
    }

    private static boolean isVector(Field field) {
        return field.kind == Kind.FLOATS || field.kind == Kind.RANGES || field.kind == Kind.ROTATION;
    }

    /** The most significant half of a uuid. */
    public long getUuidHigh(Field field) {
        return code(field, field.kind == Kind.UUID);
    }

    /** The least significant half of a uuid. */
    public long getUuidLow(Field field) {
        getUuidHigh(field);
        return slots[field.slot + 1];
    }

    public UUID getUuid(Field field) {
        return new UUID(getUuidHigh(field), getUuidLow(field));
    }

    public State setUuid(Field field, UUID value) {
        check(field, field.kind == Kind.UUID);
        slots[field.slot + 1] = value.getLeastSignificantBits();
        return put(field, value.getMostSignificantBits());
    }

    /** A string, an asset's URI, or an enum's value; only the last allocates nothing. */
    public String getString(Field field) {
        long code = code(field, isText(field) || field.kind == Kind.ENUM);
        return field.kind == Kind.ENUM
                ? field.words().get((int) code)
                : new String(heap, Blobs.from(code), Blobs.length(code), UTF_8);
    }

    public State setString(Field field, String value) {
        check(field, isText(field) || field.kind == Kind.ENUM);
        try {
            if (field.kind == Kind.ENUM) {
                return put(field, Scalars.wordCode(field, value));
            }
            byte[] utf8 = Scalars.requireWellFormed(value).getBytes(UTF_8);
            return putBytes(field, utf8, 0, utf8.length);
        } catch (BadInputException e) {
            throw field.blame(e);
        }
    }

    private static boolean isText(Field field) {
        return field.kind == Kind.TEXT || field.kind == Kind.URI;
    }

    /** The number of bytes in a bytes value or in the UTF-8 of a text, or of elements in a list. */
    public int length(Field field) {
        long span = code(field, !field.isFixed());
        return field.kind == Kind.LIST ? elements(span).varint() : Blobs.length(span);
    }

    /** Copies a bytes value, or the UTF-8 of a string, URI or json value, and returns its length. */
    public int getBytes(Field field, byte[] into, int offset) {
        long span = code(field, !field.isFixed() && field.kind != Kind.LIST);
        System.arraycopy(heap, Blobs.from(span), into, offset, Blobs.length(span));
        return Blobs.length(span);
    }

    public State setBytes(Field field, byte[] bytes, int offset, int length) {
        check(field, !field.isFixed() && field.kind != Kind.LIST);
        try {
            return putBytes(field, bytes, offset, length);
        } catch (BadInputException e) {
            throw field.blame(e);
        }
    }

    private BitReader elements(long span) {
        reader.reset(heap, Blobs.from(span), Blobs.length(span));
        return reader;
    }

    /** A value of any type, as {@link Table#decode} gives it. */
    public JsonNode getJson(Field field) {
        code(field, true);
        return ToJson.value(field, slots, field.slot, heap);
    }

    public State setJson(Field field, JsonNode value) {
        check(field, true);
        try {
            if (!field.isFixed()) {
                byte[] bytes = FromJson.bytes(field, value);
                return putBytes(field, bytes, 0, bytes.length);
            }
            long[] codes = new long[field.widths.length];
            FromJson.codes(field, value, codes, 0);
            return putCodes(field, codes, 0);
        } catch (BadInputException e) {
            throw field.blame(e);
        }
    }

    /** Takes a value from a state of any table, where its field has the same type. */
    void copy(Field field, State source, Field sourceField) {
        long span = source.slots[sourceField.slot];
        if (field.isFixed()) {
            putCodes(field, source.slots, sourceField.slot);
        } else {
            put(field, Blobs.span(append(source.heap, Blobs.from(span), Blobs.length(span)), Blobs.length(span)));
        }
    }

    private State putCodes(Field field, long[] codes, int at) {
        System.arraycopy(codes, at, slots, field.slot, field.widths.length);
        present[field.index] = true;
        return this;
    }

    private State putBytes(Field field, byte[] bytes, int offset, int length) {
        int from = append(bytes, offset, length);
        Blobs.check(field, heap, from, length);
        return put(field, Blobs.span(from, length));
    }

    private State put(Field field, long code) {
        slots[field.slot] = code;
        present[field.index] = true;
        return this;
    }

    private long code(Field field, boolean rightType) {
        check(field, rightType);
        if (!present[field.index]) {
            throw new NoSuchElementException(field + " is absent");
        }
        return slots[field.slot];
    }

    private void check(Field field, boolean rightType) {
        if (field.owner != layout || !rightType) {
            throw misuse(field, rightType);
        }
    }

    private static IllegalArgumentException misuse(Field field, boolean rightType) {
        return new IllegalArgumentException(field + (rightType ? " is of another table" : " is a " + field.type));
    }

    private int append(byte[] bytes, int offset, int length) {
        if (length > heap.length - BitReader.SLACK - used) {
            makeRoom(length);
        }
        System.arraycopy(bytes, offset, heap, used, length);
        used += length;
        return used - length;
    }

    /** Moves the values that are still present to a heap with room for them, the new one and as much again. */
    private void makeRoom(int length) {
        requireSize(length);
        int live = 0;
        for (Field field : layout.fields) {
            live += present[field.index] && !field.isFixed() ? Blobs.length(slots[field.slot]) : 0;
        }
        requireSize(live);
        byte[] old = heap;
        heap = new byte[Math.max(old.length, 2 * (live + length) + BitReader.SLACK)];
        used = 0;
        for (Field field : layout.fields) {
            if (present[field.index] && !field.isFixed()) {
                long span = slots[field.slot];
                put(field, Blobs.span(append(old, Blobs.from(span), Blobs.length(span)), Blobs.length(span)));
            }
        }
    }

    static void requireSize(int bytes) {
        if (bytes > Table.MAX_PAYLOAD_BYTES) {
            throw new BadInputException("a payload may have " + Table.MAX_PAYLOAD_BYTES + " bytes at most");
        }
    }
}
