package dev.vwip.cli;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.OptionNumbers;
import dev.vwip.diagnostic.spelling.NearMiss;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports a wrong command line in two lines: what is wrong, and where the help is. */
final class UsageErrors {
    /** How picocli words the failure of a type converter, before the converter's own message. */
    private static final Pattern CONVERTER_NOISE =
            Pattern.compile("cannot convert '.*' to \\S+ \\((?:\\w+\\.)+\\w+: (.*)\\)$", Pattern.DOTALL);

    private UsageErrors() {}

    static int report(Console console, ParameterException error) {
        CommandLine command = error.getCommandLine();
        console.complain(complaint(error));
        console.err().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return Exit.USAGE;
    }

    private static String complaint(ParameterException error) {
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            return unknown(error.getCommandLine(), unmatched.getUnmatched().get(0));
        }
        if (error.getArgSpec() instanceof OptionSpec option && option.auxiliaryTypes()[0].isEnum()) {
            return notAChoice(option, error.getValue());
        }
        return plain(String.valueOf(error.getMessage()));
    }

    private static String notAChoice(OptionSpec option, String word) {
        List<String> choices = Arrays.stream(option.auxiliaryTypes()[0].getEnumConstants())
                .map(choice -> choice.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        return "invalid value for option '" + option.longestName() + "': '" + word + "' is not one of "
                + String.join(", ", choices) + NearMiss.hint(word, choices);
    }

    private static String plain(String message) {
        return Failures.uncapitalised(OptionNumbers.withoutJavaTypes(CONVERTER_NOISE
                .matcher(message)
                .replaceFirst("$1")
                .replaceFirst("^Error: ", "")
                .replaceFirst("positional parameter at index \\S+ \\(([^)]+)\\)", "$1")));
    }

    private static String unknown(CommandLine command, String word) {
        if (word.startsWith("-") && word.length() > 1) {
            String name = word.split("=", 2)[0];
            return "unknown option '" + name + "'"
                    + NearMiss.hint(name, command.getCommandSpec().optionsMap().keySet());
        }
        if (command.getSubcommands().isEmpty()) {
            return "unexpected argument '" + word + "'";
        }
        return "unknown command '" + word + "'" + hint(command, word);
    }

    /** Finds the commands that someone who left out the group may have meant. */
    private static String hint(CommandLine command, String word) {
        List<String> inGroups = HelpLayout.leaves(command).stream()
                .filter(leaf -> leaf.getCommandName().equals(word))
                .map(leaf -> leaf.getCommandSpec().qualifiedName())
                .toList();
        return inGroups.isEmpty()
                ? NearMiss.hint(word, command.getSubcommands().keySet())
                : "; did you mean '" + String.join("' or '", inGroups) + "'?";
    }
}
