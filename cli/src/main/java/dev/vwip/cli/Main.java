package dev.vwip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.cli.blat.BlatGroup;
import dev.vwip.cli.bubble.BubbleGroup;
import dev.vwip.cli.capture.CaptureGroup;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.load.LoadGroup;
import dev.vwip.cli.schema.SchemaGroup;
import dev.vwip.io.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code vwip} command. */
@Command(name = "vwip", mixinStandardHelpOptions = true, scope = ScopeType.INHERIT, version = "vwip 0.1.0")
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        boolean terminal = System.console() != null;
        Console console = new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                new Console.Terminals(terminal, terminal, terminal));
        System.exit(run(console, args));
    }

    /** Runs one command and returns its exit status. */
    public static int run(Console console, String... args) {
        CommandLine root = new CommandLine(new Main(), new CommandLine.IFactory() {
            @Override
            public <K> K create(Class<K> type) throws Exception {
                for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                    if (List.of(constructor.getParameterTypes()).equals(List.of(Console.class))) {
                        constructor.setAccessible(true);
                        return type.cast(constructor.newInstance(console));
                    }
                }
                return CommandLine.defaultFactory().create(type);
            }
        });
        List.of(SchemaGroup.class, CaptureGroup.class, BlatGroup.class, BubbleGroup.class, LoadGroup.class)
                .forEach(root::addSubcommand);
        root.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
        root.setOut(new PrintWriter(new OutputStreamWriter(console.out(), UTF_8), true));
        root.setErr(console.err());
        root.setExecutionExceptionHandler((failure, command, parsed) -> report(console, failure));
        int status = root.execute(args);
        try {
            console.out().flush();
        } catch (IOException e) {
            return report(console, e);
        }
        return status;
    }

    private static int report(Console console, Exception failure) {
        if (failure instanceof BadInputException) {
            console.complain(String.valueOf(failure.getMessage()));
            return Exit.FINDINGS;
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            console.complain(String.valueOf(failure.getMessage()));
            return Exit.ENVIRONMENT;
        }
        failure.printStackTrace(console.err());
        return Exit.BUG;
    }
}
