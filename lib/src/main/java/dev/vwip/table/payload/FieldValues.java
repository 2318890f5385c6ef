package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Schema;
import dev.vwip.table.Table;
import java.util.Arrays;
import java.util.Objects;

/** The values of one layout, as codes and spans of bytes in reusable arrays. It reads and writes their payload. */
public final class FieldValues {
    /** Copying from this is quicker than filling a short array. */
    private static final boolean[] NONE = new boolean[Schema.MAX_PROPERTIES];

    public final Layout layout;
    public final long[] slots;
    public final boolean[] present;
    public final PayloadInterpreter interpreter;
    public final ValueChecker checker;
    /** Whether the owner-only properties are left out. */
    public boolean redacted;
    /** A copy of the payload that was read. */
    public byte[] heap = {};
    /** By field, the bytes of a variable value that was set since. */
    private final byte[][] own;

    public final BitReader reader = new BitReader(heap, 0, 0);
    private final BitWriter writer = new BitWriter();

    public FieldValues(Layout layout) {
        this.layout = layout;
        slots = new long[layout.slots];
        present = new boolean[layout.fields.length];
        own = new byte[layout.fields.length][];
        Arrays.fill(own, heap);

        checker = new ValueChecker(layout);
        interpreter = new PayloadInterpreter(this);
    }

    public FieldValues read(byte[] payload) {
        return read(payload, 0, payload.length);
    }

    /** Checks a payload whole, and copies it. After a failure there are no values. */
    public FieldValues read(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        try {
            take(bytes, offset, length);
            redacted = false;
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

    /** Writes the payload, and returns its length. */
    public int write(byte[] out, int offset) {
        if (layout.hasDefaults) {
            fillDefaults(layout.root);
        }
        return writeFilled(out, offset);
    }

    private int writeFilled(byte[] out, int offset) {
        Codec codec = redacted ? null : layout.codec();
        int end = codec == null ? -1 : codec.write(slots, present, heap, own, out, offset);
        if (end < 0) {
            interpret().copyTo(out, offset);
            return writer.size();
        }
        requireSize(end - offset);
        return end - offset;
    }

    public byte[] toBytes() {
        if (layout.hasDefaults) {
            fillDefaults(layout.root);
        }
        int most = layout.maxHeadBytes;
        for (FieldLayout field : layout.fields) {
            most += present[field.index] && !field.isFixed() ? 3 + Spans.length(slots[field.slot]) : 0;
        }
        byte[] out = new byte[most];
        return Arrays.copyOf(out, writeFilled(out, 0));
    }

    private BitWriter interpret() {
        writer.clear();
        interpreter.write(writer);
        return writer;
    }

    public FieldValues clear() {
        System.arraycopy(NONE, 0, present, 0, present.length);
        redacted = false;
        return this;
    }

    public boolean has(FieldLayout field) {
        return present[field.index];
    }

    /** Whether the field is one that this payload, being redacted, leaves out. */
    public boolean withholds(FieldLayout field) {
        return redacted && field.ownerOnly;
    }

    public void requireShown(FieldLayout field) {
        if (withholds(field)) {
            throw new BadInputException("it is for the object's owner only, and this payload is redacted");
        }
    }

    /** A present value, in an array of its own. */
    public byte[] get(FieldLayout field) {
        long span = slots[field.slot];
        return field.isFixed()
                ? field.value(Arrays.copyOfRange(slots, field.slot, field.slot + field.lanes))
                : Arrays.copyOfRange(source(field), Spans.from(span), Spans.from(span) + Spans.length(span));
    }

    /** Sets a value that has been checked. */
    public void put(FieldLayout field, byte[] value) {
        if (field.isFixed()) {
            System.arraycopy(field.codes(value), 0, slots, field.slot, field.lanes);
            present[field.index] = true;
        } else {
            requireSize(value.length);
            putBytes(field, value, 0, value.length);
        }
    }

    /** Whether a field that is present here and in other values of this layout has the same bytes in both. */
    public boolean sameValue(FieldLayout field, FieldValues other) {
        int end = field.slot + field.lanes;
        return field.isFixed()
                ? Arrays.equals(slots, field.slot, end, other.slots, field.slot, end)
                : sameBytes(source(field), slots[field.slot], other.source(field), other.slots[field.slot]);
    }

    private static boolean sameBytes(byte[] a, long inA, byte[] b, long inB) {
        return Arrays.equals(
                a,
                Spans.from(inA),
                Spans.from(inA) + Spans.length(inA),
                b,
                Spans.from(inB),
                Spans.from(inB) + Spans.length(inB));
    }

    /** Gives the properties that a present group lacks their defaults. */
    private void fillDefaults(Block block) {
        for (FieldLayout field : block.fields()) {
            byte[] value = field.defaultValue();
            if (value != null && !has(field) && !withholds(field)) {
                put(field, value);
            }
        }
        for (Block.Branch branch : block.branches()) {
            for (Block arm : branch.arms()) {
                if (arm.firstPresent(present) >= 0) {
                    fillDefaults(arm);
                }
            }
        }
    }

    public FieldValues putBytes(FieldLayout field, byte[] bytes, int offset, int length) {
        byte[] buffer = own[field.index];
        if (buffer.length < length + BitReader.SLACK) {
            buffer = new byte[Math.max(length + BitReader.SLACK, 2 * buffer.length)];
        }
        System.arraycopy(bytes, offset, buffer, 0, length);
        return adopt(field, buffer, length);
    }

    public FieldValues adopt(FieldLayout field, byte[] bytes, int length) {
        own[field.index] = bytes;
        slots[field.slot] = Spans.ownSpan(length);
        present[field.index] = true;
        return this;
    }

    /** The array that a variable value's span is in. */
    public byte[] source(FieldLayout field) {
        return source(field.index, slots[field.slot]);
    }

    public byte[] source(int index, long span) {
        return Spans.isOwn(span) ? own[index] : heap;
    }

    public static void requireSize(int bytes) {
        if (bytes > Table.MAX_PAYLOAD_BYTES) {
            throw new BadInputException("a payload may have " + Table.MAX_PAYLOAD_BYTES + " bytes at most");
        }
    }
}
