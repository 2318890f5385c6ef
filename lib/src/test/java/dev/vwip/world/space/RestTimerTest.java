package dev.vwip.world.space;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestTimerTest {
    private static final long MILLISECOND = 1_000_000;

    @ParameterizedTest
    @CsvSource({"100, 400", "1000, 2000", "1500, 3000", "1501, 400"})
    void aMoverRestsAfterTwoOfItsOwnStepsUnlessThoseAreVeryShortOrVeryLong(long stepMs, long restMs) {
        RestTimer timer = new RestTimer();
        long last = (60_000 + stepMs) * MILLISECOND;

        timer.moved(60_000 * MILLISECOND);
        timer.moved(last);

        assertThat(timer.restsAt() - last).isEqualTo(restMs * MILLISECOND);
    }
}
