package dev.vwip.cli.blat;

import dev.vwip.blat.Blat;
import dev.vwip.blat.Model;
import dev.vwip.cli.common.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The BLAT file that a command reads into memory, and where its textures are. */
final class ModelFile {
    @Parameters(paramLabel = "FILE", description = "BLAT XML or a blob, or - for standard input.")
    private Path file;

    @Option(
            names = "--textures",
            paramLabel = "DIR",
            description = "Where relative texture URIs are looked for. Default: the directory of FILE.")
    private @Nullable Path textures;

    Model read(Console console) throws IOException {
        return read(console, file);
    }

    static Model read(Console console, Path file) throws IOException {
        try (InputStream in = console.open(file)) {
            return Blat.read(in, file.toString());
        }
    }

    Path textures() {
        return textures != null ? textures : Objects.requireNonNullElse(file.getParent(), Path.of("."));
    }

    Consumer<String> warnings(Console console) {
        return warning -> console.complain(file + ": warning: " + warning);
    }
}
