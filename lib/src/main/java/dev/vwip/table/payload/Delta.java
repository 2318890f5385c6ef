package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The changes from one state to another: a count, and for each change twice the field's index, plus one where it is
 * cleared, and else its value in whole bytes. Setting a property leaves the other arms of the switches above it, and
 * clearing one clears its group.
 */
public final class Delta {
    private Delta() {}

    public static byte[] between(FieldValues from, FieldValues to) {
        List<FieldLayout> changed = changed(from, to);
        BitWriter out = new BitWriter();
        out.varint(changed.size());
        for (FieldLayout field : changed) {
            out.varint(2 * field.index + (to.has(field) ? 0 : 1));
            if (to.has(field)) {
                to.interpreter.writeValue(field, out);
                out.align();
            }
        }
        return out.toBytes();
    }

    /** A property that another change takes away needs no change of its own. */
    private static List<FieldLayout> changed(FieldValues from, FieldValues to) {
        Layout layout = from.layout;
        boolean[] left = from.present.clone();
        List<FieldLayout> changed = new ArrayList<>();
        for (FieldLayout field : layout.fields) {
            if (to.has(field) && !(from.has(field) && sameValue(field, from, to))) {
                changed.add(field);
                layout.clearRivals(field, left);
            }
        }
        for (FieldLayout field : layout.fields) {
            if (left[field.index] && !to.has(field)) {
                changed.add(field);
                layout.clearGroup(field, left);
            }
        }
        return changed;
    }

    private static boolean sameValue(FieldLayout field, FieldValues a, FieldValues b) {
        if (field.isFixed()) {
            int end = field.slot + field.lanes;
            return Arrays.equals(a.slots, field.slot, end, b.slots, field.slot, end);
        }
        long one = a.slots[field.slot];
        long other = b.slots[field.slot];
        return Arrays.equals(
                a.source(field),
                Blobs.from(one),
                Blobs.from(one) + Blobs.length(one),
                b.source(field),
                Blobs.from(other),
                Blobs.from(other) + Blobs.length(other));
    }

    /** Returns which fields, by index, the delta sets or clears. */
    public static boolean[] apply(FieldValues state, byte[] delta) {
        if (delta.length > 2 * Table.MAX_PAYLOAD_BYTES) {
            throw new BadInputException("it may have " + 2 * Table.MAX_PAYLOAD_BYTES + " bytes at most");
        }
        FieldValues changes = new FieldValues(state.layout);
        changes.heap = Arrays.copyOf(delta, delta.length + BitReader.SLACK);
        BitReader in = new BitReader(changes.heap, 0, delta.length);
        List<FieldLayout> set = new ArrayList<>();
        for (int left = in.varint(); left > 0; left--) {
            read(in, changes, state, set);
        }
        in.requireEnd();

        set.forEach(field -> state.copy(field, changes, field));
        return changes.present;
    }

    /** Makes room for one change in the state. {@code changes} takes its value, and remembers that it was seen. */
    private static void read(BitReader in, FieldValues changes, FieldValues state, List<FieldLayout> set) {
        int code = in.varint();
        if (code / 2 >= changes.present.length) {
            throw new BadInputException("the table has no property number " + code / 2);
        }
        FieldLayout field = changes.layout.fields[code / 2];
        if (changes.has(field)) {
            throw new BadInputException("it changes " + field + " twice");
        }
        changes.present[field.index] = true;
        if (code % 2 == 1) {
            state.layout.clearGroup(field, state.present);
        } else {
            changes.interpreter.readValue(field, in);
            in.align();
            state.layout.clearRivals(field, state.present);
            set.add(field);
        }
    }
}
