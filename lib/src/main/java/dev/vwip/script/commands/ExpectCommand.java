package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Printable;
import dev.vwip.participant.Participant;
import dev.vwip.script.Tone;
import dev.vwip.script.attributes.Condition;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.ActorRegistry;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.runtime.Polling;
import dev.vwip.script.runtime.ScriptActor;
import dev.vwip.script.syntax.Literals;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The {@code expect} command: it looks again and again, until something is so or the time is up. */
final class ExpectCommand {
    private static final Duration DEFAULT_LIMIT = Duration.ofSeconds(5);

    private static final Param<String> OBJECT = ObjectCommands.OBJECT.optional();
    static final Param<Condition> CONDITIONS =
            argument(Condition.KIND).optional().repeated();
    private static final Param<Vec3> AT = option("--at", ValueType.POINT, "the object is here");
    private static final Param<Double> TOLERANCE =
            option("--tolerance", ValueType.METRES, "how far off it may be; 0.05 by default");
    private static final Param<Boolean> GONE = flag("--gone", "the object is not in view");
    private static final Param<String> SAY =
            option("--say", ValueType.TEXT, "someone says something that contains this");
    private static final Param<String> ACT = option("--act", ValueType.NAME, "an object does this");
    private static final Param<String> INTERACTION =
            option("--interaction", ValueType.NAME, "someone asks this of one of the participant's objects");
    private static final Param<String> FROM = option("--from", ValueType.OBJECT, "who says, does or asks it");
    private static final Param<String> BUBBLE = option("--bubble", ValueType.BUBBLE, "the avatar is in this bubble");
    private static final Param<Duration> WITHIN = option("--within", ValueType.TIME, "how long to wait; 5s by default");

    static final Command COMMAND = Command.of(
            signature(
                            "expect",
                            "Wait until an object is in view and as described, or something is heard; fail if not in time.",
                            "expect crate open=true health.points>=50 --within 2s",
                            OBJECT,
                            CONDITIONS,
                            AT,
                            TOLERANCE,
                            GONE,
                            SAY,
                            ACT,
                            INTERACTION,
                            FROM,
                            BUBBLE,
                            WITHIN)
                    .checking(ExpectCommand::check),
            ExpectCommand::start);

    private ExpectCommand() {}

    private static void check(Statement statement) {
        statement.requireOneOf(OBJECT, SAY, ACT, INTERACTION, BUBBLE);
        statement.requireFor(OBJECT, AT, GONE);
        statement.requireFor(AT, TOLERANCE);
        if (statement.has(GONE) && (statement.has(AT) || statement.has(CONDITIONS))) {
            throw new BadInputException("--gone takes no other condition");
        }
        if (statement.has(FROM)) {
            statement.requireOneOf(SAY, ACT, INTERACTION);
        }
    }

    private static CompletableFuture<?> start(Call call) {
        Duration limit = call.find(WITHIN).orElse(DEFAULT_LIMIT);
        Supplier<Optional<String>> look = call.has(OBJECT)
                ? whileConnected(call, seeing(call))
                : call.has(BUBBLE) ? whileConnected(call, beingIn(call)) : hearing(call);
        return Polling.until(call.task, look, limit).thenAccept(amiss -> {
            if (amiss.isPresent()) {
                throw new BadInputException("after " + Literals.duration(limit) + ", " + amiss.get());
            }
        });
    }

    /** Without a connection the view is empty, which proves nothing of the world. */
    private static Supplier<Optional<String>> whileConnected(Call call, Supplier<Optional<String>> look) {
        Participant participant = call.participant();
        return () ->
                participant.isConnected() ? look.get() : Optional.of(participant.identifier() + " is not connected");
    }

    private static Supplier<Optional<String>> seeing(Call call) {
        ScriptActor actor = call.actor();
        String typed = call.get(OBJECT);
        Supplier<Optional<Snapshot>> object =
                () -> ActorRegistry.find(actor, typed).flatMap(actor.participant()::find);
        if (call.has(GONE)) {
            return () -> object.get().map(seen -> actor.name() + " still sees '" + typed + "'");
        }
        Function<Snapshot, Optional<String>> differences = differences(call);
        return () -> object.get()
                .filter(seen -> ObjectText.isInABubble(actor.participant(), seen))
                .map(seen -> differences.apply(seen).map(amiss -> actor.name() + " sees '" + typed + "' " + amiss))
                .orElseGet(() -> Optional.of(actor.name() + " sees no object '" + typed + "'"));
    }

    private static Function<Snapshot, Optional<String>> differences(Call call) {
        List<Condition> conditions = call.all(CONDITIONS);
        Optional<Vec3> place = call.find(AT);
        double tolerance = call.find(TOLERANCE).orElse(0.05);
        return object -> {
            Optional<String> amiss = place.filter(at -> at.distance(object.location()) > tolerance)
                    .map(at -> "at " + Literals.point(object.location()) + ", not at " + Literals.point(at))
                    .or(() -> conditions.stream()
                            .flatMap(condition -> condition.amiss(object).stream())
                            .findFirst());
            if (amiss.isEmpty() && call.prints()) {
                conditions.stream()
                        .flatMap(condition -> condition.doubt(object).stream())
                        .forEach(doubt -> call.print(
                                Tone.PROBLEM,
                                Printable.escape(String.valueOf(
                                        call.statement.line().blame(doubt).getMessage()))));
            }
            return amiss;
        };
    }

    private static Supplier<Optional<String>> beingIn(Call call) {
        String typed = call.get(BUBBLE);
        Participant participant = call.participant();
        return () -> Optional.of(participant.bubble())
                .filter(bubble -> !BubbleCommands.isCalled(bubble, typed))
                .map(bubble -> participant.identifier() + " is in '" + bubble.name() + "', not in '" + typed + "'");
    }

    private static Supplier<Optional<String>> hearing(Call call) {
        ScriptActor actor = call.actor();
        Optional<String> from = call.find(FROM);
        String text = call.find(SAY).orElse("");
        String name = call.find(ACT).or(() -> call.find(INTERACTION)).orElse("Chat");
        boolean interaction = call.has(INTERACTION);
        Predicate<ScriptActor.Heard> wanted = heard -> heard.interaction() == interaction
                && heard.name().equalsIgnoreCase(name)
                && heard.text().contains(text)
                && from.map(heard.from()::equals).orElse(true);
        String amiss = actor.name() + " has " + (call.has(SAY) ? "not heard '" + text : "perceived no '" + name) + "'"
                + from.map(source -> " from " + source).orElse("");
        return () -> actor.take(wanted) ? Optional.empty() : Optional.of(amiss);
    }
}
