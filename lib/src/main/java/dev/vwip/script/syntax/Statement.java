package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command with its arguments, as it stands in a script.
 *
 * @param body the command or block that follows its arguments
 * @param otherwise what follows its {@code else}
 * @param background whether it ends with {@code &}
 * @param text its first line
 */
public record Statement(
        SourceLine line,
        Signature command,
        List<Argument> arguments,
        List<Statement> body,
        List<Statement> otherwise,
        boolean background,
        String text) {
    /** What was given for a parameter; {@code constant} is its value if it has no variables. */
    public record Argument(
            Param<?> param, Word word, @Nullable Object constant) {
        static Argument of(Param<?> param, Word word) {
            return new Argument(param, word, word.literal().map(param::read).orElse(null));
        }
    }

    public boolean has(Param<?> param) {
        return arguments.stream().anyMatch(argument -> argument.param().equals(param));
    }

    /** The values of a parameter that are known before the script runs. */
    public <T> List<T> constants(Param<T> param) {
        return arguments.stream()
                .filter(argument -> argument.param().equals(param) && argument.constant() != null)
                .map(argument -> param.kind().type().cast(argument.constant()))
                .toList();
    }

    /** Throws unless just one of the parameters was given. */
    public void requireOneOf(Param<?>... params) {
        if (Stream.of(params).filter(this::has).count() != 1) {
            throw new BadInputException(command.name() + " takes exactly one of "
                    + Stream.of(params).map(Param::name).collect(Collectors.joining(", ")));
        }
    }

    /** Throws if any of the others was given without the parameter that gives them a meaning. */
    public void requireFor(Param<?> needed, Param<?>... others) {
        for (Param<?> other : others) {
            if (has(other) && !has(needed)) {
                throw new BadInputException(other.name() + " goes only with " + needed.name());
            }
        }
    }

    public Statement inBackground(boolean background) {
        return new Statement(line, command, arguments, body, otherwise, background, text);
    }

    /** The statements, each followed by those of its body and its {@code else}. */
    public static Stream<Statement> withNested(List<Statement> statements) {
        return statements.stream()
                .flatMap(each -> Stream.concat(
                        Stream.of(each), Stream.concat(withNested(each.body), withNested(each.otherwise))));
    }
}
