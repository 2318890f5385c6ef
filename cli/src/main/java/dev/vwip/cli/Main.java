package dev.vwip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.Overwrites;
import dev.vwip.cli.common.StopSignal;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Help;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs the {@code vwip} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        if (XmlWarmUp.helps(args)) {
            new XmlWarmUp().start();
        }
        int status = run(Console.ofProcess(), args);
        startAfterwards();
        StopSignal.exit(status);
    }

    /**
     * The launcher names the command that makes its class archive. Started from here, that takes no time from the user's
     * command, and inherits none of its pipes.
     */
    private static void startAfterwards() {
        String command = System.getProperty("vwip.afterwards");
        if (command == null) {
            return;
        }
        try {
            new ProcessBuilder(command.split("\n"))
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException ignored) {
            // vwip runs without the archive too.
        }
    }

    /** Runs one command and returns its exit status. */
    public static int run(Console console, String... args) {
        int status;
        try {
            status = execute(console, withHelpAsOption(args));
        } catch (ParameterException e) {
            status = UsageErrors.report(console, e);
        } catch (RuntimeException | Error e) {
            return failAfterOutput(console, e);
        }
        try {
            console.out().flush();
            return status;
        } catch (IOException e) {
            return Math.max(status, Failures.report(console, e));
        }
    }

    /** Many tools have a {@code help} command, so people try one in place of a group or of a command. */
    private static String[] withHelpAsOption(String... args) {
        List<String> words = new ArrayList<>(List.of(args));
        int at = words.indexOf("help");
        if (at != 0 && at != 1) {
            return args;
        }
        words.remove(at);
        words.add("--help");
        return words.toArray(new String[0]);
    }

    private static int execute(Console console, String... args) {
        CommandLine root = CommandTree.forArguments(console, args);
        root.setOut(new PrintWriter(new OutputStreamWriter(console.out(), UTF_8), true));
        root.setErr(console.err());
        root.setColorScheme(Help.defaultColorScheme(console.colour() ? Help.Ansi.ON : Help.Ansi.OFF));
        ParseResult parsed = root.parseArgs(args);
        Integer helped = CommandLine.executeHelpRequest(parsed);
        if (helped != null) {
            return helped;
        }
        CommandLine named =
                parsed.asCommandLineList().get(parsed.asCommandLineList().size() - 1);
        if (CommandTree.isGroup(named)) {
            named.usage(console.err(), Help.Ansi.OFF);
            return Exit.USAGE;
        }
        Overwrites.refuse(named);
        return new CommandLine.RunLast().execute(parsed);
    }

    /** What was printed before the failure comes out before the complaint. */
    private static int failAfterOutput(Console console, Throwable thrown) {
        Throwable failure =
                thrown instanceof ExecutionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        try {
            console.out().flush();
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
        return Failures.report(console, failure);
    }
}
