package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Schema;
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
    /** Copying from this is quicker than filling a short array. */
    private static final boolean[] NONE = new boolean[Schema.MAX_PROPERTIES];

    final Layout layout;
    final long[] slots;
    final boolean[] present;
    final Interpreter interpreter;
    /** A copy of the payload that was read. */
    byte[] heap = {};
    /** By field, the bytes of a variable value that was set since. */
    private final byte[][] own;

    private Elements[] walks = {};
    final BitReader reader = new BitReader(heap, 0, 0);
    private final BitWriter writer = new BitWriter();

    State(Layout layout) {
        this.layout = layout;
        slots = new long[layout.slots];
        present = new boolean[layout.fields.length];
        own = new byte[layout.fields.length][];
        Arrays.fill(own, heap);

        interpreter = new Interpreter(this);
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
            take(bytes, offset, length);
            if (!readQuickly(length)) {
                reader.reset(heap, 0, length);
                interpreter.read(reader);
            }
            return this;
        } catch (BadInputException e) {
            clear();
            throw e;
        }
    }

    private void take(byte[] bytes, int offset, int length) {
        requireSize(length);
        int needed = Math.max(length, layout.maxHeadBytes) + BitReader.SLACK;
        if (heap.length < needed) {
            heap = new byte[Math.max(needed, 2 * heap.length)];
        }
        System.arraycopy(bytes, offset, heap, 0, length);
    }

    private boolean readQuickly(int length) {
        Codec codec = layout.codec();
        try {
            return codec != null && codec.read(slots, present, heap, this, length);
        } catch (BadInputException e) {
            return false;
        }
    }

    /**
     * Writes the payload, and returns its length.
     *
     * @throws BadInputException where a required property is absent, or two arms of a switch are present
     * @throws IndexOutOfBoundsException where it does not fit
     */
    public int write(byte[] out, int offset) {
        Codec codec = layout.codec();
        int end = codec == null ? -1 : codec.write(slots, present, heap, own, out, offset);
        if (end < 0) {
            interpret().copyTo(out, offset);
            return writer.size();
        }
        requireSize(end - offset);
        return end - offset;
    }

    /** The payload, in a new array. */
    public byte[] toBytes() {
        int most = layout.maxHeadBytes;
        for (Field field : layout.fields) {
            most += present[field.index] && !field.isFixed() ? 3 + Blobs.length(slots[field.slot]) : 0;
        }
        byte[] out = new byte[most];
        return Arrays.copyOf(out, write(out, 0));
    }

    private BitWriter interpret() {
        writer.clear();
        interpreter.write(writer);
        return writer;
    }

    /** Removes every value. */
    public State clear() {
        System.arraycopy(NONE, 0, present, 0, present.length);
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
        if (ordinal < 0 || ordinal > field.limit) {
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
        check(field, isVector(field) && components.length >= field.lanes);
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
                : new String(source(field), Blobs.from(code), Blobs.length(code), UTF_8);
    }

    public State setString(Field field, String value) {
        check(field, isText(field) || field.kind == Kind.ENUM);
        try {
            if (field.kind == Kind.ENUM) {
                return put(field, Scalars.wordCode(field, value));
            }
            byte[] utf8 = Scalars.requireWellFormed(value).getBytes(UTF_8);
            requireSize(utf8.length);
            if (field.kind == Kind.URI) {
                Blobs.checkUri(utf8, 0, utf8.length);
            }
            return adopt(field, utf8, utf8.length);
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
        reader.reset(source(field), Blobs.from(span), Blobs.length(span));
        return field.kind == Kind.LIST ? reader.varint() : Blobs.length(span);
    }

    /** Copies a bytes value, or the UTF-8 of a string, URI or json value, and returns its length. */
    public int getBytes(Field field, byte[] into, int offset) {
        long span = code(field, !field.isFixed() && field.kind != Kind.LIST);
        System.arraycopy(source(field), Blobs.from(span), into, offset, Blobs.length(span));
        return Blobs.length(span);
    }

    public State setBytes(Field field, byte[] bytes, int offset, int length) {
        check(field, !field.isFixed() && field.kind != Kind.LIST);
        try {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            requireSize(length);
            Blobs.check(field, bytes, offset, length);
            return putBytes(field, bytes, offset, length);
        } catch (BadInputException e) {
            throw field.blame(e);
        }
    }

    /** Starts a walk over a list. It is valid until this state changes, or starts another over the same list. */
    public Elements elements(Field field) {
        long span = code(field, field.kind == Kind.LIST);
        if (walks.length == 0) {
            walks = new Elements[present.length];
        }
        if (walks[field.index] == null) {
            walks[field.index] = new Elements(field);
        }
        return walks[field.index].start(source(field), span);
    }

    /** A value of any type, as {@link Table#decode} gives it. */
    public JsonNode getJson(Field field) {
        code(field, true);
        return ToJson.value(field, slots, field.slot, source(field));
    }

    public State setJson(Field field, JsonNode value) {
        check(field, true);
        try {
            if (!field.isFixed()) {
                byte[] bytes = FromJson.bytes(field, value);
                return putBytes(field, bytes, 0, bytes.length);
            }
            long[] codes = new long[field.lanes];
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
            putBytes(field, source.source(sourceField), Blobs.from(span), Blobs.length(span));
        }
    }

    private State putCodes(Field field, long[] codes, int at) {
        System.arraycopy(codes, at, slots, field.slot, field.lanes);
        present[field.index] = true;
        return this;
    }

    private State putBytes(Field field, byte[] bytes, int offset, int length) {
        byte[] buffer = own[field.index];
        if (buffer.length < length + BitReader.SLACK) {
            buffer = new byte[Math.max(length + BitReader.SLACK, 2 * buffer.length)];
        }
        System.arraycopy(bytes, offset, buffer, 0, length);
        return adopt(field, buffer, length);
    }

    private State adopt(Field field, byte[] bytes, int length) {
        own[field.index] = bytes;
        return put(field, Blobs.ownSpan(length));
    }

    /** The array that a variable value's span is in. */
    byte[] source(Field field) {
        return Blobs.isOwn(slots[field.slot]) ? own[field.index] : heap;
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

    static void requireSize(int bytes) {
        if (bytes > Table.MAX_PAYLOAD_BYTES) {
            throw new BadInputException("a payload may have " + Table.MAX_PAYLOAD_BYTES + " bytes at most");
        }
    }
}
