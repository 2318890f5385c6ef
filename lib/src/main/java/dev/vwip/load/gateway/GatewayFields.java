package dev.vwip.load.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.view.PayloadJson;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Objects and payloads, between MXP's records and the JSON of docs/reference/gateway.md. */
public final class GatewayFields {
    private GatewayFields() {}

    static ObjectNode op(String name) {
        return JsonNodeFactory.instance.objectNode().put("op", name);
    }

    static ObjectNode op(String name, UUID objectId) {
        return op(name).put("object_id", objectId.toString());
    }

    public static ObjectNode pose(ObjectNode json, Vec3 at, Quat turn) {
        return json.<ObjectNode>set("at", point(at)).set("orientation", turn(turn));
    }

    private static ArrayNode point(Vec3 point) {
        return JsonNodeFactory.instance
                .arrayNode()
                .add(point.x())
                .add(point.y())
                .add(point.z());
    }

    private static ArrayNode turn(Quat turn) {
        return JsonNodeFactory.instance
                .arrayNode()
                .add(turn.x())
                .add(turn.y())
                .add(turn.z())
                .add(turn.w());
    }

    static ObjectNode injection(ObjectState object, Extras extras, @Nullable Table table) {
        ObjectNode json = pose(op("inject", object.id()), object.location(), object.orientation())
                .put("name", object.name())
                .put("type_name", object.typeName())
                .put("radius", object.radius())
                .put("mass", object.mass())
                .set("velocity", point(object.velocity()));
        if (!object.parentId().equals(Ids.NIL)) {
            json.put("parent_id", object.parentId().toString());
        }
        if (!extras.equals(Extras.NONE)) {
            json.put("content_url", extras.contentUrl()).put("awareness", extras.awareness());
        }
        if (!extras.metadata().isEmpty()) {
            json.set("metadata", Table.parseJson(extras.metadata()));
        }
        return state(
                table == null ? json : json.put("schema", table.fingerprint().toString()), object.payload(), table);
    }

    static ObjectNode modification(Extension.PatchRequest request, @Nullable Table table) {
        Patch patch = request.patch();
        ObjectNode json = op("modify", request.objectId());
        Optional.ofNullable(patch.name()).ifPresent(name -> json.put("name", name));
        Optional.ofNullable(patch.typeName()).ifPresent(name -> json.put("type_name", name));
        Optional.ofNullable(patch.parentId()).ifPresent(id -> json.put("parent_id", id.toString()));
        Optional.ofNullable(patch.ownerId()).ifPresent(id -> json.put("owner_id", id.toString()));
        Optional.ofNullable(patch.location()).ifPresent(at -> json.set("at", point(at)));
        Optional.ofNullable(patch.velocity()).ifPresent(velocity -> json.set("velocity", point(velocity)));
        Optional.ofNullable(patch.orientation()).ifPresent(turn -> json.set("orientation", turn(turn)));
        Optional.ofNullable(patch.radius()).ifPresent(radius -> json.put("radius", radius));
        Optional.ofNullable(patch.mass()).ifPresent(mass -> json.put("mass", mass));
        Optional.ofNullable(patch.awareness()).ifPresent(metres -> json.put("awareness", metres));
        Optional.ofNullable(patch.contentUrl()).ifPresent(url -> json.put("content_url", url));
        Optional.ofNullable(patch.metadata()).ifPresent(changes -> json.set("metadata", Table.parseJson(changes)));
        Optional.ofNullable(patch.payload()).ifPresent(payload -> state(json, payload, table));
        if (patch.delta() != null && table != null) {
            json.set("state", table.changes(patch.delta()));
        }
        return request.delayMs() == 0 ? json : json.put("in_ms", request.delayMs());
    }

    private static ObjectNode state(ObjectNode json, Payload payload, @Nullable Table table) {
        return table == null ? PayloadJson.withPayload(json, payload) : json.set("state", table.decode(payload.data()));
    }

    static Payload content(JsonNode json) {
        JsonNode payload = json.path("payload");
        if (json.has("text")) {
            return Payload.text(json.path("text").asText());
        }
        return payload.isObject()
                ? new Payload(
                        payload.path("dialect").asText(),
                        payload.path("major").asInt(),
                        payload.path("minor").asInt(),
                        Base64.getDecoder().decode(payload.path("base64").asText()))
                : Payload.NONE;
    }

    static UUID id(JsonNode text) {
        return Ids.parse(text.asText()).orElse(Ids.NIL);
    }

    static Vec3 point(JsonNode list, int from) {
        return new Vec3(
                list.path(from).floatValue(),
                list.path(from + 1).floatValue(),
                list.path(from + 2).floatValue());
    }

    static Quat turn(JsonNode list, int from) {
        return new Quat(
                list.path(from).floatValue(),
                list.path(from + 1).floatValue(),
                list.path(from + 2).floatValue(),
                list.path(from + 3).floatValue());
    }

    static ObjectState object(JsonNode json, @Nullable Table table) {
        Optional<Payload> state = Optional.ofNullable(table).flatMap(known -> encoded(known, json.path("state")));
        return new ObjectState(
                id(json.path("id")),
                json.path("index").asInt(),
                state.isPresent() ? id(json.path("schema")) : Ids.NIL,
                id(json.path("parent_id")),
                json.path("name").asText(),
                json.path("type_name").asText(),
                id(json.path("owner_id")),
                point(json.path("location"), 0),
                point(json.path("velocity"), 0),
                Vec3.ZERO,
                turn(json.path("orientation"), 0),
                Quat.IDENTITY,
                Quat.IDENTITY,
                json.path("radius").floatValue(),
                json.path("mass").floatValue(),
                state.orElseGet(() -> content(json)));
    }

    /** Empty for another's object whose schema requires a property that only its owner sees. */
    private static Optional<Payload> encoded(Table table, JsonNode state) {
        try {
            return Optional.of(new Payload(Payload.VWIP, table.major(), table.minor(), table.encode(state)));
        } catch (BadInputException incomplete) {
            return Optional.empty();
        }
    }

    static Extras extras(JsonNode json) {
        JsonNode metadata = json.path("metadata");
        return new Extras(
                json.path("content_url").asText(),
                json.path("awareness").floatValue(),
                json.path("username").asText(),
                metadata.isEmpty() ? "" : metadata.toString(),
                0);
    }
}
