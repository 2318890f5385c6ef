package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The quick, seeded form of the fuzz targets. */
class CaptureMutationTest {
    private static final int MOST_CHANGES = 40;
    private static final List<String> VALUES =
            List.of("null", "-1", "1e400", "\"\"", "\"\\ud800\"", "[]", "{}", "[[]]", "true", "18446744073709551616");

    private final Random random = new Random(4);

    @Test
    void captures() throws IOException {
        for (String name : List.of("frozen/every-message.pcapng", "captures/handover.pcap")) {
            byte[] sample = Files.readAllBytes(TestFiles.testdata(name));
            for (int i = 0; i < 200; i++) {
                byte[] input = Mutations.of(sample, random, MOST_CHANGES);
                assertThatCode(() -> CaptureFuzzer.fuzzerTestOneInput(input)).doesNotThrowAnyException();
            }
        }
    }

    @Test
    void datagrams() throws IOException {
        byte[] sample = DatagramsFuzzer.sample(Files.readAllBytes(TestFiles.testdata("frozen/every-message.pcapng")));
        for (int i = 0; i < 100; i++) {
            byte[] input = Mutations.of(sample, random, MOST_CHANGES);
            assertThatCode(() -> DatagramsFuzzer.fuzzerTestOneInput(input)).doesNotThrowAnyException();
        }
    }

    @Test
    void jsonLines() throws IOException {
        for (String name : List.of("frozen/every-message.jsonl", "frozen/every-message.packets.jsonl")) {
            List<String> lines = Files.readAllLines(TestFiles.testdata(name));
            for (int i = 0; i < 1000; i++) {
                byte[] input = (lines.get(2) + "\n" + withOtherValue(lines.get(i % lines.size()))).getBytes(UTF_8);
                assertThatCode(() -> JsonLinesFuzzer.fuzzerTestOneInput(input)).doesNotThrowAnyException();
            }
        }
    }

    private String withOtherValue(String line) {
        List<MatchResult> values = Pattern.compile("(?<=\":)(\"[^\"]*\"|[-\\d.E]+|\\[[^]\\[]*]|\\{[^{}]*})")
                .matcher(line)
                .results()
                .toList();
        MatchResult value = values.get(random.nextInt(values.size()));
        return line.substring(0, value.start())
                + VALUES.get(random.nextInt(VALUES.size()))
                + line.substring(value.end());
    }
}
