package example.program;

import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;

/** Encodes a crate's state with a schema, and decodes it with the table alone. */
public final class Crate {
    private Crate() {}

    public static void main(String[] args) throws IOException {
        Table prop = Table.load(Path.of(args[0]));
        byte[] state = prop.encode(Table.parseJson("{\"name\": \"Crate\", \"mesh\": \"crate.blat.bz2\"}"));
        System.out.println(Table.fromBytes(prop.toBytes()).decode(state));
    }
}
