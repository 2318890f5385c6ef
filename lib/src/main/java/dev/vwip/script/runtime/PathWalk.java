package dev.vwip.script.runtime;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Participant;
import dev.vwip.script.render.ObjectText;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Sends an object along a path in even steps. Step n is due n periods after the start, however late the others ran. */
public final class PathWalk implements Runnable {
    /** Bounds the work of a step whose path is tiny beside its speed. */
    private static final int MAX_TURNS_PER_STEP = 1000;

    public record Pace(double metresPerSecond, double hertz, Optional<Duration> limit) {}

    private final Task task;
    private final Participant participant;
    private final UUID id;
    private final String name;
    private final boolean owned;
    private final Iterator<Vec3> path;
    private final Pace pace;
    private final long startNanos;
    private final long endNanos;
    private final CompletableFuture<Vec3> done = new CompletableFuture<>();
    private Vec3 from;
    private Vec3 to;
    private Quat facing;
    private double legMetres;
    private double walkedMetres;
    private long step;

    public PathWalk(Task task, Snapshot object, Iterator<Vec3> path, Pace pace) {
        this.task = task;
        this.path = path;
        this.pace = pace;
        participant = task.actor.participant();
        id = object.id();
        name = ObjectText.name(object);
        owned = participant.owns(id);
        from = object.location();
        to = from;
        facing = object.object().orientation();
        startNanos = task.dueNanos;
        endNanos = pace.limit().map(limit -> startNanos + limit.toNanos()).orElse(Long.MAX_VALUE);
    }

    /** Completes with where the walk ended. */
    public CompletableFuture<Vec3> start() {
        scheduleStep();
        return done;
    }

    private void scheduleStep() {
        long dueNanos = Math.min(endNanos, startNanos + Math.round(++step * 1e9 / pace.hertz()));
        walkedMetres += pace.metresPerSecond() * (dueNanos - task.dueNanos) / 1e9;
        task.dueNanos = dueNanos;
        task.host.schedule(dueNanos, this);
    }

    @Override
    public void run() {
        if (task.isStopped()) {
            done.cancel(false);
            return;
        }
        try {
            takeStep();
        } catch (RuntimeException e) {
            done.completeExceptionally(e);
        }
    }

    private void takeStep() {
        if (owned && !participant.owns(id)) {
            throw new BadInputException(participant.identifier() + " no longer has '" + name + "'");
        }
        for (int turns = 0; hasArrived() && path.hasNext() && turns < MAX_TURNS_PER_STEP; turns++) {
            turnTo(path.next());
        }
        Vec3 at = hasArrived() ? to : along((float) (walkedMetres / legMetres));
        task.host.moving(id, at, task.dueNanos);
        participant.move(id, at, facing);
        if (task.dueNanos == endNanos || (hasArrived() && !path.hasNext())) {
            done.complete(at);
        } else {
            scheduleStep();
        }
    }

    private boolean hasArrived() {
        return walkedMetres >= legMetres - 1e-6;
    }

    private void turnTo(Vec3 next) {
        walkedMetres -= legMetres;
        from = to;
        to = next;
        legMetres = from.distance(to);
        if (from.x() != to.x() || from.z() != to.z()) {
            facing = Quat.yaw(Math.atan2(from.x() - to.x(), from.z() - to.z()));
        }
    }

    private Vec3 along(float part) {
        Vec3 leg = to.minus(from);
        return from.plus(new Vec3(leg.x() * part, leg.y() * part, leg.z() * part));
    }
}
