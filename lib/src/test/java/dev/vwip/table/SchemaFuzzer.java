package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.diagnostic.Report;
import dev.vwip.schema.Compatibility;
import dev.vwip.schema.Document;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Validator;
import dev.vwip.schema.layout.SchemaFormatter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** The data is schema XML. Nothing may be thrown, what validates must compile, and formatting keeps the meaning. */
public final class SchemaFuzzer {
    private SchemaFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Report report = new Validator().add("fuzz.xml", data).report(true);
        report.write(Report.Format.TEXT, OutputStream.nullOutputStream(), false);
        Document.parse("fuzz.xml", data).schema().ifPresent(SchemaFuzzer::use);
        if (new SchemaFormatter().format("fuzz.xml", data) instanceof SchemaFormatter.Rewritten rewritten) {
            compare(data, rewritten.text().getBytes(UTF_8));
        }
    }

    private static void compare(byte[] before, byte[] formatted) {
        if (!(new SchemaFormatter().format("fuzz.xml", formatted) instanceof SchemaFormatter.Unchanged)) {
            throw new AssertionError("a formatted file is not in the canonical layout");
        }
        Optional<Schema> schema = Document.parse("fuzz.xml", before).schema();
        if (schema.isPresent()
                && !schema.equals(Document.parse("fuzz.xml", formatted).schema())) {
            throw new AssertionError("formatting changed the meaning");
        }
    }

    private static void use(Schema schema) {
        Schema again = Table.fromBytes(Table.of(schema).toBytes()).schema();
        if (Compatibility.of(List.of(Document.of("old", schema)), Document.of("new", again))
                .report(true)
                .failed()) {
            throw new AssertionError("a schema differs from its own table");
        }
    }
}
