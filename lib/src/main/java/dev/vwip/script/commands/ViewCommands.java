package dev.vwip.script.commands;

import static dev.vwip.io.text.Plural.counted;
import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.participant.Participant;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.Tone;
import dev.vwip.script.render.EventFilter;
import dev.vwip.script.render.EventPrinter;
import dev.vwip.script.render.MapPicture;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.runtime.Futures;
import dev.vwip.script.runtime.Polling;
import dev.vwip.script.syntax.Literals;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The commands that show what a participant perceives. */
final class ViewCommands {
    private static final long NEIGHBOURS_NANOS = 2_000_000_000L;
    private static final Duration CROSSING_TIME = Duration.ofSeconds(1);
    private static final int STILL_COLUMNS = 80;
    private static final int STILL_ROWS = 22;

    private static final Param<String> PART = argument(ValueType.TEXT).optional();
    private static final Param<Boolean> MINE = flag("--mine", "only the participant's own");
    private static final Param<EventFilter.Choice> TOPICS =
            argument(EventFilter.CHOICE).optional().repeated();
    private static final Param<String> ONLY = option(
                    "--object", ValueType.OBJECT, "only events of objects of this name")
            .repeated();
    private static final Param<String> AS = option(
                    "--as", ValueType.PARTICIPANT, "only what this participant perceives")
            .repeated();
    private static final Param<Long> LIMIT = option(
            "--limit", ValueType.COUNT, "lines a second of each kind, past which events are counted; 10 by default");
    private static final Param<Boolean> ONCE = flag("--once", "print it once, as happens without a terminal");

    static final List<Command> ALL = List.of(
            Command.of(
                    signature(
                            "objects",
                            "List the objects in view, nearest first; with TEXT, those whose name has it.",
                            "objects",
                            PART,
                            MINE),
                    ViewCommands::objects),
            FindCommand.COMMAND,
            Command.instant(
                    signature(
                            "watch",
                            "Choose the events that are printed: " + String.join(", ", EventFilter.WORDS) + ".",
                            "watch say move --object bob",
                            TOPICS,
                            ONLY,
                            AS,
                            LIMIT),
                    ViewCommands::watch),
            Command.of(
                    signature(
                            "map",
                            "Draw objects, awareness and bubbles from above, live. + and - zoom, and q ends it.",
                            "map",
                            ONCE),
                    ViewCommands::map));

    private ViewCommands() {}

    /** It gives an object of its own that is crossing a border the time to arrive. */
    private static CompletableFuture<?> objects(Call call) {
        return Polling.until(call.task, () -> unplaced(call.participant()), CROSSING_TIME)
                .thenAccept(unplaced -> {
                    list(call);
                    unplaced.ifPresent(note -> call.print(Tone.PROBLEM, call.label() + note));
                });
    }

    private static Optional<String> unplaced(Participant participant) {
        long count = participant.objects().stream()
                .filter(object -> !ObjectText.isInABubble(participant, object))
                .count();
        return count == 0
                ? Optional.empty()
                : Optional.of("not listed: " + counted(count, "own object") + " that no bubble answers for");
    }

    private static void list(Call call) {
        Participant participant = call.participant();
        Vec3 here = MapPicture.eye(participant);
        Function<Snapshot, String> owner = ObjectText.owners(call.participant());
        String part = call.find(PART).orElse("");
        call.table(
                List.of("NAME", "ID", "OWNER", "AT", "AWAY", "TYPE"),
                MapPicture.nearestFirst(participant).stream()
                        .filter(object ->
                                object.name().contains(part) && (!call.has(MINE) || participant.owns(object.id())))
                        .map(object -> List.of(
                                object.name(),
                                ObjectText.shortId(object.id()),
                                owner.apply(object),
                                Literals.point(object.location()),
                                Literals.decimal(here.distance(object.location()), 1) + " m",
                                ObjectText.type(object))));
    }

    private static void watch(Call call) {
        EventPrinter events = call.session.actors.events;
        if (call.statement.arguments().isEmpty()) {
            call.print(events.watch.describe());
        } else {
            events.watch = events.watch.changed(call.all(TOPICS), call.all(ONLY), call.all(AS), call.find(LIMIT));
        }
    }

    private static CompletableFuture<?> map(Call call) {
        MapPicture picture = new MapPicture(call.participant());
        return call.task.await(picture.askForNeighbours()).thenCompose(asked -> {
            Optional<CompletableFuture<Void>> live = call.session
                    .host
                    .facilities()
                    .filter(facilities -> !call.has(ONCE))
                    .flatMap(facilities -> facilities.screen().showLive(picture));
            if (live.isEmpty()) {
                picture.draw(STILL_COLUMNS, STILL_ROWS, 1).forEach(call::print);
                return Futures.DONE;
            }
            keepAsking(call.session.host, picture, live.get());
            return call.task.await(live.get());
        });
    }

    private static void keepAsking(ScriptHost host, MapPicture picture, CompletableFuture<Void> shown) {
        host.schedule(host.nowNanos() + NEIGHBOURS_NANOS, () -> {
            if (!shown.isDone()) {
                var unused = picture.askForNeighbours();
                keepAsking(host, picture, shown);
            }
        });
    }
}
