package dev.vwip.blat;

import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Printable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Both ends of an import in a child process. The child's results go through files, because Assimp and a crashing JVM
 * both print to the standard streams.
 */
final class ImportProcess {
    private static final int BAD_INPUT = 11;
    private static final int ENVIRONMENT = 13;
    private static final String MODEL = "model.xml";
    /** A warning on each line, and then the error, if there is one. */
    private static final String MESSAGES = "messages.txt";

    private ImportProcess() {}

    static Model run(Path file, Consumer<String> warnings) throws IOException {
        Path results = Files.createTempDirectory("vwip-import");
        try {
            Files.createFile(results.resolve(MESSAGES));
            int status = await(command(file, results));
            Deque<String> messages = new ArrayDeque<>(Files.readAllLines(results.resolve(MESSAGES)));
            String error = status == BAD_INPUT || status == ENVIRONMENT ? messages.pollLast() : null;
            messages.forEach(warnings);
            requireSuccess(file, status, error);
            try (InputStream xml = Files.newInputStream(results.resolve(MODEL))) {
                return Blat.read(xml, file + " (as BLAT)");
            }
        } finally {
            PathUtils.deleteDirectory(results);
        }
    }

    private static void requireSuccess(Path file, int status, @Nullable String error) throws IOException {
        if (status == ENVIRONMENT) {
            throw new IOException(error);
        }
        if (status != 0) {
            throw new BadInputException(
                    error != null
                            ? error
                            : file + ": cannot be imported: the importer crashed on it, with status " + status);
        }
    }

    private static ProcessBuilder command(Path file, Path results) {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + (Runtime.getRuntime().maxMemory() >> 20) + "m",
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+SuppressFatalErrorMessage",
                        "-XX:-CreateCoredumpOnCrash",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                        "-cp",
                        classPath(),
                        ImportProcess.class.getName(),
                        file.toString(),
                        results.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    /** The child has no modules of ours, so what is on this process's module path goes on its class path. */
    private static String classPath() {
        Path[] modulePath = Stream.ofNullable(System.getProperty("jdk.module.path"))
                .flatMap(entries -> Stream.of(entries.split(File.pathSeparator, -1)))
                .map(Path::of)
                .toArray(Path[]::new);
        Stream<String> modules = ModuleFinder.of(modulePath).findAll().stream()
                .flatMap(module -> module.location().stream())
                .map(location -> Path.of(location).toString());
        return Stream.concat(modules, Stream.of(System.getProperty("java.class.path", "")))
                .filter(entries -> !entries.isEmpty())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static int await(ProcessBuilder command) throws IOException {
        Process child = command.start();
        try {
            return child.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } finally {
            child.destroyForcibly();
        }
    }

    /** The child. It takes the model's file and a directory for the results. */
    public static void main(String[] args) throws IOException {
        endWithParent();
        List<String> messages = new ArrayList<>();
        int status = convert(Path.of(args[0]), Path.of(args[1], MODEL), messages);
        Files.write(
                Path.of(args[1], MESSAGES),
                messages.stream().map(Printable::escape).toList());
        System.exit(status);
    }

    /** Standard input is a pipe from the parent, which closes however the parent ends. */
    private static void endWithParent() {
        Thread watch = new Thread(() -> {
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                Runtime.getRuntime().halt(ENVIRONMENT);
            }
        });
        watch.setDaemon(true);
        watch.start();
    }

    private static int convert(Path file, Path xml, List<String> messages) {
        try (OutputStream out = Files.newOutputStream(xml)) {
            ModelImporter.read(file, messages::add).writeXml(out);
            return 0;
        } catch (IOException e) {
            messages.add(String.valueOf(e.getMessage()));
            return ENVIRONMENT;
        } catch (OutOfMemoryError e) {
            messages.add(file + ": too large to import in this Java heap");
            return ENVIRONMENT;
        } catch (RuntimeException e) {
            messages.add(
                    e instanceof BadInputException
                            ? String.valueOf(e.getMessage())
                            : file + ": cannot be imported: " + e);
            return BAD_INPUT;
        }
    }
}
