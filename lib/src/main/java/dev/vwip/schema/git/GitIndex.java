package dev.vwip.schema.git;

import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.schema.git.GitObjects.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a repository tracks today, with its submodules that are checked out. Paths are absolute. */
final class GitIndex {
    /** The commit that is recorded for each. */
    final Map<Path, String> submodules = new TreeMap<>();

    final Set<Path> links = new TreeSet<>();
    final Set<Path> xmlFiles = new TreeSet<>();
    /** Those of the files that a sparse checkout leaves out. */
    final Set<Path> leftOut = new HashSet<>();

    GitIndex(Path top) throws IOException {
        read(top);
    }

    static boolean isCheckout(Path directory) {
        return Files.exists(directory.resolve(".git"));
    }

    /** Whether a file is absent only because of how the working tree was checked out. */
    boolean isNotCheckedOut(Path file) {
        return leftOut.contains(file)
                || submodules.keySet().stream().anyMatch(path -> file.startsWith(path) && !isCheckout(path));
    }

    private void read(Path top) throws IOException {
        for (String line :
                new GitCommand(top).output("ls-files", "-z", "-t", "--stage").split("\0", -1)) {
            // The columns are status, mode, id, stage and path.
            String[] columns = line.split("[ \t]", 5);
            try {
                if (columns.length == 5) {
                    add(top, columns[4], Kind.ofMode(columns[1]), columns[2], columns[0].equals("S"));
                }
            } catch (InvalidPathException e) {
                // It may be far from the paths given. Where it matters, the revision's listing reports it.
            }
        }
    }

    private void add(Path top, String name, Kind kind, String id, boolean skipped) throws IOException {
        if (kind == Kind.SUBMODULE && submodules.put(top.resolve(name), id) == null && isCheckout(top.resolve(name))) {
            read(top.resolve(name));
        } else if (kind == Kind.LINK) {
            links.add(top.resolve(name));
        }
        if (SchemaLoader.isXml(name.substring(name.lastIndexOf('/') + 1))) {
            (skipped && !Files.exists(top.resolve(name)) ? leftOut : xmlFiles).add(top.resolve(name));
        }
    }
}
