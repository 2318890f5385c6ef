package dev.vwip.table.delta;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.table.delta.DeltaStep.Operation;
import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.Layout;
import dev.vwip.table.payload.ValueChecker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Reads a delta, and checks all that can be checked with no payload at hand. */
public final class DeltaReader {
    private static final int MAX_BYTES = 2 * Table.MAX_PAYLOAD_BYTES;
    private static final List<Operation> OPERATIONS = List.of(Operation.values());

    private final BitReader in;
    private final int operations;

    private DeltaReader(byte[] delta, int format) {
        in = BitReader.of(delta);
        operations = format + 1;
    }

    public static List<DeltaStep> read(Layout layout, int format, byte[] delta) {
        if (delta.length > MAX_BYTES) {
            throw new BadInputException("it may have " + MAX_BYTES + " bytes at most");
        }
        DeltaReader reader = new DeltaReader(delta, format);
        List<DeltaStep> steps = reader.properties(layout);
        reader.in.requireEnd();
        return steps;
    }

    private List<DeltaStep> properties(Layout layout) {
        List<DeltaStep> steps = new ArrayList<>();
        ValueChecker checker = new ValueChecker(layout);
        BitSet seen = new BitSet();
        for (int left = in.varint(); left > 0; left--) {
            int code = in.varint();
            if (code / operations >= layout.fields.length) {
                throw new BadInputException("the table has no property number " + code / operations);
            }
            FieldLayout field = layout.fields[code / operations];
            if (seen.get(field.index)) {
                throw new BadInputException("it changes " + field + " twice");
            }
            seen.set(field.index);
            try {
                steps.add(step(field, code % operations, checker));
            } catch (BadInputException e) {
                throw field.blame(e);
            }
        }
        return steps;
    }

    private DeltaStep step(FieldLayout field, int operation, ValueChecker checker) {
        if (operation >= operations) {
            throw new BadInputException("there is no operation " + operation);
        }
        DeltaStep step = new DeltaStep(field, OPERATIONS.get(operation));
        int start = in.position();
        if (step.operation == Operation.SET) {
            step.value = checker.check(field, field.readValue(in));
            in.align();
        } else if (step.operation == Operation.EDIT) {
            if (!field.hasParts()) {
                throw new BadInputException("a value of the type " + field.type + " cannot be edited");
            }
            step.steps = field.kind == Kind.STRUCT ? properties(field.struct()) : parts(field, checker);
        }
        step.bits = field.isFixed() ? field.fixedBits() : 8 * (in.position() - start);
        return step;
    }

    private List<DeltaStep> parts(FieldLayout container, ValueChecker checker) {
        List<DeltaStep> steps = new ArrayList<>();
        boolean map = container.kind == Kind.MAP;
        DeltaStep before = null;
        for (int left = in.varint(); left > 0; left--) {
            byte[] key = map ? in.blob() : new byte[0];
            ValueChecker.checkText(key, 0, key.length);
            int code = in.varint();
            DeltaStep step = step(container.element(), map ? code : code % operations, checker);
            step.key = key;
            step.index = code / operations;
            if (before != null && (map ? Arrays.compareUnsigned(before.key, key) >= 0 : before.index >= step.index)) {
                throw new BadInputException("its changes are repeated or out of order");
            }
            steps.add(step);
            before = step;
        }
        return steps;
    }
}
