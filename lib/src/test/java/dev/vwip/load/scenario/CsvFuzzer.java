package dev.vwip.load.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The data of a scenario's group. */
public final class CsvFuzzer {
    private CsvFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        try {
            List<Map<String, String>> rows = CsvRows.read("fuzz.csv", new ByteArrayInputStream(data));
            assertThat(rows).allMatch(row -> row.keySet().equals(rows.get(0).keySet()));
        } catch (BadInputException expected) {
            assertThat(expected).hasMessageStartingWith("fuzz.csv:");
        }
    }
}
