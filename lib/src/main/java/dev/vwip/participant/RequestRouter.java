package dev.vwip.participant;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.callback.PendingCall;
import dev.vwip.participant.callback.PendingCall.Kind;
import dev.vwip.participant.callback.PendingCalls;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.connection.LocalTables;
import dev.vwip.participant.connection.PendingAction;
import dev.vwip.participant.connection.RemoteBubbles;
import dev.vwip.participant.connection.Reply;
import dev.vwip.participant.owned.Modification;
import dev.vwip.participant.owned.OwnObject;
import dev.vwip.participant.owned.OwnObjects;
import dev.vwip.participant.view.MergedView;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import dev.vwip.world.space.Attachment;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a user asks of an object to where it must go: to the object's own queue if the participant owns it, and
 * otherwise, once, to whichever bubble knows it.
 */
final class RequestRouter {
    private final RemoteBubbles bubbles;
    private final MergedView view;
    private final OwnObjects own;
    private final PendingCalls calls;
    private final LocalTables tables;

    /** The last telemetry sequence number, by source and channel. */
    private final Map<UUID, Map<String, Integer>> sequences = new HashMap<>(2);

    private int pruneSequencesAt;

    RequestRouter(RemoteBubbles bubbles, MergedView view, OwnObjects own, PendingCalls calls, LocalTables tables) {
        this.bubbles = bubbles;
        this.view = view;
        this.own = own;
        this.calls = calls;
        this.tables = tables;
    }

    CompletableFuture<Snapshot> inject(Attributes attributes, UUID id) {
        Snapshot state = attributes.create(id);
        Connection connection = bubbles.primary().joined();
        if (connection != null) {
            attributes.checkSpokenIn(connection.dialect());
        }
        return inject(state, "INJECT", Kind.AWAITED);
    }

    CompletableFuture<Snapshot> inject(Snapshot state, String name, Kind kind) {
        PendingCall<Snapshot> call =
                calls.open(name, kind, state.object().payload().data().length);
        tables.used(state.table());
        own.inject(state, call);
        return call.future();
    }

    CompletableFuture<Void> modify(UUID id, Attributes changes) {
        Modification change = changes.toModification();
        OwnObject object = own.get(id);
        if (object != null) {
            return enqueue(object, "MODIFY", change, changes.payloadBytes());
        }
        return ask(id, "MODIFY", Kind.AWAITED, to -> modification(to, id, change), (from, reply) -> null);
    }

    private Message modification(Connection to, UUID id, Modification change) {
        Snapshot current = Objects.requireNonNullElseGet(
                view.find(id), () -> new Snapshot(ObjectState.blank(id), Extras.NONE, null));
        if (change.place() != null) {
            current = current.withPose(change.place()
                    .apply(new Pose().set(current.location(), current.object().orientation())));
        }
        return to.modification(current, change.patch().apply(current, to.dialect()), change.delayMs());
    }

    CompletableFuture<Void> eject(UUID id) {
        OwnObject object = own.get(id);
        return object != null
                ? enqueue(object, "EJECT", null, 0)
                : ask(id, "EJECT", Kind.AWAITED, to -> new Mxp.EjectRequest(id), (from, reply) -> null);
    }

    private CompletableFuture<Void> enqueue(OwnObject object, String name, @Nullable Modification change, int bytes) {
        PendingCall<Void> call = calls.open(name, Kind.AWAITED, bytes);
        object.enqueue(change, call);
        return call.future();
    }

    CompletableFuture<Snapshot> examine(UUID id) {
        return ask(
                id,
                "EXAMINE",
                Kind.AWAITED,
                to -> new Mxp.ExamineRequest(id, to.indexOf(id)),
                (from, reply) -> reply.answer() instanceof Extension.ExaminationEvent event
                        ? from.replica().read(event.object(), event.extras())
                        : from.replica()
                                .read(reply.as(Mxp.ExamineResponse.class).object(), Extras.NONE));
    }

    /** Leaving does not wait for the answer, which is up to another participant. */
    CompletableFuture<Interaction> interact(UUID avatarId, UUID targetId, String name, Payload payload) {
        Snapshot target = own.find(targetId);
        UUID ownerId = target == null ? Ids.NIL : target.ownerId();
        return ask(
                targetId,
                "INTERACT",
                Kind.DISPENSABLE,
                to -> new Mxp.InteractRequest(new Interaction(
                        name,
                        to.participantId(),
                        to.indexOf(avatarId) == 0 ? Ids.NIL : avatarId,
                        ownerId,
                        targetId,
                        payload)),
                (from, reply) -> reply.as(Mxp.InteractResponse.class).interaction());
    }

    CompletableFuture<List<BubbleInfo>> neighbours() {
        return ask(
                Ids.NIL,
                "LIST_BUBBLES",
                Kind.AWAITED,
                to -> new Mxp.ListBubblesRequest(Mxp.ListBubblesRequest.LINKED),
                Connection::listed);
    }

    private <T> CompletableFuture<T> ask(
            UUID objectId,
            String name,
            Kind kind,
            Function<Connection, Message> request,
            BiFunction<Connection, Reply, @Nullable T> result) {
        Connection connection = connectionFor(objectId);
        if (connection == null) {
            return CompletableFuture.failedFuture(new NoAnswerException(name + " cannot be sent: " + notConnected()));
        }
        Encoded message = Encoded.of(request.apply(connection));
        PendingCall<T> call = calls.open(name, kind, message.body().length);
        call.dependsOn(connection.request(message, objectId, null, reply -> {
            try {
                if (reply.succeeded()) {
                    call.complete(result.apply(connection, reply));
                } else {
                    call.fail(reply.failure(name));
                }
            } catch (BadInputException e) {
                call.fail(e);
            }
        }));
        return call.future();
    }

    CompletableFuture<Void> act(Mxp.ActionEvent action, Kind kind) {
        UUID id = action.sourceObjectId();
        Connection connection = kind == Kind.UNWATCHED ? connected(id) : connectionFor(id);
        OwnObject object = own.get(id);
        if (!Float.isFinite(action.radius())) {
            throw new BadInputException("a number is NaN or infinite");
        }
        if (connection == null) {
            return CompletableFuture.failedFuture(new NoAnswerException(notConnected()));
        }
        if (object == null && own.isAvatar(id)) {
            throw new BadInputException("the participant has no avatar");
        }
        PendingCall<Void> call = calls.open("the action " + action.name(), kind, action.encode().length);
        if (object == null) {
            connection.act(new PendingAction(action, call), false);
        } else {
            object.act(new PendingAction(action, call));
        }
        return call.future();
    }

    void move(UUID id, Vec3 location, @Nullable Quat orientation) {
        OwnObject object = own.get(id);
        if (object != null
                ? object.isAttached()
                : Optional.ofNullable(view.find(id)).filter(Attachment::isSetOn).isPresent()) {
            throw new BadInputException("the object moves with its parent: attach it anew, or detach it");
        }
        if (object != null) {
            object.pose().move(location, orientation);
            return;
        }
        Connection connection = connected(id);
        Replica.Entry entry = entry(connection, id);
        Quat turn = orientation == null ? entry.pose().orientation() : orientation;
        Vec3 there = location.minus(connection.bubble().origin());
        Encoded movement = Encoded.of(new Mxp.MovementEvent(entry.index(), there, turn));
        // Guaranteed, since nothing repeats it; but only the newest need wait to be sent.
        connection.session().dropReplaceable(Session.laneOf(id));
        connection.session().send(movement, Session.laneOf(id), Order.REPLACEABLE, null);
    }

    void transmit(UUID id, String channel, float radius, byte[] frame) {
        Connection connection = connected(id);
        connection.dialect().requireExtension("telemetry frames");
        int index = entry(connection, id).index();
        if (sequences.size() >= pruneSequencesAt) {
            sequences.keySet().removeIf(source -> own.find(source) == null);
            pruneSequencesAt = 2 * sequences.size() + 16;
        }
        Map<String, Integer> channels = sequences.computeIfAbsent(id, source -> new HashMap<>(2));
        int sequence = channels.getOrDefault(channel, 0) + 1;
        connection
                .session()
                .sendUnguaranteed(Encoded.of(new Extension.TelemetryEvent(index, channel, sequence, radius, frame)));
        channels.put(channel, sequence);
    }

    void throttle(int bytesPerSecond) {
        connected(Ids.NIL).send(Encoded.of(new Mxp.Throttle(bytesPerSecond)), Ids.NIL);
    }

    private static Replica.Entry entry(Connection connection, UUID id) {
        Replica.Entry entry = connection.replica().find(id);
        if (entry == null) {
            throw new BadInputException("object " + id + " is not in view");
        }
        return entry;
    }

    private Connection connected(UUID id) {
        Connection connection = connectionFor(id);
        if (connection == null) {
            throw new UncheckedIOException(new NoAnswerException(notConnected()));
        }
        return connection;
    }

    private String notConnected() {
        return bubbles.primary().describe() + " is not connected";
    }

    /** The connection for a request about an object: its home's, the one that shows it, or the avatar's. */
    private @Nullable Connection connectionFor(UUID id) {
        OwnObject object = own.get(id);
        Connection connection = object != null ? object.home().joined() : view.sourceOf(id);
        return connection != null && connection.isJoined()
                ? connection
                : bubbles.primary().joined();
    }
}
