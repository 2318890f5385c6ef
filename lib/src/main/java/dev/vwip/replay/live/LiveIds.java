package dev.vwip.replay.live;

import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.io.text.Excerpt;
import dev.vwip.replay.recorded.RecordedCrowd;
import dev.vwip.replay.recorded.RecordedParticipant;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Maps the ids and names of a recording to those that one copy of it has at the live bubble, and back. */
final class LiveIds {
    private static final int MAX_IDENTIFIER_BYTES = 32;

    private final Map<UUID, String> objects;
    private final String suffix;
    private final long salt;
    private final Map<UUID, UUID> assignedIds = new HashMap<>();

    /** From live id to recorded, since a bubble may choose an avatar's id. */
    private final Map<UUID, UUID> avatars = new HashMap<>();

    private LiveIds(Map<UUID, String> objects, String suffix, long salt) {
        this.objects = objects;
        this.suffix = suffix;
        this.salt = salt;
    }

    /** For the only copy. */
    static LiveIds asRecorded(RecordedCrowd bubble) {
        return new LiveIds(bubble.objects, "", 0);
    }

    /** For one of several copies, which must not share names or objects. */
    static LiveIds fresh(RecordedCrowd bubble, int number, RandomGenerator random) {
        // The two highest bits are the id's variant.
        return new LiveIds(bubble.objects, "-" + number, (random.nextLong() >>> 2) | 1);
    }

    /** What stands for a recorded id here. An id that the recorded participants did not bring stays as it is. */
    UUID liveId(UUID recorded) {
        return assignedIds.getOrDefault(recorded, objects.containsKey(recorded) ? salted(recorded) : recorded);
    }

    /** The recorded id of a live object, if it is this copy's; otherwise the nil id. */
    UUID recordedObject(UUID live) {
        UUID recorded = avatars.getOrDefault(live, salted(live));
        return objects.containsKey(recorded) ? recorded : Ids.NIL;
    }

    String liveName(String identifier) {
        return Excerpt.fitted(identifier, suffix, MAX_IDENTIFIER_BYTES);
    }

    String objectName(UUID recorded) {
        String name = objects.getOrDefault(recorded, "");
        return name.isEmpty() ? recorded.toString() : name;
    }

    void welcomed(RecordedParticipant recorded, Mxp.JoinResponse live) {
        CapturedPeer peer = recorded.peer;
        if (peer.joinedEarlier() || (peer.welcome() != null && !peer.wasRefused())) {
            UUID avatarId = peer.joinedEarlier() ? recorded.avatarId : peer.avatarId();
            assignedIds.put(peer.participantId(), live.participantId());
            assignedIds.put(avatarId, live.avatarId());
            avatars.put(live.avatarId(), avatarId);
            assignedIds.remove(Ids.NIL);
        }
    }

    private UUID salted(UUID id) {
        return new UUID(id.getMostSignificantBits(), id.getLeastSignificantBits() ^ salt);
    }
}
