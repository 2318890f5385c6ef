package dev.vwip.load.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.world.replica.SharedTables;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Tells a participant, in MXP, of a gateway's events. */
final class GatewayEvents {
    private final Session session;
    private final GatewaySite site;
    private final SharedTables tables;
    private final Pose pose = new Pose();

    /** The objects in view. */
    private final Map<Integer, UUID> idsByIndex = new HashMap<>();

    private final Map<UUID, Table> tablesById = new HashMap<>();

    /** The gateway's number of each interaction that is open, by the id of the message that told of it. */
    private final Map<Integer, JsonNode> interactions = new HashMap<>();

    GatewayEvents(Session session, GatewaySite site) {
        this.session = session;
        this.site = site;
        tables = new SharedTables(this::send);
    }

    /** One lane keeps the gateway's order. */
    int send(Message message) {
        return session.send(message, Session.GENERAL_LANE);
    }

    @Nullable
    UUID idAt(int index) {
        return idsByIndex.get(index);
    }

    @Nullable
    Table tableOf(UUID objectId) {
        return tablesById.get(objectId);
    }

    Optional<JsonNode> takeInteraction(int messageId) {
        return Optional.ofNullable(interactions.remove(messageId));
    }

    /** An event that it does not know is passed over. */
    void tell(JsonNode event, UUID participantId) {
        JsonNode object = event.path("object");
        switch (event.path("event").asText()) {
            case "move" ->
                event.path("moves")
                        .forEach(move -> session.sendMovement(
                                move.path(0).asInt(),
                                pose.set(GatewayFields.point(move, 1), GatewayFields.turn(move, 4))));
            case "appear", "change", "correct", "handover" ->
                perceived(object, event.path("injected").asBoolean());
            case "disappear", "lost" -> gone(object, event.path("ejected").asBoolean());
            case "say" -> acted(Participant.CHAT, event);
            case "act" -> acted(event.path("name").asText(), event);
            case "interact" -> asked(event, participantId);
            case "ready" -> send(new Mxp.SynchronizationEndEvent());
            case "error" -> send(new Extension.Refusal(-1, event.path("error").asText()));
            default -> {}
        }
    }

    /** Its table goes ahead of it. */
    ObjectState object(JsonNode json) {
        Table table = site.known(GatewayFields.id(json.path("schema"))).orElse(null);
        tables.supply(table);
        return GatewayFields.object(json, table);
    }

    private void perceived(JsonNode json, boolean injected) {
        ObjectState object = object(json);
        idsByIndex.put(object.index(), object.id());
        site.known(object.typeId()).ifPresent(table -> tablesById.put(object.id(), table));
        Extras extras = GatewayFields.extras(json);
        send(
                injected
                        ? new Extension.InjectionEvent(object, extras)
                        : new Extension.EntityPerceptionEvent(object, extras));
    }

    private void gone(JsonNode json, boolean ejected) {
        int index = json.path("index").asInt();
        UUID id = GatewayFields.id(json.path("id"));
        idsByIndex.remove(index);
        tablesById.remove(id);
        send(ejected ? new Extension.EjectionEvent(index, id) : new Mxp.DisappearanceEvent(index));
    }

    private void acted(String name, JsonNode event) {
        send(new Extension.OwnedActionEvent(
                GatewayFields.id(event.path("participant_id")),
                new Mxp.ActionEvent(name, GatewayFields.id(event.path("object_id")), 0, GatewayFields.content(event))));
    }

    private void asked(JsonNode event, UUID participantId) {
        Interaction what = new Interaction(
                event.path("name").asText(),
                GatewayFields.id(event.path("participant_id")),
                GatewayFields.id(event.path("source_id")),
                participantId,
                GatewayFields.id(event.path("object_id")),
                GatewayFields.content(event));
        interactions.put(send(new Mxp.InteractRequest(what)), event.path("interaction"));
    }
}
