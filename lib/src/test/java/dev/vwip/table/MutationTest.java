package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The quick, seeded form of the fuzzers. */
class MutationTest {
    private interface Target {
        void accept(byte[] data) throws IOException;
    }

    private final Random random = new Random(1);

    private void mutate(byte[] seed, int times, Target target) {
        for (int i = 0; i < times; i++) {
            byte[] data = Mutations.of(seed, random);
            assertThatCode(() -> target.accept(data))
                    .as(() -> HexFormat.of().formatHex(data))
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void schemas() throws IOException {
        for (String name : List.of("schemas/vehicle.xml", "frozen/schema/every-type.xml", "interfaces/animated.xml")) {
            mutate(Files.readAllBytes(TestFiles.testdata(name)), 200, SchemaFuzzer::fuzzerTestOneInput);
        }
    }

    @Test
    void tables() {
        PayloadFuzzer.TABLES.forEach(table -> mutate(table.toBytes(), 50, TableFuzzer::fuzzerTestOneInput));
    }

    @Test
    void payloadsDeltasAndValues() {
        for (int i = 0; i < PayloadFuzzer.TABLES.size(); i++) {
            Table table = PayloadFuzzer.TABLES.get(i);
            byte[] payload = new RandomSchemas(i).payload(table);
            byte[] delta = table.delta(PayloadFuzzer.BASES.get(i), payload);
            for (byte[] seed :
                    List.of(payload, delta, table.decode(payload).toString().getBytes(UTF_8))) {
                mutate(
                        ByteBuffer.allocate(1 + seed.length)
                                .put((byte) i)
                                .put(seed)
                                .array(),
                        25,
                        PayloadFuzzer::fuzzerTestOneInput);
            }
        }
    }
}
