package dev.vwip.capture.inspect;

import static dev.vwip.io.text.Plural.counted;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.EarlierObjects;
import dev.vwip.capture.history.Viewpoint;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.io.text.Excerpt;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** One view of a history at one time, as text and as JSON. */
public final class WorldState {
    private static final int LONGEST_VALUE = 80;

    private final WorldHistory history;
    private final Viewpoint viewpoint;
    private final CapturedBubble bubble;
    private final long nanos;
    private final long position;
    private final List<Snapshot> objects;
    private final Map<UUID, String> owners = new HashMap<>();

    public WorldState(WorldHistory history, Viewpoint viewpoint, long nanos) throws IOException {
        this.history = history;
        this.viewpoint = viewpoint;
        this.bubble = viewpoint instanceof CapturedPeer peer ? history.bubbleOf(peer) : (CapturedBubble) viewpoint;
        this.nanos = nanos;
        this.position = history.positionAt(nanos);
        this.objects = history.view(viewpoint, position).objects().stream()
                .sorted(Comparator.comparingLong(
                        object -> Integer.toUnsignedLong(object.object().index() - 1)))
                .toList();
        objects.stream()
                .filter(object -> !object.extras().username().isEmpty())
                .forEach(avatar -> owners.put(avatar.ownerId(), avatar.extras().username()));
        history.connections().forEach(peer -> owners.put(peer.participantId(), peer.label()));
        owners.put(bubble.id(), bubble.label());
        owners.remove(Ids.NIL);
    }

    /** What a reader must know so as not to take the result for more than it is. */
    public List<String> caveats() throws IOException {
        List<String> caveats = new ArrayList<>();
        if (nanos > history.durationNanos()) {
            caveats.add("its last message is at " + seconds(history.durationNanos()) + ", so this is how it ends");
        }
        if (viewpoint instanceof CapturedPeer peer && !peer.isOpenAt(position)) {
            caveats.add(
                    position < peer.first()
                            ? peer.label() + " only joins at " + seconds(history.nanosAt(peer.first()))
                            : peer.label() + " is gone from " + seconds(history.nanosAt(peer.end()))
                                    + " on, so this is what it was last told");
        }
        if (bubble.participants().stream().filter(viewpoint::hears).anyMatch(CapturedPeer::joinedEarlier)) {
            caveats.add("it begins after a join, so what was told before is missing");
        }
        objects.stream()
                .filter(object ->
                        object.table() == null && object.object().payload().hasSchema())
                .map(object -> object.object().typeId())
                .distinct()
                .limit(10)
                .forEach(
                        type -> caveats.add("state of type " + type + " stays undecoded; --schema supplies its table"));
        return caveats;
    }

    /** The lines may hold control characters. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add((viewpoint instanceof CapturedPeer ? "as told to " + viewpoint.label() + " by " : "")
                + bubble.label() + " at " + seconds(nanos) + ", after message " + position + ": "
                + counted(objects.size(), "object"));
        int width =
                objects.stream().mapToInt(object -> name(object).length()).max().orElse(0);
        for (Snapshot object : objects) {
            Vec3 at = object.location();
            StringBuilder line = new StringBuilder(String.format(
                    Locale.ROOT,
                    "  %-" + width + "s  at=%s,%s,%s",
                    name(object),
                    brief(at.x()),
                    brief(at.y()),
                    brief(at.z())));
            if (!object.ownerId().equals(Ids.NIL)) {
                line.append(" owner=")
                        .append(owners.getOrDefault(
                                object.ownerId(), object.ownerId().toString()));
            }
            lines.add(line.append(content(object)).toString());
        }
        return lines;
    }

    public ObjectNode json() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("time_s", nanos / 1e9)
                .put("time", history.startTime().plusNanos(nanos).toString())
                .put("message", position)
                .put("bubble", bubble.label())
                .put("peer", viewpoint instanceof CapturedPeer ? viewpoint.label() : null);
        ArrayNode list = json.putArray("objects");
        objects.forEach(object -> object(object, list.addObject()));
        return json;
    }

    private void object(Snapshot object, ObjectNode json) {
        ObjectState state = object.object();
        boolean known = !EarlierObjects.isMadeUp(object.id());
        json.put("id", known ? object.id().toString() : null)
                .put("index", Integer.toUnsignedLong(state.index()))
                .put("name", object.name())
                .put("type_name", state.typeName())
                .put("owner_id", known ? object.ownerId().toString() : null)
                .put("owner", owners.get(object.ownerId()))
                .put("outline", EarlierObjects.isOutline(state));
        Vec3 at = state.location();
        Quat turn = state.orientation();
        json.putArray("location").add(at.x()).add(at.y()).add(at.z());
        json.putArray("orientation").add(turn.x()).add(turn.y()).add(turn.z()).add(turn.w());
        json.set("state", object.state());
        json.set("metadata", object.metadata().toJson());
        if (isOpaque(object)) {
            ObjectNode payload = json.putObject("payload")
                    .put("dialect", state.payload().dialect())
                    .put("data", state.payload().data());
            state.payload().asText().ifPresent(text -> payload.put("text", text));
        }
    }

    private static String content(Snapshot object) {
        if (EarlierObjects.isOutline(object.object())) {
            return " (its state was told before the capture began)";
        }
        StringBuilder text = new StringBuilder();
        pairs(text, "", object.state());
        pairs(text, "metadata.", object.metadata().toJson());
        Payload payload = object.object().payload();
        if (isOpaque(object)) {
            text.append(payload.asText()
                    .filter(words -> words.length() <= LONGEST_VALUE)
                    .map(words -> " text=" + JsonNodeFactory.instance.textNode(words))
                    .orElse(" payload=" + payload.dialect() + "(" + counted(payload.data().length, "byte") + ")"));
        }
        return text.toString();
    }

    private static boolean isOpaque(Snapshot object) {
        return object.table() == null && object.object().payload().data().length > 0;
    }

    private static void pairs(StringBuilder text, String prefix, JsonNode values) {
        for (Map.Entry<String, JsonNode> pair : values.properties()) {
            text.append(' ').append(prefix).append(pair.getKey()).append('=');
            text.append(Excerpt.ifLongerThan(LONGEST_VALUE, pair.getValue().toString()));
        }
    }

    static String name(Snapshot object) {
        return object.name().isEmpty() ? object.id().toString() : object.name();
    }

    static String seconds(long nanos) {
        return String.format(Locale.ROOT, "%.3f s", nanos / 1e9);
    }

    private static String brief(float value) {
        return Float.isFinite(value)
                ? new BigDecimal(Float.toString(value)).stripTrailingZeros().toPlainString()
                : Float.toString(value);
    }
}
