package dev.vwip.load;

import dev.vwip.load.report.Criterion;
import org.jspecify.annotations.Nullable;

/**
 * A condition on a result, such as {@code latency.p99<100ms}, or {@code trader:delivered>=0.99} for one group. With no
 * samples it fails.
 */
public final class Threshold {
    private final Criterion criterion;

    private Threshold(Criterion criterion) {
        this.criterion = criterion;
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, on a wrong form or an unknown metric. */
    public static Threshold parse(String text) {
        return new Threshold(Criterion.parse(text));
    }

    Criterion criterion() {
        return criterion;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Threshold that && criterion.equals(that.criterion);
    }

    @Override
    public int hashCode() {
        return criterion.hashCode();
    }

    @Override
    public String toString() {
        return criterion.toString();
    }
}
