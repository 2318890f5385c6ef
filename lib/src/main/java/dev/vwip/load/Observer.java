package dev.vwip.load;

import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one participant's account of the movements that it should have seen: those of every object that the bubble
 * shows it, and of every object within sight that the bubble does not. Each counts once.
 */
final class Observer {
    /** When an object leaves the view, movements younger than this may rightly never come. */
    static final long PATIENCE_NANOS = 1_000_000_000;

    private static final class Watch {
        final Trail trail;
        int seen;
        boolean shown;

        Watch(Trail trail, int seen) {
            this.trail = trail;
            this.seen = seen;
        }
    }

    private final Map<UUID, Trail> trails;
    private final Predicate<UUID> own;
    private final Map<UUID, Watch> watches = new HashMap<>();
    private final List<Watch> unshown = new ArrayList<>();

    Observer(Map<UUID, Trail> trails, Predicate<UUID> own) {
        this.trails = trails;
        this.own = own;
    }

    /** The bubble has told of an object, which may be none of the run's. */
    void appeared(UUID id, Pose pose, long now, Tally tally) {
        if (watches.containsKey(id)) {
            moved(id, pose, now, tally);
        } else {
            watch(id, pose, 0);
        }
    }

    void moved(UUID id, Pose pose, long now, Tally tally) {
        Watch watch = watches.get(id);
        watch = watch == null ? watch(id, pose, 1) : watch;
        if (watch != null) {
            watch.shown = true;
            int step = watch.trail.next(watch.seen, pose.x, pose.y, pose.z);
            if (step != Trail.NONE) {
                while (++watch.seen < step) {
                    tally.overtaken(now - watch.trail.due(watch.seen));
                }
                tally.arrived(now - watch.trail.due(step));
            }
        } else if (!own.test(id)) {
            tally.add(Count.FOREIGN_UPDATES, 1);
        }
    }

    /** Starts to watch at the step with this pose, or {@code back} steps before it. */
    private @Nullable Watch watch(UUID id, Pose pose, int back) {
        Trail trail = trails.get(id);
        if (trail == null || own.test(id)) {
            return null;
        }
        int step = trail.latest(pose.x, pose.y, pose.z);
        Watch watch = new Watch(trail, step == Trail.NONE ? trail.newest() : Math.max(0, step - back));
        watch.shown = true;
        watches.put(trail.id, watch);
        return watch;
    }

    void disappeared(UUID id, long now, Tally tally) {
        Watch watch = watches.remove(id);
        if (watch != null) {
            tally.add(Count.EXPECTED, watch.trail.dueBy(watch.seen, now - PATIENCE_NANOS));
        }
    }

    /** Starts to expect what is in sight and not shown, and stops where that is no longer so. */
    void audit(Census census, Vec3 eye, long now, Tally tally) {
        unshown.removeIf(watch -> watch.shown || !watch.equals(watches.get(watch.trail.id)));
        unshown.stream()
                .filter(watch -> !census.isInSight(eye, watch.trail))
                .forEach(watch -> disappeared(watch.trail.id, now, tally));
        if (watches.size() + 1 != census.size()) {
            census.near(eye, trail -> {
                if (!watches.containsKey(trail.id) && !own.test(trail.id) && census.isInSight(eye, trail)) {
                    Watch watch = new Watch(trail, trail.newest());
                    watches.put(trail.id, watch);
                    unshown.add(watch);
                }
            });
        }
    }

    /** Counts as lost whatever is overdue. */
    void close(long now, Tally tally) {
        List.copyOf(watches.keySet()).forEach(id -> disappeared(id, now, tally));
        unshown.clear();
    }
}
