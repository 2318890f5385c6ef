package dev.vwip.load.gateway;

import static dev.vwip.load.gateway.GatewayFields.op;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.load.TextSocket;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.participant.view.PayloadJson;
import dev.vwip.table.Table;
import dev.vwip.transport.Node;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One session of a passenger, and the WebSocket that carries it. Each request becomes an op, and each reply an answer. */
final class BridgedSession implements SessionListener, TextSocket.Listener {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A message, or the reason why there are no more. */
    private record Mail(String text, boolean closed, long arrived) {}

    private final Session session;
    private final GatewaySite site;
    private final Passenger passenger;
    private final Runnable wake;
    private final GatewayEvents events;
    private final Queue<Mail> mail = new ConcurrentLinkedQueue<>();
    private final Map<Integer, Consumer<JsonNode>> awaited = new HashMap<>();
    private final Map<UUID, Integer> ejections = new HashMap<>();
    private @Nullable TextSocket socket;
    private UUID participantId = Ids.NIL;

    /** The gateway puts the avatar in with the join, and a participant does so after it. Events wait in between. */
    private @Nullable UUID avatarAhead;

    private UUID avatarId = Ids.NIL;
    private boolean fetching;
    private boolean over;

    BridgedSession(Session session, GatewaySite site, Passenger passenger, Runnable wake) {
        this.session = session;
        this.site = site;
        this.passenger = passenger;
        this.wake = wake;
        events = new GatewayEvents(session, site);
    }

    @Override
    public void onText(String message) {
        mail.add(new Mail(message, false, site.platform.nowNanos()));
        wake.run();
    }

    @Override
    public void onClosed(String reason) {
        mail.add(new Mail(reason, true, 0));
        wake.run();
    }

    /** Passes on the next message of the gateway, and returns whether there was one to take. */
    boolean takeMessage(long now) {
        Mail next = mail.peek();
        if (next == null || next.arrived > now || over || (avatarAhead != null && !next.closed)) {
            return false;
        } else if (next.closed) {
            end(next.text);
            return true;
        }
        try {
            JsonNode message = JSON.readTree(next.text);
            if (awaitsTable(message)) {
                return false;
            }
            passenger.receivedFromGateway(next.text.getBytes(UTF_8).length, message.has("moves"), now - next.arrived);
            mail.remove();
            requireNonNull(socket).taken();
            take(message);
        } catch (JsonProcessingException | IllegalArgumentException | BadInputException e) {
            end("the gateway sent what its protocol does not allow: " + Excerpt.quoted(next.text));
        }
        return true;
    }

    /** A message that came after {@code now} waits for the next poll, or it would be timed as earlier than it came. */
    long nextArrival(long now) {
        Mail next = mail.peek();
        return next != null && next.arrived > now ? next.arrived : Node.NEVER;
    }

    private boolean awaitsTable(JsonNode message) {
        Optional<CompletableFuture<Optional<Table>>> missing = Ids.parse(
                        message.path("object").path("schema").asText())
                .map(site::table)
                .filter(table -> !table.isDone());
        if (!fetching) {
            missing.ifPresent(table -> {
                var unused = table.thenRun(wake);
            });
        }
        fetching = missing.isPresent();
        return fetching;
    }

    private void take(JsonNode message) {
        if (message.has("re")) {
            settle(message.path("re").asInt(), message);
        } else if (message.path("event").asText().equals("disconnect")) {
            end(message.path("reason").asText());
        } else {
            // A bubble answers an ejection before it tells of it, and the gateway after.
            if (message.path("ejected").asBoolean()) {
                Optional.ofNullable(ejections.get(GatewayFields.id(message.path("object_id"))))
                        .ifPresent(id -> settle(id, JSON.createObjectNode().put("ok", true)));
            }
            events.tell(message, participantId);
        }
    }

    private void settle(int id, JsonNode reply) {
        Optional.ofNullable(awaited.remove(id)).ifPresent(then -> then.accept(reply));
    }

    private void end(String reason) {
        hangUp();
        if (participantId.equals(Ids.NIL)) {
            passenger.turnedAway(new NoAnswerException("joining " + site.url + " failed: " + reason));
            session.close();
        } else {
            events.send(new Extension.Refusal(0, Excerpt.of(reason, 200)));
            events.send(new Mxp.LeaveRequest());
            session.closeWhenDelivered();
        }
    }

    void hangUp() {
        over = true;
        if (socket != null) {
            socket.close();
        }
    }

    @Override
    public void onEnd(Session.End end) {
        hangUp();
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        UUID id = events.idAt(objectIndex);
        if (id != null) {
            send(GatewayFields.pose(
                    id.equals(avatarId) ? op("move") : op("move", id), pose.location(), pose.orientation()));
        }
    }

    @Override
    public void onMessage(Message message, int id, int packet) {
        if (message instanceof Mxp.JoinRequest join) {
            join(join, id);
        } else if (message instanceof Extension.SchemaTable table) {
            site.learn(Table.fromBytes(table.table()));
        } else if (message instanceof Mxp.InjectRequest inject) {
            inject(inject.object(), Extras.NONE, id);
        } else if (message instanceof Extension.EntityInjectRequest inject) {
            inject(inject.object(), inject.extras(), id);
        } else if (message instanceof Extension.PatchRequest patch) {
            ask(
                    GatewayFields.modification(patch, events.tableOf(patch.objectId())),
                    id,
                    (code, reply) -> new Mxp.ModifyResponse(id, code));
        } else if (message instanceof Mxp.EjectRequest eject) {
            eject(eject.objectId(), id);
        } else if (message instanceof Mxp.ExamineRequest examine) {
            ask(
                    op("examine", examine.objectId()),
                    id,
                    (code, reply) -> new Extension.ExaminationEvent(
                            id, code, events.object(reply.path("object")), GatewayFields.extras(reply.path("object"))));
        } else if (message instanceof Mxp.ActionEvent action) {
            ask(action(action), id, (code, reply) -> null);
        } else if (message instanceof Mxp.InteractRequest request) {
            interact(request.interaction(), id);
        } else if (message instanceof Mxp.InteractResponse answer) {
            answer(answer);
        } else if (message instanceof Mxp.ListBubblesRequest) {
            // The gateway follows objects across borders by itself.
            events.send(new Mxp.ListBubblesResponse(List.of()));
        } else if (message instanceof Mxp.LeaveRequest) {
            ask(op("leave"), id, (code, reply) -> left(id, code));
        }
    }

    private void join(Mxp.JoinRequest join, int id) {
        avatarId = join.avatarId();
        socket = site.dialer.apply(this);
        ObjectNode request = op("join")
                .put("name", join.identifier())
                .put("secret", join.secret())
                .put("avatar_id", avatarId.toString());
        ask(request.setAll(passenger.avatarFields()), id, (code, reply) -> welcome(id, code, reply));
    }

    private Message welcome(int id, int code, JsonNode reply) {
        if (code != Failure.NONE) {
            passenger.turnedAway(new RefusedException("joining " + site.url, code, reason(reply)));
        }
        JsonNode bubble = reply.path("bubble");
        float range = bubble.path("range").floatValue();
        session.establish(Program.CURRENT.extensionVersion());
        participantId = GatewayFields.id(reply.path("participant_id"));
        avatarAhead = code == Failure.NONE ? avatarId : null;
        return new Mxp.JoinResponse(
                id,
                code,
                GatewayFields.id(bubble.path("id")),
                participantId,
                avatarId,
                bubble.path("name").asText(),
                "",
                range,
                range + bubble.path("awareness").floatValue(),
                0,
                Program.CURRENT);
    }

    /** The gateway has named the avatar after its owner, so all that is left of its injection is its name. */
    private void inject(ObjectState object, Extras extras, int id) {
        boolean isIn = object.id().equals(avatarAhead);
        avatarAhead = null;
        ask(
                isIn
                        ? op("modify").put("name", object.name())
                        : GatewayFields.injection(
                                object, extras, site.known(object.typeId()).orElse(null)),
                id,
                (code, reply) -> new Mxp.InjectResponse(id, code));
    }

    private void eject(UUID objectId, int id) {
        ejections.put(objectId, id);
        ask(op("eject", objectId), id, (code, reply) -> {
            ejections.remove(objectId, id);
            return new Mxp.EjectResponse(id, code);
        });
    }

    private ObjectNode action(Mxp.ActionEvent action) {
        boolean chat = action.name().equals(Participant.CHAT)
                && action.sourceObjectId().equals(avatarId)
                && action.payload().asText().isPresent();
        ObjectNode request =
                chat ? op("say") : op("act", action.sourceObjectId()).put("name", action.name());
        return PayloadJson.withPayload(request.put("radius", action.radius()), action.payload());
    }

    private void interact(Interaction what, int id) {
        ask(
                PayloadJson.withPayload(op("interact", what.targetObjectId()).put("name", what.name()), what.payload()),
                id,
                (code, reply) ->
                        new Mxp.InteractResponse(id, code, what.reply(what.name(), GatewayFields.content(reply))));
    }

    private void answer(Mxp.InteractResponse answer) {
        events.takeInteraction(answer.requestId())
                .map(number -> op("answer").<ObjectNode>set("interaction", number))
                .ifPresent(request -> send(
                        answer.failureCode() == Failure.NONE
                                ? PayloadJson.withPayload(
                                        request, answer.interaction().payload())
                                : request.put("refuse", true)));
    }

    private Message left(int id, int code) {
        hangUp();
        return new Mxp.LeaveResponse(id, code);
    }

    /** Makes the answer to a request, if it has one, from the failure code and the gateway's reply. */
    private interface Answering {
        @Nullable
        Message answer(int code, JsonNode reply);
    }

    private void ask(ObjectNode request, int id, Answering answering) {
        awaited.put(id, reply -> {
            boolean ok = reply.path("ok").asBoolean();
            if (!ok) {
                events.send(new Extension.Refusal(id, reason(reply)));
            }
            Optional.ofNullable(answering.answer(
                            ok ? Failure.NONE : reply.path("code").asInt(Failure.UNSUPPORTED), reply))
                    .ifPresent(events::send);
        });
        send(request.put("id", id));
    }

    /** Without what was refused and its code, which the participant says again. */
    private static String reason(JsonNode reply) {
        return reply.path("error").asText().replaceFirst("^.{0,200} was refused: .{0,40}?\\(code \\d+\\)(: )?", "");
    }

    private void send(ObjectNode request) {
        if (socket != null && !over) {
            String text = request.toString();
            passenger.sentToGateway(text.getBytes(UTF_8).length);
            socket.send(text);
        }
    }
}
