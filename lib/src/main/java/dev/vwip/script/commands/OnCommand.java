package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.io.BadInputException;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.runtime.EventHandler;
import dev.vwip.script.runtime.Stimulus;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Signature;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code on} command. */
final class OnCommand {
    static final ValueType<Stimulus.Kind> EVENT = new ValueType<>("EVENT", Stimulus.Kind.class, OnCommand::kind);

    private static final String WORDS =
            Stream.of(Stimulus.Kind.values()).map(Stimulus.Kind::word).collect(Collectors.joining(", "));
    private static final Param<Stimulus.Kind> KIND = argument(EVENT);
    private static final Param<String> OBJECT =
            option("--object", ValueType.OBJECT, "only from or about an object of this name or id");
    private static final Param<String> ACTION =
            option("--action", ValueType.NAME, "only actions or interactions of this name");
    private static final Param<String> TEXT = option("--containing", ValueType.TEXT, "only if the text contains this");
    private static final Param<Long> TIMES = option("--times", ValueType.COUNT, "stop after this many events");

    static final Command COMMAND = Command.instant(
            signature(
                            "on",
                            "From now on, run a command or a block at each event of a kind: " + WORDS + ".",
                            "on say --containing hello say \"welcome, $from\"",
                            KIND,
                            OBJECT,
                            FindCommand.TYPE,
                            ACTION,
                            TEXT,
                            TIMES)
                    .with(Signature.Body.REQUIRED)
                    .checking(OnCommand::check),
            OnCommand::start);

    private OnCommand() {}

    private static Stimulus.Kind kind(String word) {
        return Stream.of(Stimulus.Kind.values())
                .filter(kind -> kind.word().equals(word))
                .findFirst()
                .orElseThrow(() -> new BadInputException("'" + word + "' is not one of " + WORDS));
    }

    private static void check(Statement statement) {
        Stimulus.Kind kind = statement.constants(KIND).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException("the kind of event takes no variables"));
        if (statement.has(ACTION) && !kind.variables.contains("action")) {
            throw new BadInputException("--action goes only with act and interact");
        }
        if (statement.has(TEXT) && !kind.variables.contains("text")) {
            throw new BadInputException("--containing goes only with say, act and interact");
        }
    }

    /** Those that it sets, if it is an {@code on}. */
    static Stream<String> variables(Statement statement) {
        return statement.constants(KIND).stream().flatMap(kind -> kind.variables.stream());
    }

    private static void start(Call call) {
        long number = new EventHandler(call, filter(call), call.find(TIMES).orElse(Long.MAX_VALUE)).start();
        call.report(() -> "started job " + number);
    }

    /** One's own doings are left out unless they are asked for by name, or a handler would answer itself for ever. */
    private static Predicate<Stimulus> filter(Call call) {
        Stimulus.Kind kind = call.get(KIND);
        Optional<String> object = call.find(OBJECT)
                .map(typed -> typed.equals("me") ? call.participant().avatarId().toString() : typed);
        Optional<String> type = call.find(FindCommand.TYPE);
        Optional<String> action = call.find(ACTION);
        String text = call.find(TEXT).orElse("");
        return event -> event.kind() == kind
                && object.map(named -> named.equals(event.name())
                                || named.equalsIgnoreCase(event.id().toString()))
                        .orElse(!event.isOwn())
                && type.map(named -> event.object() != null && FindCommand.isOfType(event.object(), named))
                        .orElse(true)
                && action.map(event.action()::equalsIgnoreCase).orElse(true)
                && event.text().contains(text);
    }
}
