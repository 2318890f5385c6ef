package dev.vwip.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class HttpRequestFuzzerTest {
    @Test
    void survivesSeededDamage() throws IOException {
        byte[] sound = Files.readAllBytes(TestFiles.testdata("requests/bubble.http"));

        assertThat(HttpRequestFuzzer.statuses(sound)).containsExactly(200, 200, 401, 404, 403);
        Mutations.of(sound, 500).forEach(HttpRequestFuzzer::fuzzerTestOneInput);
    }
}
