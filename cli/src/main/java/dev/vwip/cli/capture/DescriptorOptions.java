package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureReader;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code --descriptor-set} and {@code --gpb-type}, for the names of a GPB payload's fields. */
final class DescriptorOptions {
    private static final int MAX_BYTES = 16 << 20;

    @Option(
            names = "--descriptor-set",
            paramLabel = "FILE",
            description = "Show the fields of GPB payloads by name, from what protoc --include_imports"
                    + " --descriptor_set_out writes. Without it they are shown by number.")
    private @Nullable Path file;

    @Option(
            names = "--gpb-type",
            paramLabel = "[NAME=]MESSAGE",
            description = "The message in the payloads of objects with this type name, or of actions and interactions"
                    + " with this name; with no NAME, in all others. The default is the only message that fits. May be"
                    + " repeated.")
    private List<String> types = new ArrayList<>();

    /** Reads and checks the file, and returns what gives a reader its names. */
    UnaryOperator<CaptureReader> naming(CommandLine command) throws IOException {
        if (file == null) {
            if (!types.isEmpty()) {
                throw new ParameterException(command, "--gpb-type needs --descriptor-set");
            }
            return reader -> reader;
        }
        byte[] set = InputFile.head(file, MAX_BYTES + 1);
        if (set.length > MAX_BYTES) {
            throw new BadInputException(file + ": is past the limit of 16 MiB for a descriptor set");
        }
        Map<String, String> byName = new HashMap<>();
        for (String type : types) {
            int equals = type.lastIndexOf('=');
            byName.put(type.substring(0, Math.max(0, equals)), type.substring(equals + 1));
        }
        Path named = file;
        return reader -> {
            try {
                return reader.withDescriptorSet(set, byName);
            } catch (BadInputException e) {
                throw new BadInputException(named + ": " + e.getMessage(), e);
            }
        };
    }
}
