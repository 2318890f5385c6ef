package dev.vwip.table;

import dev.vwip.schema.Type;
import dev.vwip.table.payload.Quantiser;
import java.util.function.DoubleToLongFunction;
import java.util.function.LongToDoubleFunction;

/**
 * The steps of a range, as generated code gives them to {@link PayloadReader} and {@link PayloadWriter}. It is a record
 * because the JIT compiler then takes its parts for constants.
 *
 * @param toCode gives the nearest step, and refuses a number that is outside the range
 */
public record Scale(long steps, DoubleToLongFunction toCode, LongToDoubleFunction toValue) {
    public static Scale of(double min, double max, long steps) {
        Quantiser quantiser = new Quantiser(new Type.Range(min, max, steps));
        return new Scale(steps, quantiser::code, quantiser::value);
    }
}
