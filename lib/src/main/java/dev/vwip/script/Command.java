package dev.vwip.script;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A command of the language: all that the parser, the interpreter, help and completion know about it.
 *
 * @param check throws {@link dev.vwip.io.BadInputException} for arguments that do not go together
 */
record Command(
        String name,
        String summary,
        List<Param<?>> params,
        String example,
        Body body,
        boolean needsFacilities,
        Consumer<Statement> check,
        Action action) {
    /** Whether another command, or a block of them, follows the arguments. */
    enum Body {
        NONE,
        OPTIONAL,
        REQUIRED
    }

    /** Starts a command. The future must complete in one of the host's tasks. */
    @FunctionalInterface
    interface Action {
        CompletableFuture<?> start(Call call) throws IOException;
    }

    /** A command that is over when it returns. */
    @FunctionalInterface
    interface Instant {
        void run(Call call) throws IOException;
    }

    static Command of(String name, String summary, String example, Action action, Param<?>... params) {
        return new Command(name, summary, List.of(params), example, Body.NONE, false, statement -> {}, action);
    }

    static Command instant(String name, String summary, String example, Instant instant, Param<?>... params) {
        Action action = call -> {
            instant.run(call);
            return Futures.DONE;
        };
        return of(name, summary, example, action, params);
    }

    Command with(Body body) {
        return new Command(name, summary, params, example, body, needsFacilities, check, action);
    }

    Command and(List<Param<?>> more) {
        List<Param<?>> all = Stream.concat(params.stream(), more.stream()).toList();
        return new Command(name, summary, all, example, body, needsFacilities, check, action);
    }

    Command needingFacilities() {
        return new Command(name, summary, params, example, body, true, check, action);
    }

    Command checking(Consumer<Statement> check) {
        return new Command(name, summary, params, example, body, needsFacilities, check, action);
    }

    List<Param<?>> options() {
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
    String usage() {
        String shown = params.stream()
                .filter(param -> param.required() || !param.isOption())
                .map(Param::usage)
                .collect(Collectors.joining(" "));
        String options = options().stream().allMatch(Param::required) ? "" : "[OPTIONS]";
        return Texts.words(
                name, shown, options, body == Body.NONE ? "" : body == Body.OPTIONAL ? "[COMMAND]" : "COMMAND");
    }

    String unavailable() {
        return "'" + name + "' works in the shell and in a bubble's script, but not here";
    }
}
