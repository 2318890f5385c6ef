package dev.vwip.load;

import java.time.Duration;

/**
 * How a group's participants come and go, where it is no crowd of a fixed size. They arrive evenly spaced, however slow
 * the bubble is, and each stays for a random time between the two.
 */
public record Visits(double perSecond, Duration shortestStay, Duration longestStay) {
    public Visits {
        if (!(perSecond > 0 && perSecond <= 2000)) {
            throw new IllegalArgumentException("arrivals must be above 0, and at most 2,000 a second");
        }
        if (shortestStay.toMillis() < 1 || longestStay.compareTo(shortestStay) < 0 || longestStay.toDays() > 7) {
            throw new IllegalArgumentException("a stay is from 1ms to 7 days, and a range has the shorter time first");
        }
    }

    /** How many are in the bubble at once, on average, when the first have begun to leave; at least 1. */
    public int crowd() {
        return (int) Math.max(
                1, Math.round(perSecond * shortestStay.plus(longestStay).toMillis() / 2000));
    }

    Visits scaled(double factor) {
        return new Visits(perSecond * factor, shortestStay, longestStay);
    }
}
