package dev.vwip.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncludeFuzzerTest {
    @ParameterizedTest
    @ValueSource(strings = {"game/hero.xml", "game/items.xml"})
    void survivesSeededDamage(String sample) throws IOException {
        int compiled = 0;
        for (byte[] mutant : Mutations.of(Files.readAllBytes(TestFiles.testdata(sample)), 200)) {
            compiled += IncludeFuzzer.compiled(mutant);
        }
        assertThat(compiled).isBetween(1, 150);
    }
}
