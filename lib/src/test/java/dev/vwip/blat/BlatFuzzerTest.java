package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class BlatFuzzerTest {
    private static final List<String> NUMBERS = List.of("0", "1", "2", "-1", "3e38", "-3e38", "1e-45", "16777216", "");

    @Test
    void survivesSeededDamage() throws IOException {
        Random random = new Random(1);
        String xml = Samples.frozen();
        byte[] blob = Files.readAllBytes(TestFiles.testdata("frozen/blat-1.blat.bz2"));
        int valid = 0;
        for (int i = 0; i < 500; i++) {
            String renumbered = Pattern.compile("(?<=[ \">])[\\d.]+(?=[ \"<])")
                    .matcher(xml)
                    .replaceAll(number ->
                            random.nextInt(60) == 0 ? NUMBERS.get(random.nextInt(NUMBERS.size())) : number.group());
            valid += Samples.errors(Samples.stream(renumbered)).isEmpty() ? 1 : 0;
            BlatFuzzer.fuzzerTestOneInput(renumbered.getBytes(UTF_8));
            byte[] damaged = i % 4 == 0 ? blob.clone() : xml.getBytes(UTF_8);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
            BlatFuzzer.fuzzerTestOneInput(damaged);
        }
        assertThat(valid).as("mutants that reach export and preview").isGreaterThan(50);
    }
}
