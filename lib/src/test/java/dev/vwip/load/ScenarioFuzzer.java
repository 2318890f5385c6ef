package dev.vwip.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;

/** Scenario files, and thresholds. */
public final class ScenarioFuzzer {
    private ScenarioFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        // Those name files, and the fuzzer is not to wander about the machine.
        String text = new String(data, UTF_8);
        if (text.contains("script-file") || text.contains("schema") || text.contains("data")) {
            return;
        }
        try {
            var unused = Scenario.read(Path.of("fuzz.yaml"), new ByteArrayInputStream(data));
        } catch (BadInputException expected) {
            assertThat(expected).hasMessageStartingWith("fuzz.yaml:");
        }
    }
}
