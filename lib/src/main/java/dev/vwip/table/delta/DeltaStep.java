package dev.vwip.table.delta;

import dev.vwip.table.payload.FieldLayout;
import java.util.List;

/** One change of a delta, to a property, an element or an entry. */
public final class DeltaStep {
    /** Each is coded as its ordinal. Table format 1 has only the first two. */
    public enum Operation {
        SET,
        CLEAR,
        EDIT
    }

    /** The property, or the shape of the element or of the entry's value. */
    public final FieldLayout field;

    public final Operation operation;
    /** An element's index. */
    public int index;
    /** An entry's key. */
    public byte[] key = {};
    /** What is set. */
    public byte[] value = {};
    /** The changes of an edit. */
    public List<DeltaStep> steps = List.of();
    /** What the value or the edit costs, less padding. */
    public int bits;

    DeltaStep(FieldLayout field, Operation operation) {
        this.field = field;
        this.operation = operation;
    }
}
