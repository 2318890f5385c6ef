package dev.vwip.load;

import java.time.Duration;

/**
 * What a bad network does to each datagram, in each direction.
 *
 * @param loss the share that is dropped, from 0 to 1
 * @param jitter the most that is added to the delay, at random; it can reorder datagrams
 */
public record Impairment(double loss, Duration delay, Duration jitter) {
    private static final Duration MAX_DELAY = Duration.ofSeconds(2);

    public static final Impairment NONE = new Impairment(0, Duration.ZERO, Duration.ZERO);

    public Impairment {
        if (!(loss >= 0 && loss <= 1)) {
            throw new IllegalArgumentException("loss must be from 0% to 100%");
        }
        if (delay.isNegative() || jitter.isNegative() || delay.plus(jitter).compareTo(MAX_DELAY) > 0) {
            throw new IllegalArgumentException("delay and jitter must add up to at most 2s; sessions end after 5s");
        }
    }
}
