package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Where a script came from, and the files that it names. */
public final class ScriptSource {
    public final String name;
    private final Path folder;
    private final Map<String, Table> tables = new ConcurrentHashMap<>();

    public ScriptSource(String name, Path folder) {
        this.name = name;
        this.folder = folder;
    }

    /** A file to read: beside the script, or else in the working directory. */
    public Path find(String typed) {
        Path path = path(typed);
        Path beside = folder.resolve(path);
        if (Files.exists(beside)) {
            return beside.normalize();
        }
        if (Files.exists(path)) {
            return path;
        }
        throw new BadInputException(
                typed + ": no such file" + (beside.equals(path) ? "" : " in " + folder + " or the working directory"));
    }

    public static Path path(String typed) {
        try {
            return Path.of(typed.startsWith("~/") ? System.getProperty("user.home") + typed.substring(1) : typed);
        } catch (InvalidPathException e) {
            throw new BadInputException("'" + typed + "' is not a path: " + e.getReason(), e);
        }
    }

    /** A schema, which is read only once. */
    public Table table(String typed) {
        return tables.computeIfAbsent(typed, file -> {
            try {
                return Table.load(find(file));
            } catch (IOException e) {
                throw new BadInputException(SourceLine.describe(e), e);
            }
        });
    }
}
