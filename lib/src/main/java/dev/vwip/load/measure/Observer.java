package dev.vwip.load.measure;

import static java.util.Objects.requireNonNull;

import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Keeps one participant's account of the movements that it should have seen: those of every object that the bubble
 * shows it, and of every object within sight that the bubble does not. Each counts once. Objects go by a {@link
 * WatchTable#key}.
 */
public final class Observer {
    /** When an object leaves the view, movements younger than this may rightly never come. */
    public static final long PATIENCE_NANOS = 1_000_000_000;

    private final Map<UUID, Trail> trails;
    private final RecentSteps recent;
    private final Predicate<UUID> own;
    private final WatchTable watches = new WatchTable();

    /** What is in sight and not shown, each with its last step that need not have been seen. */
    private final Map<Trail, Integer> unshown = new HashMap<>(2);

    private boolean joined;

    Observer(Map<UUID, Trail> trails, RecentSteps recent, Predicate<UUID> own) {
        this.recent = recent;
        this.trails = trails;
        this.own = own;
    }

    /** The bubble has told of an object. False if it is none that the run's other participants move. */
    public boolean appeared(long key, UUID id, Pose pose, long now, LoadTally tally) {
        return moved(key, pose, now, tally) || (watch(key, id, pose, 0) && moved(key, pose, now, tally));
    }

    /** False if the object is not watched, which makes it one for {@link #strangerMoved}. */
    public boolean moved(long key, Pose pose, long now, LoadTally tally) {
        int slot = watches.find(key);
        if (watches.isEmpty(slot)) {
            return false;
        }
        int seen = watches.seen(slot);
        int column = watches.column(slot);
        long due = column == RecentSteps.NO_COLUMN ? RecentSteps.NOT_FOUND : recent.due(column, seen + 1, pose);
        if (due == RecentSteps.NOT_FOUND) {
            watches.setSeen(slot, advance(requireNonNull(watches.trail(slot)), seen, pose, now, tally));
        } else {
            watches.setSeen(slot, seen + 1);
            arrived(due, now, tally);
        }
        return true;
    }

    /** An object in view has moved for the first time, or is not the run's. */
    public void strangerMoved(long key, UUID id, Pose pose, long now, LoadTally tally) {
        if (!(watch(key, id, pose, 1) && moved(key, pose, now, tally)) && !own.test(id)) {
            tally.add(Count.FOREIGN_UPDATES, 1);
        }
    }

    /** Counts the steps up to the one with this pose, and returns the last that has been seen. */
    private int advance(Trail trail, int seen, Pose pose, long now, LoadTally tally) {
        int step = trail.next(seen, pose.x, pose.y, pose.z);
        if (step == Trail.NONE) {
            return seen;
        }
        for (int skipped = seen + 1; skipped < step && joined; skipped++) {
            if (trail.due(skipped) >= tally.measuredFrom) {
                tally.overtaken(now - trail.due(skipped));
            }
        }
        arrived(trail.due(step), now, tally);
        return step;
    }

    private static void arrived(long due, long now, LoadTally tally) {
        if (due >= tally.measuredFrom) {
            tally.arrived(now - due);
        }
    }

    /** Starts to watch at the step with this pose, or {@code back} steps before it. False if it is not to be watched. */
    private boolean watch(long key, UUID id, Pose pose, int back) {
        Trail trail = own.test(id) ? null : trails.get(id);
        if (trail == null) {
            return false;
        }
        Integer seen = unshown.remove(trail);
        if (seen == null) {
            int step = trail.latest(pose.x, pose.y, pose.z);
            seen = step == Trail.NONE ? trail.newest() : Math.max(0, step - back);
        }
        watches.add(key, trail, seen);
        return true;
    }

    public void disappeared(long key, long now, LoadTally tally) {
        int slot = watches.find(key);
        Trail trail = watches.trail(slot);
        if (trail != null) {
            countOverdue(trail, watches.seen(slot), now, tally);
            watches.remove(slot);
        }
    }

    /** Starts to expect what is in sight and not shown, and stops where that is no longer so. */
    void audit(PositionGrid positions, Vec3 eye, long now, LoadTally tally) {
        unshown.entrySet().removeIf(watch -> {
            boolean over = !positions.isInSight(eye, watch.getKey());
            if (over) {
                countOverdue(watch.getKey(), watch.getValue(), now, tally);
            }
            return over;
        });
        if (watches.size() + unshown.size() + 1 != positions.size()) {
            Predicate<Trail> shown = watches.asSet();
            positions.near(eye, trail -> {
                if (!shown.test(trail) && !own.test(trail.id) && positions.isInSight(eye, trail)) {
                    unshown.putIfAbsent(trail, trail.newest());
                }
            });
        }
    }

    /** The participant has joined. What moved before that, while its view was on its way, is not owed to it. */
    public void joined() {
        joined = true;
        watches.skipToNewest();
    }

    /** The connection has ended, and with it the view. */
    public void allDisappeared(long now, LoadTally tally) {
        watches.drain((trail, seen) -> countOverdue(trail, seen, now, tally));
    }

    /** Counts as lost whatever is overdue. */
    public void close(long now, LoadTally tally) {
        allDisappeared(now, tally);
        unshown.forEach((trail, seen) -> countOverdue(trail, seen, now, tally));
        unshown.clear();
    }

    private static void countOverdue(Trail trail, int seen, long now, LoadTally tally) {
        tally.add(
                Count.EXPECTED,
                Math.max(0, trail.dueBy(seen, now - PATIENCE_NANOS) - trail.dueBy(seen, tally.measuredFrom - 1)));
    }
}
