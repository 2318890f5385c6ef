package dev.vwip.cli.blat;

import dev.vwip.cli.common.Console;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Expands the files and directories on a command line. */
final class FileArguments {
    static final List<String> XML_ENDINGS = List.of(".blat.xml", ".xml", ".blat");
    static final String BLOB_ENDING = ".blat.bz2";

    /** @param name its path below the directory that was given, or just its name */
    record Input(Path file, Path name) {}

    private FileArguments() {}

    /** A directory stands for the files below it that have one of the endings and are not hidden, in order of name. */
    static List<Input> expand(List<Path> paths, List<String> endings) throws IOException {
        List<Input> inputs = new ArrayList<>();
        for (Path path : paths) {
            if (Console.isStandard(path) || !Files.isDirectory(path)) {
                inputs.add(new Input(path, path.getFileName()));
            } else if (!inputs.addAll(below(path, endings))) {
                throw new FileSystemException(
                        path.toString(), null, "has no file that ends in " + String.join(" or ", endings));
            }
        }
        return inputs;
    }

    private static List<Input> below(Path directory, List<String> endings) throws IOException {
        Path real = directory.toRealPath();
        try (Stream<Path> files = Files.walk(real)) {
            return files.filter(Files::isRegularFile)
                    .map(real::relativize)
                    .filter(name -> ending(name, endings).isPresent()
                            && !(File.separator + name).contains(File.separator + "."))
                    .sorted()
                    .map(name -> new Input(directory.resolve(name), name))
                    .toList();
        }
    }

    static Optional<String> ending(Path file, List<String> endings) {
        return endings.stream()
                .filter(file.toString().toLowerCase(Locale.ROOT)::endsWith)
                .findFirst();
    }
}
