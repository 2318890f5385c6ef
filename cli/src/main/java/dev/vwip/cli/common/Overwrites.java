package dev.vwip.cli.common;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Refuses a command line whose output would replace its input or its other output. Lists of files are not looked at, so a
 * merge may add to an earlier sum.
 */
public final class Overwrites {
    private static final List<String> OUTPUTS = List.of("--output", "--report", "--record");

    private Overwrites() {}

    public static void refuse(CommandLine command) {
        List<ArgSpec> given = command.getParseResult().matchedArgs();
        for (ArgSpec output : given) {
            for (ArgSpec other : given) {
                if (isOutput(output) && !other.equals(output) && collide(output, other)) {
                    throw new ParameterException(
                            command,
                            name(output) + " and " + name(other) + " may not both be '" + output.getValue() + "'");
                }
            }
        }
    }

    private static boolean isOutput(ArgSpec argument) {
        return argument instanceof OptionSpec option && OUTPUTS.contains(option.longestName());
    }

    private static boolean collide(ArgSpec output, ArgSpec other) {
        if (!(output.getValue() instanceof Path written) || !(other.getValue() instanceof Path path)) {
            return false;
        }
        if (Console.isStandard(written) || Console.isStandard(path)) {
            return isOutput(other) && written.equals(path);
        }
        return Files.exists(written) ? isSameRegularFile(written, path) : isOutput(other) && isSameName(written, path);
    }

    private static boolean isSameName(Path a, Path b) {
        return a.toAbsolutePath().normalize().equals(b.toAbsolutePath().normalize());
    }

    private static boolean isSameRegularFile(Path a, Path b) {
        try {
            return Files.isRegularFile(a) && Files.exists(b) && Files.isSameFile(a, b);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String name(ArgSpec argument) {
        return argument instanceof OptionSpec option ? option.shortestName() : argument.paramLabel();
    }
}
