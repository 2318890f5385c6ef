package dev.vwip.table.delta;

import dev.vwip.io.BadInputException;
import dev.vwip.table.delta.DeltaStep.Operation;
import dev.vwip.table.payload.BitWriter;
import dev.vwip.table.payload.Containers;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Writes the changes from one struct, list or map to another. A root is a struct. */
public final class DeltaWriter {
    private final BitWriter out = new BitWriter();
    private final int format;
    private int count;

    private DeltaWriter(int format) {
        this.format = format;
    }

    public static byte[] between(FieldValues from, FieldValues to, int format) {
        if (from.redacted != to.redacted) {
            throw new BadInputException("no delta leads between a whole payload and a redacted one");
        }
        return new DeltaWriter(format).properties(from, to);
    }

    /** The delta with these steps. A map's may be in any order. */
    public static byte[] of(List<DeltaStep> steps, int format) {
        return new DeltaWriter(format).steps(FieldLayout.Kind.STRUCT, steps);
    }

    private byte[] steps(FieldLayout.Kind container, List<DeltaStep> steps) {
        for (DeltaStep step : steps.stream()
                .sorted((a, b) -> Arrays.compareUnsigned(a.key, b.key))
                .toList()) {
            if (container == FieldLayout.Kind.MAP) {
                out.blob(step.key, 0, step.key.length);
            }
            start(container == FieldLayout.Kind.STRUCT ? step.field.index : step.index, step.operation);
            if (step.operation == Operation.SET) {
                step.field.writeValue(step.value, out);
                out.align();
            } else if (step.operation == Operation.EDIT) {
                byte[] edit = new DeltaWriter(format).steps(step.field.kind, step.steps);
                out.bytes(edit, 0, edit.length);
            }
        }
        return finish();
    }

    /** A property that another change takes away needs no change of its own. */
    private byte[] properties(FieldValues from, FieldValues to) {
        Layout layout = from.layout;
        boolean[] left = from.present.clone();
        for (FieldLayout field : layout.fields) {
            if (to.has(field) && !(from.has(field) && from.sameValue(field, to))) {
                change(field.index, field, field.hasParts() && from.has(field) ? from.get(field) : null, to.get(field));
                layout.clearRivals(field, left);
            }
        }
        for (FieldLayout field : layout.fields) {
            if (left[field.index] && !to.has(field)) {
                start(field.index, Operation.CLEAR);
                layout.clearGroup(field, left);
            }
        }
        return finish();
    }

    private byte[] elements(FieldLayout element, List<byte[]> from, List<byte[]> to) {
        for (int i = 0; i < to.size(); i++) {
            byte[] before = i < from.size() ? from.get(i) : null;
            if (!Arrays.equals(before, to.get(i))) {
                change(i, element, before, to.get(i));
            }
        }
        if (to.size() < from.size()) {
            start(to.size(), Operation.CLEAR);
        }
        return finish();
    }

    private byte[] entries(FieldLayout element, SortedMap<byte[], byte[]> from, SortedMap<byte[], byte[]> to) {
        SortedSet<byte[]> keys = new TreeSet<>(from.comparator());
        keys.addAll(from.keySet());
        keys.addAll(to.keySet());
        for (byte[] key : keys) {
            byte[] after = to.get(key);
            if (!Arrays.equals(from.get(key), after)) {
                out.blob(key, 0, key.length);
                if (after == null) {
                    start(0, Operation.CLEAR);
                } else {
                    change(0, element, from.get(key), after);
                }
            }
        }
        return finish();
    }

    private void change(int place, FieldLayout field, byte @Nullable [] before, byte[] after) {
        byte[] edit = format > 1 && before != null && field.hasParts() ? edit(field, before, after) : null;
        if (edit != null && edit.length < BitWriter.varintBytes(after.length) + after.length) {
            start(place, Operation.EDIT);
            out.bytes(edit, 0, edit.length);
        } else {
            start(place, Operation.SET);
            field.writeValue(after, out);
            out.align();
        }
    }

    /** Null where no edit leads from the one to the other. */
    private byte @Nullable [] edit(FieldLayout field, byte[] before, byte[] after) {
        DeltaWriter inner = new DeltaWriter(format);
        if (field.kind == FieldLayout.Kind.LIST) {
            return inner.elements(
                    field.element(), Containers.elements(field, before), Containers.elements(field, after));
        } else if (field.kind == FieldLayout.Kind.MAP) {
            return inner.entries(field.element(), Containers.entries(field, before), Containers.entries(field, after));
        }
        FieldValues from = new FieldValues(field.struct()).read(before);
        FieldValues to = new FieldValues(field.struct()).read(after);
        return from.redacted == to.redacted ? inner.properties(from, to) : null;
    }

    private void start(int place, Operation operation) {
        count++;
        out.varint((format + 1) * place + operation.ordinal());
    }

    private byte[] finish() {
        BitWriter head = new BitWriter();
        head.varint(count);
        byte[] whole = new byte[head.size() + out.size()];
        head.copyTo(whole, 0);
        out.copyTo(whole, head.size());
        return whole;
    }
}
