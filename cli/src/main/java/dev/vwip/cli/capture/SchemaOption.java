package dev.vwip.cli.capture;

import dev.vwip.cli.common.Console;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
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
            tables.addAll(Files.isDirectory(path) ? below(path, console) : List.of(Table.load(path)));
        }
        return tables;
    }

    /** One file that is no schema does not keep the others from being used. */
    private static List<Table> below(Path directory, Console console) throws IOException {
        List<Table> tables = new ArrayList<>();
        try (Stream<Path> files = Files.walk(directory.resolve("."))) {
            for (Path file : files.filter(SchemaOption::isSchema).sorted().toList()) {
                try {
                    tables.add(Table.load(file.normalize()));
                } catch (BadInputException e) {
                    console.complain("passed over " + e.getMessage());
                }
            }
        }
        if (tables.isEmpty()) {
            throw new BadInputException(directory + ": no schema is in this directory");
        }
        return tables;
    }

    private static boolean isSchema(Path file) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        return !name.startsWith(".") && (name.endsWith(".xml") || name.endsWith(".vwt")) && Files.isRegularFile(file);
    }
}
