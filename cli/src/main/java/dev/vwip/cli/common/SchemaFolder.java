package dev.vwip.cli.common;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The schemas and decoder tables below a directory. */
public final class SchemaFolder {
    private SchemaFolder() {}

    /** By their paths from there, with slashes. One file that is no schema does not keep the others from being used. */
    public static Map<String, Table> read(Path directory, Consumer<String> complaints) throws IOException {
        Path root = directory.resolve(".");
        Map<String, Table> tables = new LinkedHashMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(SchemaFolder::isSchema).sorted().toList()) {
                try {
                    tables.put(
                            root.relativize(file).toString().replace(File.separatorChar, '/'),
                            Table.load(file.normalize()));
                } catch (BadInputException e) {
                    complaints.accept("passed over " + e.getMessage());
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
