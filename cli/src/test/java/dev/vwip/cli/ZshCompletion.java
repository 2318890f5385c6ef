package dev.vwip.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Writes the completion for zsh: a function for each command. */
final class ZshCompletion {
    private static final String NEXT = " \\\n        ";

    private ZshCompletion() {}

    static String of(List<CommandPage> pages) {
        return "#compdef vwip\n# Generated from the commands' definitions; docs/development.md says how.\n\n"
                + pages.stream().map(ZshCompletion::function).collect(joining("\n"))
                + "\n_vwip \"$@\"\n";
    }

    private static String function(CommandPage page) {
        String options = page.options().stream()
                .flatMap(ZshCompletion::option)
                .map(spec -> NEXT + quote(spec))
                .collect(joining());
        return "_" + page.name("_") + "() {\n"
                + (page.children().isEmpty() ? leaf(page, options) : group(page, options)) + "}\n";
    }

    private static String leaf(CommandPage page, String options) {
        return "    _arguments -S" + options
                + page.parameters().stream()
                        .map(parameter -> NEXT + quote(parameter(parameter)))
                        .collect(joining()) + "\n";
    }

    private static String group(CommandPage page, String options) {
        String commands = page.children().stream()
                .map(child -> "        " + quote(child.spec().name() + ":" + child.summary()) + "\n")
                .collect(joining());
        return "    local curcontext=$curcontext state line\n    local -a subcommands=(\n" + commands + "    )\n"
                + "    _arguments -C" + options + NEXT + "':command:->command' '*::argument:->argument' && return\n"
                + "    case $state in\n"
                + "    command) _describe command subcommands ;;\n"
                + "    argument) (($+functions[_%1$s_$line[1]])) && _%1$s_$line[1] ;;\n".replace("%1$s", page.name("_"))
                + "    esac\n";
    }

    private static Stream<String> option(OptionSpec option) {
        String firstSentence = CommandPage.description(option).replaceFirst("\\.( .*|$)", "");
        String help = "[" + firstSentence.replaceAll("[\\[\\]\\\\:]", "\\\\$0") + "]";
        boolean value = CommandPage.takesValue(option);
        return Stream.of(option.names())
                .map(name -> (option.isMultiValue() ? "*" : "")
                        + name
                        + (value && name.startsWith("--") ? "=" : "")
                        + help
                        + (value ? value(option) : ""));
    }

    private static String parameter(PositionalParamSpec parameter) {
        return (parameter.isMultiValue() ? "*" : "") + value(parameter);
    }

    private static String value(ArgSpec argument) {
        List<String> choices = CommandPage.choices(argument);
        String action = CommandPage.namesFile(argument)
                ? "_files"
                : choices.isEmpty() ? " " : "(" + String.join(" ", choices) + ")";
        return ":" + argument.paramLabel().replace(":", "\\:") + ":" + action;
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
