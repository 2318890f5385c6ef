package dev.vwip.script.syntax;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a command is written: all that the parser, help and completion know about it.
 *
 * @param check throws {@link dev.vwip.io.BadInputException} for arguments that do not go together
 */
public record Signature(
        String name,
        String summary,
        List<Param<?>> params,
        String example,
        Body body,
        boolean needsFacilities,
        Consumer<Statement> check) {
    /** Whether another command, or a block of them, follows the arguments. */
    public enum Body {
        NONE,
        OPTIONAL,
        REQUIRED,

        /** Required, and its block may end in {@code else}. */
        BRANCH,

        /** A command to try, and then a block that may end in {@code else}. The body starts with that command. */
        TRIAL
    }

    public static Signature signature(String name, String summary, String example, Param<?>... params) {
        return new Signature(name, summary, List.of(params), example, Body.NONE, false, statement -> {});
    }

    public Signature with(Body body) {
        return new Signature(name, summary, params, example, body, needsFacilities, check);
    }

    public Signature and(List<Param<?>> more) {
        List<Param<?>> all = Stream.concat(params.stream(), more.stream()).toList();
        return new Signature(name, summary, all, example, body, needsFacilities, check);
    }

    public Signature needingFacilities() {
        return new Signature(name, summary, params, example, body, true, check);
    }

    public Signature checking(Consumer<Statement> check) {
        return new Signature(name, summary, params, example, body, needsFacilities, check);
    }

    public List<Param<?>> options() {
        return params.stream().filter(Param::isOption).toList();
    }

    List<Param<?>> arguments() {
        return params.stream().filter(param -> !param.isOption()).toList();
    }

    Optional<Param<?>> option(String name) {
        return params.stream()
                .filter(param -> param.isOption() && param.name().equals(name))
                .findFirst();
    }

    /** The name, what must be given, and a mark for the other options. */
    public String usage() {
        String shown = params.stream()
                .filter(param -> param.required() || !param.isOption())
                .map(Param::usage)
                .collect(Collectors.joining(" "));
        String options = options().stream().allMatch(Param::required) ? "" : "[OPTIONS]";
        String follows = switch (body) {
            case NONE -> "";
            case OPTIONAL -> "[COMMAND]";
            case REQUIRED, BRANCH -> "COMMAND";
            case TRIAL -> "COMMAND {";
        };
        return Literals.words(name, shown, options, follows);
    }

    public String unavailable() {
        return "'" + name + "' works in the shell and in a bubble's script, but not here";
    }
}
