package dev.vwip.table.delta;

import dev.vwip.io.BadInputException;
import dev.vwip.table.delta.DeltaStep.Operation;
import dev.vwip.table.payload.Containers;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Makes the changes of a delta. */
public final class DeltaApplier {
    private DeltaApplier() {}

    /** Changes the values, and returns their payload. */
    public static byte[] apply(FieldValues values, List<DeltaStep> steps) {
        byte[][] results = new byte[steps.size()][];
        for (int i = 0; i < results.length; i++) {
            DeltaStep step = steps.get(i);
            if (step.operation != Operation.CLEAR) {
                results[i] = result(values, step);
            }
        }
        for (DeltaStep step : steps) {
            if (step.operation == Operation.CLEAR) {
                values.layout.clearGroup(step.field, values.present);
            } else {
                values.layout.clearRivals(step.field, values.present);
            }
        }
        for (int i = 0; i < results.length; i++) {
            if (results[i] != null) {
                values.put(steps.get(i).field, results[i]);
            }
        }
        return values.toBytes();
    }

    private static byte[] result(FieldValues values, DeltaStep step) {
        try {
            values.requireShown(step.field);
            return result(
                    step, step.operation == Operation.EDIT && values.has(step.field) ? values.get(step.field) : null);
        } catch (BadInputException e) {
            throw step.field.blame(e);
        }
    }

    private static byte[] result(DeltaStep step, byte @Nullable [] before) {
        if (step.operation == Operation.SET) {
            return step.value;
        }
        if (before == null) {
            throw new BadInputException("it is absent, so it cannot be edited");
        }
        return switch (step.field.kind) {
            case LIST -> editList(step.field, Containers.elements(step.field, before), step.steps);
            case MAP -> editMap(step.field, Containers.entries(step.field, before), step.steps);
            default -> apply(new FieldValues(step.field.struct()).read(before), step.steps);
        };
    }

    private static byte[] editList(FieldLayout list, List<byte[]> elements, List<DeltaStep> steps) {
        for (DeltaStep step : steps) {
            int size = elements.size();
            try {
                if (step.operation == Operation.CLEAR) {
                    elements.subList(Math.min(step.index, size), size).clear();
                } else if (step.index < size) {
                    elements.set(step.index, result(step, elements.get(step.index)));
                } else if (step.index == size) {
                    elements.add(result(step, null));
                } else {
                    throw new BadInputException("the list has only " + size);
                }
            } catch (BadInputException e) {
                throw Containers.blame(step.index, e);
            }
        }
        return Containers.list(list, elements);
    }

    private static byte[] editMap(FieldLayout map, SortedMap<byte[], byte[]> entries, List<DeltaStep> steps) {
        for (DeltaStep step : steps) {
            try {
                entries.compute(
                        step.key, (key, before) -> step.operation == Operation.CLEAR ? null : result(step, before));
            } catch (BadInputException e) {
                throw Containers.blame(step.key, e);
            }
        }
        return Containers.map(map, entries);
    }
}
