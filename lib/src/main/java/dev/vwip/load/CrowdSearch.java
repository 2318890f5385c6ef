package dev.vwip.load;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.report.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chooses the crowds that a search for the largest tries. */
final class CrowdSearch {
    /** One participant has nobody to see it. */
    private static final int SMALLEST = 2;

    private final int first;
    private final int limit;
    private final List<Trial> trials = new ArrayList<>();
    private int passes;
    private int fails = Integer.MAX_VALUE;
    private @Nullable RunResult best;

    CrowdSearch(int first, int limit) {
        this.first = first;
        this.limit = limit;
    }

    int next() {
        int doubled = Math.min(limit, passes == 0 ? first : 2 * passes);
        return Math.max(SMALLEST, fails == Integer.MAX_VALUE ? doubled : (passes + fails) / 2);
    }

    boolean isDone() {
        return passes >= limit || fails <= SMALLEST || fails - passes <= Math.max(1, passes / 20);
    }

    /** Takes the result for {@link #next}. A run that was cut short proves nothing, and is kept only for want of another. */
    void add(RunResult result, Consumer<Trial> tried) {
        boolean whole = !result.conditions().interrupted()
                || !result.conditions().lostThreshold().isEmpty();
        if (best == null || (whole && (result.passed() || passes == 0))) {
            best = result;
        }
        if (whole) {
            Trial trial = new Trial(
                    next(),
                    result.passed(),
                    result.value("delivered"),
                    result.value("latency.p99"),
                    result.value("lag.p99"));
            passes = trial.passed() ? trial.participants() : passes;
            fails = trial.passed() ? fails : trial.participants();
            trials.add(trial);
            tried.accept(trial);
        }
    }

    LoadResult result() {
        return new LoadResult(requireNonNull(best).withTrials(trials));
    }
}
