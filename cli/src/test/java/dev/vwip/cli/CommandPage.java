package dev.vwip.cli;

import dev.vwip.cli.common.Console;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** What the man pages and completions need to know of a command. */
record CommandPage(CommandSpec spec) {
    /** Every command and group, parents first. */
    static List<CommandPage> all() {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Console console = new Console(InputStream.nullInputStream(), nowhere, nowhere, Console.Terminals.NONE);
        return new CommandPage(CommandTree.whole(console).getCommandSpec())
                .andBelow()
                .toList();
    }

    Stream<CommandPage> andBelow() {
        return Stream.concat(Stream.of(this), children().stream().flatMap(CommandPage::andBelow));
    }

    List<CommandPage> children() {
        return spec.subcommands().values().stream()
                .map(child -> new CommandPage(child.getCommandSpec()))
                .toList();
    }

    String name(String separator) {
        return spec.qualifiedName(separator);
    }

    String summary() {
        return String.join(" ", lines(spec.usageMessage().header()));
    }

    List<OptionSpec> options() {
        return spec.options().stream().filter(option -> !option.hidden()).toList();
    }

    List<PositionalParamSpec> parameters() {
        return spec.positionalParameters().stream()
                .filter(parameter -> !parameter.hidden())
                .toList();
    }

    /** Resolves picocli's format specifiers and drops its colour markup. */
    static List<String> lines(String... text) {
        return Stream.of(text)
                .map(line ->
                        line.replaceAll("%(%|n)", "\0$1").replace("\0%", "%").replace("\0n", "\n"))
                .flatMap(line ->
                        Stream.of(line.replaceAll("@\\|\\S+ (.*?)\\|@", "$1").split("\n", -1)))
                .toList();
    }

    static String description(ArgSpec argument) {
        return String.join(" ", lines(argument.description()));
    }

    static boolean takesValue(OptionSpec option) {
        return option.arity().max() > 0;
    }

    static boolean namesFile(ArgSpec argument) {
        return List.of(argument.auxiliaryTypes()).contains(Path.class)
                || argument.paramLabel().matches(".*(FILE|PATH|DIR|SCHEMA).*");
    }

    /** The words that the argument accepts, if there is a list of them. */
    static List<String> choices(ArgSpec argument) {
        if (argument.completionCandidates() == null) {
            return argument.paramLabel().matches("[a-z]+(\\|[a-z]+)+")
                    ? List.of(argument.paramLabel().split("\\|"))
                    : List.of();
        }
        boolean constants =
                argument.auxiliaryTypes()[0].isEnum() && !argument.paramLabel().equals("TYPE");
        return StreamSupport.stream(argument.completionCandidates().spliterator(), false)
                .map(word -> constants ? word.toLowerCase(Locale.ROOT) : word)
                .toList();
    }
}
