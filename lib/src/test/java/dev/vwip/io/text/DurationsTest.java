package dev.vwip.io.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "0, PT0S",
        "250us, PT0.00025S",
        "250ms, PT0.25S",
        ".5s, PT0.5S",
        "2.s, PT2S",
        "1234.567891234s, PT1234.567891234S",
        "0.33333333333333333333s, PT0.333333333S",
        "1m30s, PT90S",
        "1m5ms, PT60.005S",
        "'1 h 30 m ', PT90M",
        "8760h, P365D"
    })
    void readsEveryForm(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "200", "1m30", "s", ".s", "-1s", "1,5s", "1e3s", "1M", "1min", "1d", "1.2.3s"})
    void refusesWhatItMightMisread(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse(text))
                .withMessage("'" + text + "' is not a time such as 250ms, 10s or 1m30s");
    }

    @Test
    void theLimitHoldsForTheSum() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse("8760h1s"))
                .withMessage("a time may be a year at most");
        assertThat(Durations.parse("8760h1s", 2)).isEqualTo(Duration.ofDays(365).plusSeconds(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse("9".repeat(400) + "h", 200))
                .withMessage("a time may be 200 years at most");
    }
}
