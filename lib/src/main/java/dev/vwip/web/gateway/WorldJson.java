package dev.vwip.web.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.BubbleStatus;
import dev.vwip.participant.view.PayloadJson;
import dev.vwip.table.Table;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Objects, bubbles and participants in the JSON that docs/reference/gateway.md describes. */
public final class WorldJson {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final int EXACT_BITS = 53;

    private WorldJson() {}

    /** The index is what movements will call it by, or 0 if none will come. */
    public static ObjectNode object(Snapshot snapshot, int index) {
        ObjectState object = snapshot.object();
        Table table = snapshot.table();
        ObjectNode json = NODES.objectNode()
                .put("id", object.id().toString())
                .put("index", index)
                .put("name", object.name())
                .put("type_name", object.typeName())
                .put("owner_id", id(object.ownerId()))
                .put("parent_id", id(object.parentId()))
                .put("username", snapshot.extras().username())
                .put("radius", object.radius())
                .put("mass", object.mass())
                .put("awareness", snapshot.extras().awareness())
                .put("content_url", snapshot.extras().contentUrl())
                .put("schema", table == null ? null : table.fingerprint().toString());
        Quat turn = object.orientation();
        json.set("location", point(object.location()));
        json.putArray("orientation").add(turn.x()).add(turn.y()).add(turn.z()).add(turn.w());
        json.set("velocity", point(object.velocity()));
        json.set("state", exact(snapshot.state()));
        json.set("metadata", exact(snapshot.metadata().toJson()));
        return table == null ? PayloadJson.withPayload(json, object.payload()) : json;
    }

    /** {@code awareness} is how far an avatar sees there, unless it asks otherwise. */
    public static ObjectNode bubble(BubbleInfo bubble) {
        return NODES.objectNode()
                .put("id", bubble.id().toString())
                .put("name", bubble.name())
                .put("range", bubble.range())
                .put("awareness", Math.max(0, bubble.perceptionRange() - bubble.range()))
                .put("asset_url", bubble.assetUrl())
                .set("center", point(bubble.center()));
    }

    public static ObjectNode participant(BubbleStatus.Member member) {
        return NODES.objectNode()
                .put("id", member.id().toString())
                .put("name", member.identifier())
                .put("avatar_id", member.avatarId().toString())
                .put("extended", member.extended())
                .put("objects", member.objects());
    }

    /** Null for the nil id. */
    static @Nullable String id(UUID id) {
        return id.equals(Ids.NIL) ? null : id.toString();
    }

    private static ArrayNode point(Vec3 point) {
        return NODES.arrayNode(3).add(point.x()).add(point.y()).add(point.z());
    }

    /** Turns the integers that a double cannot hold into strings, in place, since most JSON parsers would round them. */
    public static JsonNode exact(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(exact(field.getValue())));
        } else if (value instanceof ArrayNode list) {
            for (int i = 0; i < list.size(); i++) {
                list.set(i, exact(list.get(i)));
            }
        } else if ((value.isLong() || value.isBigInteger())
                && value.bigIntegerValue().abs().bitLength() > EXACT_BITS) {
            return NODES.textNode(value.asText());
        }
        return value;
    }
}
