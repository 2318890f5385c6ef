package dev.vwip.load;

import java.time.Duration;

/**
 * A ramp: the crowd grows or shrinks steadily from where the last stage left it, or from nobody.
 *
 * @param target the share of each group that is in the bubble at the end, from 0 to 1
 */
public record Stage(Duration duration, double target) {
    public Stage {
        if (duration.isNegative() || !(target >= 0 && target <= 1)) {
            throw new IllegalArgumentException("a stage takes no less than 0s, and its target is from 0% to 100%");
        }
    }
}
