package dev.vwip.replay;

import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One look at what a crowd's participants see, beside what they saw at the recording's checkpoint. */
final class ViewComparison {
    final List<String> differences = new ArrayList<>();
    long compared;
    long inFlight;

    private final Scene scene;
    private final Crowd crowd;

    ViewComparison(Scene scene, Crowd crowd) {
        this.scene = scene;
        this.crowd = crowd;
    }

    void add(Actor actor) {
        Set<UUID> objects = new TreeSet<>();
        actor.role.sight.everSeen().forEach(objects::add);
        actor.sight.everSeen().forEach(id -> objects.add(crowd.recordedObject(id)));
        for (UUID id : objects) {
            Snapshot recorded = actor.role.sight.find(id);
            if (scene.checkpoint.isSettled(actor.role, id)) {
                compared++;
                String prefix = actor.name + " sees " + crowd.objectName(id) + ": ";
                between(actor, recorded, actor.sight.find(crowd.liveId(id)))
                        .forEach(line -> differences.add(prefix + line));
            } else {
                inFlight++;
            }
        }
    }

    private List<String> between(Actor actor, @Nullable Snapshot recorded, @Nullable Snapshot live) {
        if (recorded == null || live == null) {
            return recorded != null
                    ? List.of("recorded in view, live not")
                    : live != null ? List.of("recorded not in view, live in view") : List.of();
        }
        StateDifference difference = new StateDifference();
        difference.object(recorded, live, crowd);
        if (scene.checkpoint.isPoseSettled(recorded)) {
            difference.pose(
                    recorded.object(), live.object(), actor.role.join.program().extended());
        }
        if (actor.role.extended()) {
            difference.extras(recorded.extras(), live.extras(), crowd);
        }
        return difference.lines();
    }
}
