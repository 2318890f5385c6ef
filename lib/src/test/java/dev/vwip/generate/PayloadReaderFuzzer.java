package dev.vwip.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The data is a payload, which generated Java must read as the table does. */
public final class PayloadReaderFuzzer {
    private static final Map<String, String> TYPES = Map.of("every-type", "EveryType", "format-2", "Format2");
    private static final Map<String, Table> TABLES = new HashMap<>();
    private static final JavaDriver DRIVER = compile();

    private PayloadReaderFuzzer() {}

    private static JavaDriver compile() {
        try {
            Path folder = Files.createDirectories(Path.of("target/generated-for-fuzzing"));
            for (Map.Entry<String, String> type : TYPES.entrySet()) {
                Path file = TestFiles.testdata("frozen/schema/" + type.getKey() + ".xml");
                Table table = Table.load(file);
                TABLES.put(type.getKey() + ":" + type.getValue(), table);
                new GeneratedSources(Map.of(file, table), TargetLanguage.JAVA, "").write(folder);
            }
            return new JavaDriver(Toolchains.java(folder));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void fuzzerTestOneInput(byte[] data) {
        TABLES.forEach((id, table) -> assertThat(DRIVER.answer("decode " + id + " " + ValueDump.hex(data)))
                .isEqualTo(expected(table, data)));
    }

    private static String expected(Table table, byte[] payload) {
        try {
            return ValueDump.inLanguage(ValueDump.of(table, payload), TargetLanguage.JAVA);
        } catch (BadInputException e) {
            return ConformanceCases.REFUSED;
        }
    }
}
