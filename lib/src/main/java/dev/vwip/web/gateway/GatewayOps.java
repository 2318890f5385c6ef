package dev.vwip.web.gateway;

import static dev.vwip.web.gateway.GatewayRequest.NAME_BYTES;
import static dev.vwip.web.gateway.GatewayRequest.shortText;
import static java.util.Map.entry;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.participant.view.PayloadJson;
import dev.vwip.table.Table;
import dev.vwip.table.json.BubbleWritten;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** The ops of a user who has joined. Each reads its fields, calls the participant, and gives the fields of the reply. */
final class GatewayOps {
    static final Map<String, BiFunction<GatewayOps, GatewayRequest, CompletableFuture<ObjectNode>>> ALL = Map.ofEntries(
            entry("inject", GatewayOps::inject),
            entry("modify", GatewayOps::modify),
            entry("move", GatewayOps::move),
            entry("eject", GatewayOps::eject),
            entry("examine", GatewayOps::examine),
            entry("say", GatewayOps::say),
            entry("act", GatewayOps::act),
            entry("interact", GatewayOps::interact),
            entry("answer", GatewayOps::answer),
            entry("schema", GatewayOps::schema),
            entry("bubbles", GatewayOps::bubbles),
            entry("participants", GatewayOps::participants));

    private final Participant participant;
    private final MoveBatch moves;
    private final Answers answers;
    private final CorrectionCount corrections;
    private final Function<JsonNode, Table> schemas;
    private final Supplier<CompletableFuture<JsonNode>> roster;

    GatewayOps(
            Participant participant,
            MoveBatch moves,
            Answers answers,
            CorrectionCount corrections,
            Function<JsonNode, Table> schemas,
            Supplier<CompletableFuture<JsonNode>> roster) {
        this.participant = participant;
        this.moves = moves;
        this.answers = answers;
        this.corrections = corrections;
        this.schemas = schemas;
        this.roster = roster;
    }

    static ObjectNode reply() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** The fields that {@code join}, {@code inject} and {@code modify} share, less the name. */
    static Attributes attributes(GatewayRequest request) {
        Attributes attributes = new Attributes();
        request.find("at", GatewayRequest::point).ifPresent(attributes::at);
        request.orientation().ifPresent(attributes::facing);
        request.find("velocity", GatewayRequest::point).ifPresent(attributes::velocity);
        request.find("radius", GatewayRequest::size).ifPresent(attributes::radius);
        request.find("mass", GatewayRequest::size).ifPresent(attributes::mass);
        request.find("awareness", GatewayRequest::size).ifPresent(attributes::awareness);
        request.find("type_name", shortText(NAME_BYTES)).ifPresent(attributes::typeName);
        request.find("parent_id", GatewayRequest::uuid).ifPresent(attributes::parent);
        request.find("attach_to", GatewayRequest::uuid)
                .ifPresent(parentId -> attributes.attachTo(
                        parentId,
                        request.find("offset", GatewayRequest::point).orElse(Vec3.ZERO),
                        request.orientation().orElse(Quat.IDENTITY)));
        if (request.flag("detach")) {
            attributes.detach();
        }
        request.find("content_url", GatewayRequest::text).ifPresent(attributes::contentUrl);
        request.find("persistent", GatewayRequest::bool).ifPresent(attributes::persistent);
        request.payload().ifPresent(attributes::payload);
        var unused = request.find("metadata", components -> {
            GatewayRequest.object(components)
                    .properties()
                    .forEach(one -> attributes.metadata(one.getKey(), one.getValue()));
            return components;
        });
        request.find("state", GatewayRequest::object)
                .ifPresent(state -> state.properties().forEach(one -> attributes.set(one.getKey(), one.getValue())));
        return attributes;
    }

    /** The same for an object that is yet to be injected, which may have a schema. */
    static Attributes ofNew(GatewayRequest request, Function<JsonNode, Table> schemas) {
        Attributes attributes = attributes(request);
        Optional<Table> table = request.find("schema", schemas);
        if (table.isPresent() && request.payload().isPresent()) {
            throw new BadInputException("schema: an object has one payload, so give this or text, not both");
        }
        table.ifPresent(attributes::schema);
        if (request.flag("again") && table.isPresent()) {
            request.find("state", GatewayRequest::object)
                    .ifPresent(state ->
                            BubbleWritten.reset(table.get(), state.deepCopy()).forEachEntry(attributes::set));
        }
        return attributes;
    }

    private CompletableFuture<ObjectNode> inject(GatewayRequest request) {
        Attributes attributes = ofNew(request, schemas).name(request.get("name", shortText(NAME_BYTES)));
        request.find("object_id", GatewayRequest::uuid).ifPresent(attributes::id);
        request.finish();
        return participant
                .inject(attributes)
                .thenApply(object -> reply().put("object_id", object.id().toString()));
    }

    private CompletableFuture<ObjectNode> modify(GatewayRequest request) {
        UUID id = ownObject(request);
        Attributes changes = attributes(request);
        request.find("name", shortText(NAME_BYTES)).ifPresent(changes::name);
        request.find("owner_id", GatewayRequest::uuid).ifPresent(changes::owner);
        request.find("in_ms", GatewayRequest::size)
                .ifPresent(millis -> changes.in(Duration.ofMillis(millis.longValue())));
        request.finish();
        return done(participant.modify(id, changes));
    }

    /** A movement has no answer, and a bubble ignores one of another's object. So that is sent as a modification. */
    private CompletableFuture<ObjectNode> move(GatewayRequest request) {
        UUID id = ownObject(request);
        Optional<Vec3> at =
                request.find("at", GatewayRequest::point).or(() -> request.find("to", GatewayRequest::point));
        Optional<Quat> turn = request.orientation();
        Optional<Long> known = request.find("correction", GatewayRequest::serial);
        request.finish();
        if (known.filter(number -> corrections.hasSince(id, number)).isPresent()) {
            return completedFuture(reply().put("dropped", true));
        }
        if (at.isEmpty() && turn.isEmpty()) {
            throw new BadInputException("at: this field is missing");
        }
        if (participant.owns(id)) {
            participant.move(
                    id,
                    at.or(() -> participant.find(id).map(Snapshot::location)).orElseThrow(),
                    turn.orElse(null));
            return completedFuture(reply());
        }
        Attributes changes = new Attributes();
        at.ifPresent(changes::at);
        turn.ifPresent(changes::facing);
        return done(participant.modify(id, changes));
    }

    private CompletableFuture<ObjectNode> eject(GatewayRequest request) {
        UUID id = request.get("object_id", GatewayRequest::uuid);
        request.finish();
        return done(participant.eject(id));
    }

    private CompletableFuture<ObjectNode> examine(GatewayRequest request) {
        UUID id = ownObject(request);
        request.finish();
        return participant
                .examine(id)
                .thenApply(object -> reply().set("object", WorldJson.object(object, moves.indexOf(id))));
    }

    private CompletableFuture<ObjectNode> say(GatewayRequest request) {
        String text = request.get("text", GatewayRequest::text);
        float radius = radius(request);
        request.finish();
        return done(participant.sayConfirmed(text, radius));
    }

    private CompletableFuture<ObjectNode> act(GatewayRequest request) {
        UUID id = ownObject(request);
        String name = request.get("name", shortText(NAME_BYTES));
        Payload payload = request.payload().orElse(Payload.NONE);
        float radius = radius(request);
        request.finish();
        return done(participant.actConfirmed(id, name, radius, payload));
    }

    private CompletableFuture<ObjectNode> interact(GatewayRequest request) {
        UUID id = request.get("object_id", GatewayRequest::uuid);
        String name = request.get("name", shortText(NAME_BYTES));
        Payload payload = request.payload().orElse(Payload.NONE);
        request.finish();
        return participant
                .interact(id, name, payload)
                .thenApply(answer -> PayloadJson.withPayload(reply(), answer.payload()));
    }

    private CompletableFuture<ObjectNode> answer(GatewayRequest request) {
        answers.answer(request);
        return completedFuture(reply());
    }

    private CompletableFuture<ObjectNode> schema(GatewayRequest request) {
        Table table = request.get("schema", schemas);
        request.finish();
        return completedFuture(reply().set("schema", SchemaJson.describe(table)));
    }

    private CompletableFuture<ObjectNode> bubbles(GatewayRequest request) {
        request.finish();
        return participant.neighbours().thenApply(neighbours -> {
            ObjectNode reply = reply().set("bubble", WorldJson.bubble(participant.bubble()));
            neighbours.stream().map(WorldJson::bubble).forEach(reply.putArray("neighbours")::add);
            return reply;
        });
    }

    private CompletableFuture<ObjectNode> participants(GatewayRequest request) {
        request.finish();
        return roster.get().thenApply(all -> reply().set("participants", all));
    }

    /** The avatar, unless another object is named. */
    private UUID ownObject(GatewayRequest request) {
        return request.find("object_id", GatewayRequest::uuid)
                .or(() -> Optional.of(participant.avatarId()).filter(participant::owns))
                .orElseThrow(() -> new BadInputException("object_id: this field is missing, and there is no avatar"));
    }

    private static float radius(GatewayRequest request) {
        return request.find("radius", GatewayRequest::size).orElse(0f);
    }

    static CompletableFuture<ObjectNode> done(CompletableFuture<Void> call) {
        return call.thenApply(unused -> reply());
    }
}
