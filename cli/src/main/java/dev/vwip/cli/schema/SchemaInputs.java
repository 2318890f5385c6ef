package dev.vwip.cli.schema;

import dev.vwip.cli.common.Console;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import dev.vwip.schema.Document;
import dev.vwip.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;

/** Reads what the schema commands are given. */
final class SchemaInputs {
    private SchemaInputs() {}

    static Table table(Console console, Path file) throws IOException {
        return Table.parse(file.toString(), schemaBytes(console, file));
    }

    static Document document(Console console, Path file) throws IOException {
        byte[] bytes = schemaBytes(console, file);
        String name = file.toString();
        return Table.isTable(bytes)
                ? Document.of(name, Table.parse(name, bytes).schema())
                : Document.parse(name, bytes);
    }

    static byte[] schemaBytes(Console console, Path file) throws IOException {
        try (InputStream in = console.open(file)) {
            return in.readNBytes(Document.MAX_BYTES + 1);
        }
    }

    /** Far more than the largest payload needs, as hex or as JSON. */
    private static final int MAX_BYTES = 4 << 20;

    static byte[] standardBytes(Console console) throws IOException {
        if (console.terminals().in()) {
            console.complain("reading standard input; end it with Ctrl-D");
        }
        byte[] bytes = console.in().readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new BadInputException("standard input may have 4 MiB at most");
        }
        return bytes;
    }

    static String standardText(Console console) throws IOException {
        StringWriter text = new StringWriter();
        try (Reader in = TypedText.reader(new ByteArrayInputStream(standardBytes(console)))) {
            in.transferTo(text);
        }
        return text.toString();
    }
}
