package dev.vwip.replay.live;

import dev.vwip.capture.history.ObjectDifference;
import dev.vwip.replay.recorded.ObservedObjects;
import dev.vwip.replay.recorded.RecordedParticipant;
import dev.vwip.replay.recorded.ReplayCheckpoint;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One look at what one copy's participants see, beside what they saw at the recording's checkpoint. */
final class ViewComparison {
    final List<String> differences = new ArrayList<>();
    long compared;
    long inFlight;

    private final ReplayCheckpoint checkpoint;
    private final LiveIds ids;

    ViewComparison(ReplayCheckpoint checkpoint, LiveIds ids) {
        this.checkpoint = checkpoint;
        this.ids = ids;
    }

    void add(RecordedParticipant participant, ObservedObjects liveView) {
        Set<UUID> objects = new TreeSet<>();
        participant.view.everSeen().forEach(objects::add);
        liveView.everSeen().forEach(id -> objects.add(ids.recordedObject(id)));
        for (UUID id : objects) {
            Snapshot recorded = participant.view.find(id);
            if (checkpoint.isSettled(participant, id)) {
                compared++;
                String prefix = ids.liveName(participant.join.identifier()) + " sees " + ids.objectName(id) + ": ";
                between(participant, recorded, liveView.find(ids.liveId(id)))
                        .forEach(line -> differences.add(prefix + line));
            } else {
                inFlight++;
            }
        }
    }

    private List<String> between(
            RecordedParticipant participant, @Nullable Snapshot recorded, @Nullable Snapshot live) {
        if (recorded == null || live == null) {
            return recorded != null
                    ? List.of("recorded in view, live not")
                    : live != null ? List.of("recorded not in view, live in view") : List.of();
        }
        ObjectDifference difference = new ObjectDifference(ids::liveId);
        difference.object(recorded, live);
        if (checkpoint.isPoseSettled(recorded)) {
            difference.pose(
                    recorded.object(), live.object(), participant.join.program().extended());
        }
        if (participant.extended()) {
            difference.extras(recorded.extras(), live.extras(), ids::liveName);
        }
        return difference.changes().stream()
                .map(change -> change.describe("recorded", "live"))
                .toList();
    }
}
