package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.io.BadInputException;
import dev.vwip.script.attributes.AttributeOptions;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.runtime.PathWalk;
import dev.vwip.script.syntax.Literals;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The commands that send movements. */
final class MoveCommands {
    private static final Param<String> OBJECT = ObjectCommands.OBJECT.optional();
    private static final Param<Vec3> TO = option("--to", ValueType.POINT, "where to");
    private static final Param<Vec3> BY = option("--by", ValueType.POINT, "how far from where it is");
    private static final Param<Vec3> VIA =
            option("--to", ValueType.POINT, "the next point of the path").repeated();
    private static final Param<Boolean> LOOP = flag("--loop", "go round the path again and again");
    private static final Param<Boolean> RANDOM = flag("--random", "walk from one random point to the next");
    private static final Param<Double> AREA = option(
            "--area",
            ValueType.between("METRES", 0.01, 1e9),
            "the side of the square that those lie in; 20 by default");
    private static final Param<Vec3> AROUND =
            option("--around", ValueType.POINT, "the square's centre; where the walk starts by default");
    private static final Param<Double> SPEED =
            option("--speed", ValueType.between("M/S", 0.001, 1e6), "metres a second; 1.4 by default");
    private static final Param<Double> RATE =
            option("--rate", ValueType.between("HZ", 0.01, 1000), "movements a second; 10 by default");
    private static final Param<Duration> FOR = option("--for", ValueType.TIME, "stop after this long");

    static final List<Command> ALL = List.of(
            Command.of(
                    signature(
                                    "move",
                                    "Move an object, or the avatar, at once.",
                                    "move crate --to 4,0,0",
                                    OBJECT,
                                    TO,
                                    BY,
                                    AttributeOptions.FACING)
                            .checking(MoveCommands::checkMove),
                    MoveCommands::move),
            Command.of(
                    signature(
                                    "walk",
                                    "Walk an object, or the avatar, along a path or at random, facing the way it goes.",
                                    "walk --to 10,0,0 --to 10,0,-10 --speed 3",
                                    OBJECT,
                                    VIA,
                                    LOOP,
                                    RANDOM,
                                    AREA,
                                    AROUND,
                                    SPEED,
                                    RATE,
                                    FOR)
                            .checking(MoveCommands::checkWalk),
                    MoveCommands::walk));

    private MoveCommands() {}

    private static void checkMove(Statement statement) {
        if (!statement.has(AttributeOptions.FACING) || statement.has(TO) || statement.has(BY)) {
            statement.requireOneOf(TO, BY);
        }
    }

    private static void checkWalk(Statement statement) {
        statement.requireOneOf(VIA, RANDOM);
        statement.requireFor(VIA, LOOP);
        statement.requireFor(RANDOM, AREA, AROUND);
    }

    private static CompletableFuture<?> move(Call call) {
        Snapshot object = call.inView(call.find(OBJECT).orElse("me"));
        Vec3 to = call.find(TO)
                .orElseGet(() -> object.location().plus(call.find(BY).orElse(Vec3.ZERO)));
        return call.requireControl(object.id()).thenRun(() -> {
            call.session.host.moving(object.id(), to, call.task.dueNanos);
            call.participant()
                    .move(object.id(), to, AttributeOptions.facing(call).orElse(null));
            call.report(() -> "moved " + ObjectText.name(object) + " to " + Literals.point(to));
        });
    }

    private static CompletableFuture<?> walk(Call call) {
        Snapshot object = call.inView(call.find(OBJECT).orElse("me"));
        Iterator<Vec3> path = call.has(RANDOM) ? randomPath(call, object.location()) : fixedPath(call);
        PathWalk.Pace pace =
                new PathWalk.Pace(call.find(SPEED).orElse(1.4), call.find(RATE).orElse(10.0), call.find(FOR));
        return call.requireControl(object.id())
                .thenCompose(allowed -> new PathWalk(call.task, object, path, pace).start())
                .thenCompose(end -> call.requireControl(object.id()).thenApply(arrived -> end))
                .thenAccept(
                        end -> call.report(() -> "walked " + ObjectText.name(object) + " to " + Literals.point(end)));
    }

    private static Iterator<Vec3> fixedPath(Call call) {
        List<Vec3> points = call.all(VIA);
        if (!call.has(LOOP)) {
            return points.iterator();
        }
        if (points.stream().distinct().count() < 2) {
            throw new BadInputException("--loop needs two different points or more");
        }
        return Stream.iterate(0, i -> (i + 1) % points.size()).map(points::get).iterator();
    }

    /** It has a generator of its own, so that its points do not depend on how it interleaves with other jobs. */
    private static Iterator<Vec3> randomPath(Call call, Vec3 start) {
        Vec3 centre = call.find(AROUND).orElse(start);
        float side = call.find(AREA).orElse(20.0).floatValue();
        RandomGenerator random = new SplittableRandom(call.session.random.nextLong());
        return Stream.generate(() -> centre.plus(
                        new Vec3((random.nextFloat() - 0.5f) * side, 0, (random.nextFloat() - 0.5f) * side)))
                .iterator();
    }
}
