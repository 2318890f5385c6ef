package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.BadInputException;
import dev.vwip.table.json.FromJson;
import dev.vwip.table.json.ToJson;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.Layout;
import dev.vwip.table.payload.ScalarCodes;
import dev.vwip.table.payload.Spans;
import dev.vwip.table.payload.ValueChecker;
import dev.vwip.table.payload.VectorCodes;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.UUID;

/**
 * The values of one entity, for typed reads and writes. Keep one for each thread and table, and reuse it: once its
 * buffers have grown, only the methods that return a new object allocate, and the check of a json property.
 *
 * <p>A getter throws {@link NoSuchElementException} for a property that is absent and has no default. Getters and setters throw {@link
 * IllegalArgumentException} for a field of another table or type, and a setter throws {@link BadInputException} for a
 * value that the type cannot hold. The properties that are set say which optional groups and arms are present.
 */
public final class State {
    final FieldValues values;
    private final Layout layout;
    private final long[] slots;
    private final boolean[] present;
    private Elements[] walks = {};
    private State[] structs = {};

    State(Layout layout) {
        this.layout = layout;
        values = new FieldValues(layout);
        slots = values.slots;
        present = values.present;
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
        values.read(bytes, offset, length);
        return this;
    }

    /**
     * Writes the payload, and returns its length.
     *
     * @throws BadInputException where a required property is absent and has no default, or two arms of a switch are present
     * @throws IndexOutOfBoundsException where it does not fit
     */
    public int write(byte[] out, int offset) {
        return values.write(out, offset);
    }

    /** The payload, in a new array. */
    public byte[] toBytes() {
        return values.toBytes();
    }

    /** Removes every value. */
    public State clear() {
        values.clear();
        return this;
    }

    /** Removes a property, and the rest of the optional group or the arm that it is in. */
    public State clear(Field field) {
        has(field);
        layout.clearGroup(field.layout, present);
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
        return ScalarCodes.integer(field.layout, code(field, field.kind == Kind.INTEGER || field.kind == Kind.COLOR));
    }

    public State setLong(Field field, long value) {
        check(field, field.kind == Kind.INTEGER || field.kind == Kind.COLOR);
        try {
            return put(field, ScalarCodes.integerCode(field.layout, value));
        } catch (BadInputException e) {
            throw field.layout.blame(e);
        }
    }

    /** The index of an enum's value in {@link dev.vwip.schema.Type.Enumeration#values}, which are sorted. */
    public int getOrdinal(Field field) {
        return (int) code(field, field.kind == Kind.ENUM);
    }

    public State setOrdinal(Field field, int ordinal) {
        check(field, field.kind == Kind.ENUM);
        if (ordinal < 0 || ordinal > field.layout.limit) {
            throw field.layout.blame(new BadInputException("the enum has no value number " + ordinal));
        }
        return put(field, ordinal);
    }

    /** A float32, a float64 or a range. */
    public double getDouble(Field field) {
        return ScalarCodes.number(field.layout, code(field, isNumber(field)));
    }

    public State setDouble(Field field, double value) {
        check(field, isNumber(field));
        try {
            return put(field, ScalarCodes.numberCode(field.layout, value));
        } catch (BadInputException e) {
            throw field.layout.blame(e);
        }
    }

    private static boolean isNumber(Field field) {
        return field.kind == Kind.RANGE || field.kind == Kind.FLOAT32 || field.kind == Kind.FLOAT64;
    }

    /** Copies the components of a vec2, a vec3 or a quat into the start of an array, and returns that array. */
    public float[] getFloats(Field field, float[] into) {
        code(field, isVector(field));
        VectorCodes.unpack(field.layout, slots, field.slot, into);
        return into;
    }

    public State setFloats(Field field, float[] components) {
        check(field, isVector(field) && components.length >= field.layout.lanes);
        try {
            VectorCodes.pack(field.layout, components, slots, field.slot);
        } catch (BadInputException e) {
            throw field.layout.blame(e);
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
                ? field.layout.words().get((int) code)
                : new String(values.source(field.index, code), Spans.from(code), Spans.length(code), UTF_8);
    }

    public State setString(Field field, String value) {
        check(field, isText(field) || field.kind == Kind.ENUM);
        try {
            if (field.kind == Kind.ENUM) {
                return put(field, ScalarCodes.wordCode(field.layout, value));
            }
            byte[] utf8 = ScalarCodes.requireWellFormed(value).getBytes(UTF_8);
            FieldValues.requireSize(utf8.length);
            if (field.kind == Kind.URI || utf8.length > field.layout.maxLength) {
                ValueChecker.checkPlain(field.layout, utf8, 0, utf8.length);
            }
            values.adopt(field.layout, utf8, utf8.length);
            return this;
        } catch (BadInputException e) {
            throw field.layout.blame(e);
        }
    }

    private static boolean isText(Field field) {
        return field.kind == Kind.TEXT || field.kind == Kind.URI;
    }

    /** The number of bytes in a bytes value or in the UTF-8 of a text, or of elements in a list or entries in a map. */
    public int length(Field field) {
        long span = code(field, !field.layout.isFixed() && field.kind != Kind.STRUCT);
        values.reader.reset(values.source(field.index, span), Spans.from(span), Spans.length(span));
        return field.layout.hasParts() ? values.reader.varint() : Spans.length(span);
    }

    /** Copies a bytes value, or the UTF-8 of a string, URI or json value, and returns its length. */
    public int getBytes(Field field, byte[] into, int offset) {
        long span = code(field, !field.layout.isFixed() && !field.layout.hasParts());
        System.arraycopy(values.source(field.index, span), Spans.from(span), into, offset, Spans.length(span));
        return Spans.length(span);
    }

    public State setBytes(Field field, byte[] bytes, int offset, int length) {
        check(field, !field.layout.isFixed() && !field.layout.hasParts());
        try {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            FieldValues.requireSize(length);
            ValueChecker.checkPlain(field.layout, bytes, offset, length);
            values.putBytes(field.layout, bytes, offset, length);
            return this;
        } catch (BadInputException e) {
            throw field.layout.blame(e);
        }
    }

    /** Starts a walk over a list or a map. It is valid until this state changes, or starts another over the same field. */
    public Elements elements(Field field) {
        long span = code(field, field.kind == Kind.LIST || field.kind == Kind.MAP);
        if (walks.length == 0) {
            walks = new Elements[present.length];
        }
        if (walks[field.index] == null) {
            walks[field.index] = new Elements(field.layout);
        }
        return walks[field.index].start(values.source(field.index, span), span);
    }

    /**
     * A struct's values, for the fields that {@link Field#member} gives. The state is a copy, which the next call for this field
     * reuses; {@link #setStruct} puts changes back.
     */
    public State getStruct(Field field) {
        long span = code(field, field.kind == Kind.STRUCT);
        if (structs.length == 0) {
            structs = new State[present.length];
        }
        if (structs[field.index] == null) {
            structs[field.index] = field.newState();
        }
        return structs[field.index].read(values.source(field.index, span), Spans.from(span), Spans.length(span));
    }

    public State setStruct(Field field, State struct) {
        check(field, field.kind == Kind.STRUCT && struct.layout.equals(field.layout.struct()));
        try {
            values.put(field.layout, struct.toBytes());
            return this;
        } catch (BadInputException e) {
            throw field.layout.blame(e);
        }
    }

    /** Whether the payload that was read leaves out the {@code visibility="owner"} properties, as writing then does. */
    public boolean isRedacted() {
        return values.redacted;
    }

    /** A value of any type, as {@link Table#decode} gives it. */
    public JsonNode getJson(Field field) {
        code(field, true);
        return ToJson.value(values, field.layout);
    }

    public State setJson(Field field, JsonNode value) {
        check(field, true);
        try {
            values.put(field.layout, FromJson.value(field.layout, value));
            return this;
        } catch (BadInputException e) {
            throw field.layout.blame(e);
        }
    }

    private State put(Field field, long code) {
        slots[field.slot] = code;
        present[field.index] = true;
        return this;
    }

    private long code(Field field, boolean rightType) {
        check(field, rightType);
        if (!present[field.index]) {
            loadDefault(field);
        }
        return slots[field.slot];
    }

    /** Puts the default where the getters look, and leaves the property absent. */
    private void loadDefault(Field field) {
        byte[] value = field.layout.defaultValue();
        if (value == null || values.withholds(field.layout)) {
            throw new NoSuchElementException(field + " is absent");
        }
        values.put(field.layout, value);
        present[field.index] = false;
    }

    private void check(Field field, boolean rightType) {
        if (field.owner != layout || !rightType) {
            throw misuse(field, rightType);
        }
    }

    private static IllegalArgumentException misuse(Field field, boolean rightType) {
        return new IllegalArgumentException(
                field + (rightType ? " is of another table" : " is a " + field.layout.type));
    }
}
