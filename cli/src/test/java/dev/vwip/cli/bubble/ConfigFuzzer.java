package dev.vwip.cli.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.common.Console;
import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A bubble's configuration. What is accepted must be a command line that parses. Nothing is served. */
public final class ConfigFuzzer {
    private ConfigFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Console console = new Console(new ByteArrayInputStream(data), nowhere, nowhere, Console.Terminals.NONE);
        ServeArguments arguments;
        try {
            arguments = ConfigFile.read(Path.of("-"), console).arguments();
        } catch (BadInputException expected) {
            assertThat(expected).hasMessageStartingWith("-:");
            return;
        }
        ServeCommand.parser(console).parseArgs(arguments.words().toArray(String[]::new));
    }
}
