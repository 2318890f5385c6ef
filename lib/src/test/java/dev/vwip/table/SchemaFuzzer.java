package dev.vwip.table;

import dev.vwip.diagnostic.Report;
import dev.vwip.schema.Document;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Validator;
import dev.vwip.schema.Verdict;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The data is schema XML. Nothing may be thrown, and what validates must compile. */
public final class SchemaFuzzer {
    private SchemaFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Report report = new Validator().add("fuzz.xml", data).report(true);
        report.write(Report.Format.TEXT, OutputStream.nullOutputStream(), false);
        Document.parse("fuzz.xml", data).schema().ifPresent(SchemaFuzzer::use);
    }

    private static void use(Schema schema) {
        Schema again = Table.fromBytes(Table.of(schema).toBytes()).schema();
        if (!Verdict.of(List.of(schema), again).get(0).changes().isEmpty()) {
            throw new AssertionError("a schema differs from its own table");
        }
    }
}
