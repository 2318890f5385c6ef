package dev.vwip.replay.live;

import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.EarlierObjects;
import dev.vwip.capture.history.ObjectDifference;
import dev.vwip.replay.recorded.RecordedCrowd;
import dev.vwip.replay.recorded.RecordedParticipant;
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

    private final RecordedCrowd crowd;
    private final LiveIds ids;

    ViewComparison(RecordedCrowd crowd, LiveIds ids) {
        this.crowd = crowd;
        this.ids = ids;
    }

    /** Of one who joined before the capture, only what it was told since is known, and without an avatar it sees nothing. */
    void add(RecordedParticipant participant, ReplayedView liveView) {
        boolean late = participant.peer.joinedEarlier();
        if (participant.leftBeforeCheckpoint || (late && !crowd.objects.containsKey(participant.avatarId))) {
            return;
        }
        Set<UUID> objects = new TreeSet<>(participant.heardAt.keySet());
        if (!late) {
            liveView.everSeen.forEach(id -> objects.add(ids.recordedObject(id)));
        }
        objects.retainAll(crowd.objects.keySet());
        for (UUID id : objects) {
            if (crowd.checkpoint.isSettled(participant, id)) {
                compared++;
                String prefix =
                        ids.liveName(participant.peer.join().identifier()) + " sees " + ids.objectName(id) + ": ";
                between(participant.peer, participant.view.find(id), liveView.find(ids.liveId(id)))
                        .forEach(line -> differences.add(prefix + line));
            } else {
                inFlight++;
            }
        }
    }

    private List<String> between(CapturedPeer peer, @Nullable Snapshot recorded, @Nullable Snapshot live) {
        if (recorded == null || live == null) {
            return recorded != null
                    ? List.of("recorded in view, live not")
                    : live != null ? List.of("recorded not in view, live in view") : List.of();
        }
        boolean whole = !EarlierObjects.isOutline(recorded.object()) && !crowd.stateless.contains(recorded.id());
        ObjectDifference difference = new ObjectDifference(ids::liveId);
        if (whole) {
            difference.object(recorded, live);
        }
        if (crowd.checkpoint.isPoseSettled(recorded)) {
            difference.pose(
                    recorded.object(), live.object(), peer.join().program().extended());
        }
        if (whole && peer.extended()) {
            difference.extras(recorded.extras(), live.extras(), ids::liveName);
        }
        return difference.changes().stream()
                .map(change -> change.describe("recorded", "live"))
                .toList();
    }
}
