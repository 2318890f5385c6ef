package dev.vwip.cli.capture;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.SchemaFolder;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** {@code --schema}, for the tables that a capture does not carry. */
final class SchemaOption {
    @Option(
            names = "--schema",
            paramLabel = "PATH",
            description = "A schema (.xml), a decoder table (.vwt) or a directory of them, for state whose table is"
                    + " not in the input. May be repeated.")
    private List<Path> paths = new ArrayList<>();

    List<Table> tables(Console console) throws IOException {
        List<Table> tables = new ArrayList<>();
        for (Path path : paths) {
            tables.addAll(
                    Files.isDirectory(path)
                            ? SchemaFolder.read(path, console::complain).values()
                            : List.of(Table.load(path)));
        }
        return tables;
    }
}
