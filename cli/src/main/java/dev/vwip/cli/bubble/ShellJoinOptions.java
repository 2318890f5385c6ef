package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import dev.vwip.net.Network;
import dev.vwip.net.ShellHost;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.RefusedException;
import dev.vwip.script.Screen;
import dev.vwip.table.Table;
import dev.vwip.wire.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Who the shell joins as, and how its participants speak. */
final class ShellJoinOptions {
    private static final int MAX_NAME_BYTES = 32;

    @Option(names = "--as", paramLabel = "NAME", description = "The name to join with. Default: guest.")
    private String name = "guest";

    @Option(
            names = "--secret-file",
            paramLabel = "FILE",
            description = "Read the password from this file's first line.")
    private @Nullable Path secretFile;

    @Option(names = "--ask-secret", description = "Ask for the password on the terminal.")
    private boolean askSecret;

    @Option(names = "--plain", description = "Speak bare MXP 0.5, even to a bubble that has the extension.")
    private boolean plain;

    @Option(
            names = "--dotnet-ids",
            description = "Take the URL's bubble id as .NET prints it, as the C# reference does.")
    private boolean dotNetIds;

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description =
                    "A schema for reading others' objects over bare MXP 0.5, where schemas do not travel. May be repeated.")
    private List<Path> schemas = new ArrayList<>();

    void check(CommandLine command) {
        if (name.isEmpty() || name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
            throw new ParameterException(command, "--as needs a name of 1 to " + MAX_NAME_BYTES + " bytes");
        }
        if (askSecret && secretFile != null) {
            throw new ParameterException(command, "give --ask-secret or --secret-file, not both");
        }
    }

    ShellHost join(ShellHost.Settings settings, Screen screen) throws IOException {
        List<Table> tables = new ArrayList<>();
        for (Path schema : schemas) {
            tables.add(Table.load(schema));
        }
        String secret = secret(screen);
        settings.secret(secret).joining(options -> adjust(options, tables));
        try {
            return ShellHost.join(settings, name);
        } catch (RefusedException e) {
            throw e.code() == Failure.UNAUTHORIZED && secret.isEmpty()
                    ? new BadInputException(
                            e.getMessage()
                                    + "; give a name with --as, and a password with --ask-secret, --secret-file or VWIP_SECRET",
                            e)
                    : e;
        }
    }

    private String secret(Screen screen) throws IOException {
        if (askSecret) {
            return Network.await(screen.askSecret(name));
        }
        return secretFile != null
                ? TypedText.firstLine(secretFile)
                : System.getenv().getOrDefault("VWIP_SECRET", "");
    }

    private void adjust(JoinOptions options, List<Table> tables) {
        // An unanswered leave fails the shell, so it gets as long as any other message.
        tables.forEach(options.dotNetIds(dotNetIds).farewell(Duration.ofSeconds(5))::table);
        if (plain) {
            options.plain(true);
        }
    }
}
