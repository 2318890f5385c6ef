package dev.vwip.store;

import dev.vwip.bubble.Row;
import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Any bytes as the input of {@code bubble data import}. What is taken must be fit to export again. */
public final class ExportFuzzer {
    private ExportFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        reads(data);
    }

    static boolean reads(byte[] data) throws IOException {
        ExportWriter writer;
        List<Row> rows = new ArrayList<>();
        try {
            ExportReader reader = new ExportReader("input", new ByteArrayInputStream(data));
            writer = new ExportWriter(OutputStream.nullOutputStream(), reader.header());
            for (Row row = reader.next(); row != null; row = reader.next()) {
                rows.add(row);
            }
        } catch (BadInputException expected) {
            return false;
        }
        rows.forEach(writer::write);
        return true;
    }
}
