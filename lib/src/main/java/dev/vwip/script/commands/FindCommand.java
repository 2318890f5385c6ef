package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Participant;
import dev.vwip.script.attributes.Condition;
import dev.vwip.script.render.MapPicture;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.runtime.Polling;
import dev.vwip.script.syntax.Literals;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The {@code find} command. */
final class FindCommand {
    static final Param<String> TYPE = option(
            "--type", ValueType.text("TYPE"), "only objects whose type has this name, or whose schema has this id");
    static final Param<Double> RANGE = option("--range", ValueType.METRES, "no further than this from the avatar");

    private static final Param<String> VARIABLE = argument(ValueType.VARIABLE);
    private static final Param<String> NAME =
            option("--name", ValueType.TEXT, "only objects of this name, in which a last * stands for any ending");
    private static final Param<Boolean> MINE = flag("--mine", "among the participant's own objects, not others'");
    private static final Param<Boolean> RANDOM = flag("--random", "any of them, not the nearest");

    private static final Param<Duration> WITHIN =
            option("--within", ValueType.TIME, "wait this long for one; not at all by default");

    static final Command COMMAND = Command.of(
            signature(
                    "find",
                    "Keep the id of the nearest matching object in VARIABLE, and set VARIABLE_name and VARIABLE_at; fail if none is in view.",
                    "find friend --type Avatar --range 20 --random",
                    VARIABLE,
                    ExpectCommand.CONDITIONS,
                    TYPE,
                    NAME,
                    RANGE,
                    MINE,
                    RANDOM,
                    WITHIN),
            FindCommand::find);

    private FindCommand() {}

    /** Those that it sets besides its argument, if it is a {@code find}. */
    static Stream<String> variables(Statement statement) {
        return statement.command().equals(COMMAND.signature())
                ? statement.constants(VARIABLE).stream().flatMap(name -> Stream.of(name + "_name", name + "_at"))
                : Stream.empty();
    }

    static boolean isOfType(Snapshot object, String type) {
        return object.object().typeName().equalsIgnoreCase(type)
                || (type.equalsIgnoreCase("Avatar") && ObjectText.isAvatar(object))
                || (object.table() != null && object.table().schema().id().equals(type));
    }

    /** Whether an object meets a command's conditions, within its range. */
    static Predicate<Snapshot> described(Call call) {
        List<Condition> conditions = call.all(ExpectCommand.CONDITIONS);
        double range = call.find(RANGE).orElse(Double.POSITIVE_INFINITY);
        return object -> (range == Double.POSITIVE_INFINITY
                        || MapPicture.eye(call.participant()).distance(object.location()) <= range)
                && conditions.stream()
                        .allMatch(condition -> condition.amiss(object).isEmpty());
    }

    private static CompletableFuture<?> find(Call call) {
        Participant participant = call.participant();
        Predicate<Snapshot> wanted = wanted(call);
        return Polling.until(
                        call.task,
                        () -> choose(
                                call,
                                MapPicture.nearestFirst(participant).stream()
                                        .filter(wanted)
                                        .toList()),
                        call.find(WITHIN).orElse(Duration.ZERO))
                .thenAccept(amiss -> {
                    if (amiss.isPresent()) {
                        throw new BadInputException(amiss.get());
                    }
                });
    }

    private static Predicate<Snapshot> wanted(Call call) {
        Participant participant = call.participant();
        Optional<String> type = call.find(TYPE);
        String name = call.find(NAME).orElse("*");
        boolean mine = call.has(MINE);
        Predicate<Snapshot> ofKind = object -> participant.owns(object.id()) == mine
                && !object.id().equals(participant.avatarId())
                && (name.endsWith("*")
                        ? object.name().startsWith(name.substring(0, name.length() - 1))
                        : object.name().equals(name))
                && type.map(named -> isOfType(object, named)).orElse(true);
        return ofKind.and(described(call));
    }

    /** Sets the variables, or says what is amiss. */
    private static Optional<String> choose(Call call, List<Snapshot> matches) {
        if (matches.isEmpty()) {
            return Optional.of(call.actor().name() + " sees no such object");
        }
        Snapshot found = matches.get(call.has(RANDOM) ? call.session.random.nextInt(matches.size()) : 0);
        String variable = call.get(VARIABLE);
        call.assign(variable, found.id().toString());
        call.assign(variable + "_name", ObjectText.name(found));
        call.assign(variable + "_at", Literals.point(found.location()));
        call.report(() -> "found " + ObjectText.name(found) + " at " + Literals.point(found.location()));
        return Optional.empty();
    }
}
