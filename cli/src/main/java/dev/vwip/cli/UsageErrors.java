package dev.vwip.cli;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reports a wrong command line in two lines: what is wrong, and where the help is. */
final class UsageErrors {
    private static final int MAX_TYPOS = 2;

    /** How picocli words the failure of a type converter, before the converter's own message. */
    private static final Pattern CONVERTER_NOISE =
            Pattern.compile("cannot convert '.*' to \\S+ \\((?:\\w+\\.)+\\w+: (.*)\\)$", Pattern.DOTALL);

    private UsageErrors() {}

    static int report(Console console, ParameterException error) {
        CommandLine command = error.getCommandLine();
        console.complain(
                error instanceof UnmatchedArgumentException unmatched
                                && !unmatched.getUnmatched().isEmpty()
                        ? unknown(command, unmatched.getUnmatched().get(0))
                        : plain(String.valueOf(error.getMessage())));
        console.err().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return Exit.USAGE;
    }

    private static String plain(String message) {
        return Failures.uncapitalised(
                CONVERTER_NOISE.matcher(message).replaceFirst("$1").replaceFirst("^Error: ", ""));
    }

    private static String unknown(CommandLine command, String word) {
        if (word.startsWith("-") && word.length() > 1) {
            String name = word.split("=", 2)[0];
            return "unknown option '" + name + "'"
                    + hint(nearest(name, command.getCommandSpec().optionsMap().keySet()));
        }
        if (command.getSubcommands().isEmpty()) {
            return "unexpected argument '" + word + "'";
        }
        return "unknown command '" + word + "'"
                + hint(inGroup(command, word)
                        .or(() -> nearest(word, command.getSubcommands().keySet())));
    }

    /** Finds the command of someone who left out its group. */
    private static Optional<String> inGroup(CommandLine command, String word) {
        return HelpLayout.leaves(command).stream()
                .filter(leaf -> leaf.getCommandName().equals(word))
                .map(leaf -> leaf.getCommandSpec().qualifiedName())
                .reduce((first, second) -> first + "' or '" + second);
    }

    private static String hint(Optional<String> meant) {
        return meant.map(name -> "; did you mean '" + name + "'?").orElse("");
    }

    private static Optional<String> nearest(String word, Collection<String> names) {
        return names.stream()
                .filter(name -> word.length() > MAX_TYPOS)
                .filter(name -> name.startsWith(word) || distance(word, name) <= MAX_TYPOS)
                .min(Comparator.comparingInt(name -> distance(word, name)));
    }

    /** Levenshtein's. */
    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
