package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Type;
import java.math.BigDecimal;

/** Turns the numbers of a range into the counts of steps that are sent, and back. */
public final class Quantiser {
    private final Type.Range range;
    private final double min;
    private final double max;
    private final double stepsPerUnit;
    // A value is (base + count * stride) / divisor. All three are whole, so that three steps of 0.1 make exactly 0.3.
    private final double base;
    private final double stride;
    private final double divisor;

    public Quantiser(Type.Range range) {
        this.range = range;
        min = range.min();
        max = range.max();
        stepsPerUnit = range.steps() / (max - min);
        BigDecimal low = BigDecimal.valueOf(min);
        BigDecimal high = BigDecimal.valueOf(max);
        int decimals = Math.min(20, Math.max(decimals(low), decimals(high)));
        BigDecimal steps = BigDecimal.valueOf(range.steps());
        base = low.multiply(steps).movePointRight(decimals).doubleValue();
        stride = high.subtract(low).movePointRight(decimals).doubleValue();
        divisor = steps.movePointRight(decimals).doubleValue();
    }

    private static int decimals(BigDecimal number) {
        return Math.max(0, number.stripTrailingZeros().scale());
    }

    public long code(double value) {
        if (!(value >= min && value <= max)) {
            return codeOfRoundedBound(value);
        }
        return (long) ((value - min) * stepsPerUnit + 0.5);
    }

    /** A bound such as 0.1 lies just outside the range once it has been a float, or been through {@link #value}. */
    private long codeOfRoundedBound(double value) {
        if (value == (float) min || Math.abs(value - min) <= 4 * Math.ulp(min)) {
            return 0;
        }
        if (value == (float) max || Math.abs(value - max) <= 4 * Math.ulp(max)) {
            return range.steps();
        }
        throw outside(value);
    }

    /** With no tolerance at the bounds, for a value that is already exact. */
    long strictCode(double value) {
        if (!(value >= min && value <= max)) {
            throw outside(value);
        }
        return code(value);
    }

    private BadInputException outside(double value) {
        return new BadInputException(JsonText.plain(value) + " is outside the range " + range.bounds());
    }

    /** A value that no rounding error has put outside the range. */
    double boundedValue(long code) {
        return Math.max(min, Math.min(max, value(code)));
    }

    public double value(long code) {
        return (base + code * stride) / divisor;
    }
}
