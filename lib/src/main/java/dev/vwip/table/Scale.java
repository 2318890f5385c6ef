package dev.vwip.table;

import dev.vwip.schema.Type;
import dev.vwip.table.payload.Quantiser;

/** The steps of a range, as generated code gives them to {@link PayloadReader} and {@link PayloadWriter}. */
public final class Scale {
    final Quantiser quantiser;
    final long steps;

    public Scale(double min, double max, long steps) {
        quantiser = new Quantiser(new Type.Range(min, max, steps));
        this.steps = steps;
    }
}
