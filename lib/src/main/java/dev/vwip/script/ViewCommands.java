package dev.vwip.script;

import static dev.vwip.script.Param.argument;
import static dev.vwip.script.Param.flag;
import static dev.vwip.script.Param.option;

import dev.vwip.participant.Participant;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The commands that show what a participant perceives. */
final class ViewCommands {
    private static final long NEIGHBOURS_NANOS = 2_000_000_000L;
    private static final int STILL_COLUMNS = 80;
    private static final int STILL_ROWS = 22;

    private static final Param<String> PART = argument(Kind.TEXT).optional();
    private static final Param<Boolean> MINE = flag("--mine", "only the participant's own");
    private static final Param<Watch.Choice> TOPICS =
            argument(Watch.CHOICE).optional().repeated();
    private static final Param<String> ONLY = option("--object", Kind.OBJECT, "only events of objects of this name")
            .repeated();
    private static final Param<String> AS = option("--as", Kind.PARTICIPANT, "only what this participant perceives")
            .repeated();
    private static final Param<Long> LIMIT =
            option("--limit", Kind.COUNT, "lines a second of each kind, past which events are counted; 10 by default");
    private static final Param<Boolean> ONCE = flag("--once", "print it once, as happens without a terminal");

    static final List<Command> ALL = List.of(
            Command.instant(
                    "objects",
                    "List the objects in view, nearest first; with TEXT, those whose name has it.",
                    "objects",
                    ViewCommands::objects,
                    PART,
                    MINE),
            Command.instant(
                    "watch",
                    "Choose the events that are printed: " + String.join(", ", Watch.WORDS) + ".",
                    "watch say move --object bob",
                    ViewCommands::watch,
                    TOPICS,
                    ONLY,
                    AS,
                    LIMIT),
            Command.of(
                    "map",
                    "Draw objects, awareness and bubbles from above, live. + and - zoom, and q ends it.",
                    "map",
                    ViewCommands::map,
                    ONCE));

    private ViewCommands() {}

    private static void objects(Call call) {
        Participant participant = call.participant();
        Vec3 here = Plan.eye(participant);
        Function<Snapshot, String> owner = Description.owners(call.actor());
        String part = call.find(PART).orElse("");
        call.table(
                List.of("NAME", "ID", "OWNER", "AT", "AWAY", "TYPE"),
                Plan.nearestFirst(participant).stream()
                        .filter(object ->
                                object.name().contains(part) && (!call.has(MINE) || participant.owns(object.id())))
                        .map(object -> List.of(
                                object.name(),
                                Texts.shortId(object.id()),
                                owner.apply(object),
                                Texts.point(object.location()),
                                Texts.decimal(here.distance(object.location()), 1) + " m",
                                Description.type(object))));
    }

    private static void watch(Call call) {
        Narrator narrator = call.session.cast.narrator;
        if (call.statement.arguments().isEmpty()) {
            call.print(narrator.watch.describe());
        } else {
            narrator.watch = narrator.watch.changed(call.all(TOPICS), call.all(ONLY), call.all(AS), call.find(LIMIT));
        }
    }

    private static CompletableFuture<?> map(Call call) {
        Plan plan = new Plan(call.participant());
        return call.task.await(plan.askForNeighbours()).thenCompose(asked -> {
            Optional<CompletableFuture<Void>> live = call.session
                    .host
                    .facilities()
                    .filter(facilities -> !call.has(ONCE))
                    .flatMap(facilities -> facilities.screen().showLive(plan));
            if (live.isEmpty()) {
                plan.draw(STILL_COLUMNS, STILL_ROWS, 1).forEach(call::print);
                return Futures.DONE;
            }
            keepAsking(call.session.host, plan, live.get());
            return call.task.await(live.get());
        });
    }

    private static void keepAsking(ScriptHost host, Plan plan, CompletableFuture<Void> shown) {
        host.schedule(host.nowNanos() + NEIGHBOURS_NANOS, () -> {
            if (!shown.isDone()) {
                var unused = plan.askForNeighbours();
                keepAsking(host, plan, shown);
            }
        });
    }
}
