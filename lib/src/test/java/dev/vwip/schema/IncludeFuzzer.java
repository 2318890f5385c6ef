package dev.vwip.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;

/**
 * The data is a schema that includes the game's items, and is what the game's hero includes. Any other file that is
 * included is the data again, so there are cycles and endless chains. What validates must compile.
 */
public final class IncludeFuzzer {
    private IncludeFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        var unused = compiled(data);
    }

    static int compiled(byte[] data) throws IOException {
        byte[] items = Files.readAllBytes(TestFiles.testdata("game/items.xml"));
        byte[] hero = Files.readAllBytes(TestFiles.testdata("game/hero.xml"));
        return compiled(new SchemaLoader(file -> data).parse("hero.xml", hero))
                + compiled(new SchemaLoader(file -> file.endsWith("items.xml") ? items : data).parse("fuzz.xml", data));
    }

    private static int compiled(SchemaFile file) {
        if (file.failed()) {
            assertThat(file.diagnostics()).isNotEmpty();
            return 0;
        }
        file.schema().ifPresent(schema -> Table.fromBytes(Table.of(schema).toBytes()));
        return file.schema().isPresent() ? 1 : 0;
    }
}
