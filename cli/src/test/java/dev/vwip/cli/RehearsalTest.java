package dev.vwip.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.TestFiles;
import org.junit.jupiter.api.Test;

/** The launcher hides a rehearsal's failures, which would show only as slower starts. */
class RehearsalTest {
    @Test
    void everyCommandFindsItsSamples() {
        assertThat(Rehearsal.COMMANDS).allSatisfy(command -> {
            Vwip.Result result = Vwip.run((Object[]) Rehearsal.arguments(command, TestFiles.testdata("")));
            assertThat(result.status()).as(command + ": " + result.err()).isLessThan(2);
        });
    }
}
