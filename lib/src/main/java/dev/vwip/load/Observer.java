package dev.vwip.load;

import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Keeps one participant's account of the movements that it should have seen: those of every object that the bubble
 * shows it, and of every object within sight that the bubble does not. Each counts once.
 */
final class Observer {
    /** When an object leaves the view, movements younger than this may rightly never come. */
    static final long PATIENCE_NANOS = 1_000_000_000;

    private final Map<UUID, Trail> trails;
    private final Predicate<UUID> own;
    private final Watches watches = new Watches();
    private final List<Trail> unshown = new ArrayList<>();

    Observer(Map<UUID, Trail> trails, Predicate<UUID> own) {
        this.trails = trails;
        this.own = own;
    }

    /** The bubble has told of an object, which may be none of the run's. */
    void appeared(UUID id, Pose pose, long now, Tally tally) {
        if (isWatched(id)) {
            moved(id, pose, now, tally);
        } else {
            watch(id, pose, 0);
        }
    }

    void moved(UUID id, Pose pose, long now, Tally tally) {
        int slot = watches.find(id);
        Trail trail = watches.trail(slot);
        if (trail != null) {
            watches.set(slot, advance(trail, watches.seen(slot), pose, now, tally), true);
        } else if (watch(id, pose, 1)) {
            moved(id, pose, now, tally);
        } else if (!own.test(id)) {
            tally.add(Count.FOREIGN_UPDATES, 1);
        }
    }

    /** Counts the steps up to the one with this pose, and returns the last that has been seen. */
    private static int advance(Trail trail, int seen, Pose pose, long now, Tally tally) {
        int step = trail.next(seen, pose.x, pose.y, pose.z);
        if (step == Trail.NONE) {
            return seen;
        }
        for (int skipped = seen + 1; skipped < step; skipped++) {
            tally.overtaken(now - trail.due(skipped));
        }
        tally.arrived(now - trail.due(step));
        return step;
    }

    /** Starts to watch at the step with this pose, or {@code back} steps before it. False if it is not to be watched. */
    private boolean watch(UUID id, Pose pose, int back) {
        Trail trail = own.test(id) ? null : trails.get(id);
        if (trail != null) {
            int step = trail.latest(pose.x, pose.y, pose.z);
            watches.add(trail, step == Trail.NONE ? trail.newest() : Math.max(0, step - back), true);
        }
        return trail != null;
    }

    private boolean isWatched(UUID id) {
        return watches.trail(watches.find(id)) != null;
    }

    void disappeared(UUID id, long now, Tally tally) {
        int slot = watches.find(id);
        Trail trail = watches.trail(slot);
        if (trail != null) {
            tally.add(Count.EXPECTED, trail.dueBy(watches.seen(slot), now - PATIENCE_NANOS));
            watches.remove(slot);
        }
    }

    /** Starts to expect what is in sight and not shown, and stops where that is no longer so. */
    void audit(Census census, Vec3 eye, long now, Tally tally) {
        unshown.removeIf(trail -> {
            int slot = watches.find(trail.id);
            return !trail.equals(watches.trail(slot)) || watches.isShown(slot);
        });
        unshown.stream()
                .filter(trail -> !census.isInSight(eye, trail))
                .forEach(trail -> disappeared(trail.id, now, tally));
        if (watches.size() + 1 != census.size()) {
            census.near(eye, trail -> {
                if (!isWatched(trail.id) && !own.test(trail.id) && census.isInSight(eye, trail)) {
                    watches.add(trail, trail.newest(), false);
                    unshown.add(trail);
                }
            });
        }
    }

    /** Counts as lost whatever is overdue. */
    void close(long now, Tally tally) {
        watches.ids().forEach(id -> disappeared(id, now, tally));
        unshown.clear();
    }
}
