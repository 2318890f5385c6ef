package dev.vwip.web.viewer;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.HistoryView;
import dev.vwip.capture.history.SeekIndex;
import dev.vwip.capture.history.Viewpoint;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.web.gateway.WorldJson;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes a <i>frame</i>: what turns the world at one position into that at another. Both come from a seek, so the
 * page's world does not depend on the way by which it came to a moment.
 */
final class WorldFrames {
    /** An object's speed, by which the page chooses its animation, is its mean over this time. */
    private static final long STRIDE_NANOS = 500_000_000;

    private final WorldHistory history;
    private final SeekIndex index;

    /** The page's next frame usually starts from its last. */
    private volatile @Nullable Sought latest;

    private record Sought(Viewpoint viewpoint, long position, Map<UUID, Snapshot> objects) {}

    WorldFrames(WorldHistory history) throws IOException {
        this.history = history;
        this.index = new SeekIndex(history);
    }

    /** Writes the frame's fields. From position 0 it is the whole world. */
    void write(JsonGenerator json, Viewpoint viewpoint, long from, long to, long nanos) throws IOException {
        Map<UUID, Snapshot> before =
                from == 0 ? Map.of() : seek(viewpoint, from).objects();
        Sought sought = seek(viewpoint, to);
        latest = sought;
        Map<UUID, Snapshot> now = sought.objects();
        List<Snapshot> moved = new ArrayList<>();
        json.writeArrayFieldStart("objects");
        for (Snapshot object : now.values()) {
            Snapshot old = before.get(object.id());
            if (old == null || differs(old, object)) {
                json.writeTree(WorldJson.object(object, object.object().index()));
            } else if (!old.object().equals(object.object())) {
                moved.add(object);
            }
        }
        json.writeEndArray();
        json.writePOJOField(
                "gone",
                before.keySet().stream().filter(id -> !now.containsKey(id)).toList());
        writeMoves(json, moved);
        writeSpeeds(json, viewpoint, now, nanos);
        writeParticipants(json, viewpoint, to);
    }

    /** Writes an object as it was on both sides of a message, if it was in view on both. */
    void writeRevision(JsonGenerator json, Viewpoint viewpoint, UUID id, long number) throws IOException {
        HistoryView view = index.seek(viewpoint, number - 1);
        Snapshot before = view.find(id);
        Snapshot after = history.advance(view, number).find(id);
        if (before != null && after != null) {
            json.writeStartObject();
            json.writeNumberField("nanos", history.nanosAt(number));
            json.writePOJOField("before", WorldJson.object(before, 0));
            json.writePOJOField("after", WorldJson.object(after, 0));
            json.writeEndObject();
        }
    }

    private static boolean differs(Snapshot old, Snapshot now) {
        return old.differsBeyondPose(now)
                || old.object().index() != now.object().index()
                || !old.ownerId().equals(now.ownerId());
    }

    private Sought seek(Viewpoint viewpoint, long position) throws IOException {
        Sought known = latest;
        if (known != null && known.position() == position && known.viewpoint().equals(viewpoint)) {
            return known;
        }
        Map<UUID, Snapshot> objects = new LinkedHashMap<>();
        index.seek(viewpoint, position).objects().forEach(object -> objects.put(object.id(), object));
        return new Sought(viewpoint, position, objects);
    }

    private static void writeMoves(JsonGenerator json, List<Snapshot> moved) throws IOException {
        json.writeArrayFieldStart("moves");
        for (Snapshot object : moved) {
            Vec3 at = object.location();
            Quat turn = object.object().orientation();
            json.writeStartArray();
            json.writeString(object.id().toString());
            for (float number : new float[] {at.x(), at.y(), at.z(), turn.x(), turn.y(), turn.z(), turn.w()}) {
                json.writeNumber(number);
            }
            json.writeEndArray();
        }
        json.writeEndArray();
    }

    /** Only an object with a schema can name an animation. */
    private void writeSpeeds(JsonGenerator json, Viewpoint viewpoint, Map<UUID, Snapshot> now, long nanos)
            throws IOException {
        json.writeObjectFieldStart("speeds");
        if (now.values().stream().anyMatch(object -> object.table() != null)) {
            for (Snapshot old : seek(viewpoint, history.positionAt(nanos - STRIDE_NANOS))
                    .objects()
                    .values()) {
                Snapshot object = now.get(old.id());
                if (object != null
                        && object.table() != null
                        && !object.location().equals(old.location())) {
                    json.writeNumberField(old.id().toString(), (float)
                            (object.location().distance(old.location()) * 1e9 / STRIDE_NANOS));
                }
            }
        }
        json.writeEndObject();
    }

    private void writeParticipants(JsonGenerator json, Viewpoint viewpoint, long position) throws IOException {
        CapturedBubble bubble =
                viewpoint instanceof CapturedPeer peer ? history.bubbleOf(peer) : (CapturedBubble) viewpoint;
        json.writeArrayFieldStart("participants");
        for (CapturedPeer peer : bubble.participants()) {
            if (peer.isOpenAt(position)) {
                json.writeStartObject();
                json.writePOJOField("id", peer.participantId());
                json.writeStringField("name", peer.label());
                json.writePOJOField("avatar_id", peer.avatarId());
                json.writeBooleanField("extended", peer.extended());
                json.writeEndObject();
            }
        }
        json.writeEndArray();
    }
}
