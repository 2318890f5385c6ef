package dev.vwip.participant.connection;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.callback.PendingCall;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import dev.vwip.world.replica.SharedTables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One session with a bubble: its requests and answers, its tables, and what it has told us. */
public final class Connection implements ClientHandshake.Listener {
    private static final int MAX_OBJECTS = 2_000_000;

    /** Takes what a bubble tells. */
    public interface Inbox {
        /** Who hears of a new connection's objects. */
        Replica.Observer observer(Connection connection);

        /** The owner is nil unless it was sent. */
        void onAction(Connection from, Mxp.ActionEvent action, UUID ownerId);

        /** A message that is no answer, action, table or event about an object's state. Returns whether it was of use. */
        boolean onMessage(Connection from, Message message, int messageId);

        /** The bubble has refused a message for which nobody holds a future. */
        void onRefused(String reason);
    }

    /** Hears of each session's beginning and end. */
    public interface Supervisor {
        void onJoined(Connection connection);

        /** A session, or an attempt at one, is over. */
        void onEnded(RemoteBubble bubble, Disconnection end, RejoinPolicy.Setback setback);
    }

    /** A message on its way. Until it has arrived, the session is the judge of progress: it ends when there is none. */
    private class Delivery implements PendingCall.Work {
        int id;
        private long arrivedAt;

        void send(Encoded message, UUID objectId, Runnable then) {
            id = handshake.send(message, Session.laneOf(objectId), () -> {
                arrivedAt = clock.getAsLong();
                then.run();
            });
        }

        /** The answer may be long itself, or wait behind a long message or a run of echoes. */
        @Override
        public long progressAt() {
            return arrivedAt == 0 && session().isOpen()
                    ? clock.getAsLong()
                    : Math.max(arrivedAt, Math.max(session().longMessageAt(), actions.echoedAt()));
        }
    }

    /** A request that awaits its answer. */
    private final class Request extends Delivery {
        final MessageType type;
        final UUID objectId;
        final Consumer<Reply> then;
        String reason = "";
        String advice = "";

        Request(MessageType type, UUID objectId, Consumer<Reply> then) {
            this.type = type;
            this.objectId = objectId;
            this.then = then;
        }

        @Override
        public void abandon() {
            requests.remove(id);
        }
    }

    private final RemoteBubble bubble;
    private final Inbox inbox;
    private final Supervisor supervisor;
    private final Counters counters;
    private final LongSupplier clock;
    private final ClientHandshake handshake;
    private final SharedTables tables;
    private final Replica replica;
    private final Map<Integer, Request> requests = new LinkedHashMap<>(2);
    private final SentActions actions = new SentActions();
    private UUID participantId = Ids.NIL;

    /** Sends the JOIN. */
    public Connection(
            RemoteBubble bubble,
            Inbox inbox,
            Supervisor supervisor,
            LocalTables localTables,
            Counters counters,
            LongSupplier clock) {
        this.bubble = bubble;
        this.inbox = inbox;
        this.supervisor = supervisor;
        this.counters = counters;
        this.clock = clock;
        handshake = bubble.dial(this, clock.getAsLong());
        tables = new SharedTables(table -> session().send(Encoded.of(table), Session.GENERAL_LANE, Order.FIRST, null));
        replica = new Replica(
                fingerprint -> Optional.ofNullable(tables.find(fingerprint)).orElse(localTables.find(fingerprint)),
                bubble.origin(),
                MAX_OBJECTS,
                inbox.observer(this));
    }

    public RemoteBubble bubble() {
        return bubble;
    }

    public Replica replica() {
        return replica;
    }

    /** For what may be lost without a word. */
    public Session session() {
        return handshake.session();
    }

    public BubbleDialect dialect() {
        return handshake.dialect();
    }

    public boolean isJoined() {
        return handshake.isJoined();
    }

    public UUID participantId() {
        return participantId;
    }

    /** The bubble's index of an object, or 0 if it has not told of it. */
    public int indexOf(UUID objectId) {
        Replica.Entry entry = replica.find(objectId);
        return entry == null ? 0 : entry.index();
    }

    void leave(long farewellNanos) {
        handshake.leave(farewellNanos);
    }

    void abort() {
        handshake.close(Disconnection.Cause.SOCKET_CLOSED, "");
    }

    /** Returns the next deadline. */
    long poll(long now) {
        return handshake.poll(now);
    }

    /** Sends a request in the lane of its object, after the table that it needs. */
    public PendingCall.Work request(Encoded message, UUID objectId, @Nullable Table table, Consumer<Reply> then) {
        dialect().supply(tables, table);
        Request request = new Request(message.type(), objectId, then);
        if (dialect().isTooOldFor(table) && message.type() != MessageType.PATCH_REQUEST) {
            request.advice = "; the schema needs table format 2, and this bubble's vwip is too old to read that";
        }
        request.send(message, objectId, () -> {});
        requests.put(request.id, request);
        return request;
    }

    /** Sends a message that nobody waits for, though leaving does. */
    public void send(Encoded message, UUID objectId) {
        handshake.send(message, Session.laneOf(objectId), () -> {});
    }

    /**
     * Sends an action. Its call completes on the best proof that there is: the echo to the source's owner; for another's
     * source, the answer to an EXAMINE behind it, which a refusal would precede; or else the acknowledgement.
     */
    public void act(PendingAction action, boolean ownSource) {
        Mxp.ActionEvent event = action.event();
        UUID sourceId = event.sourceObjectId();
        float radius = dialect().actionRadius(event.radius());
        boolean echoed = ownSource && dialect().isOurs();
        boolean examined = !ownSource && dialect().isExtended();
        Delivery delivery = new Delivery() {
            @Override
            public void abandon() {
                actions.forget(id);
            }
        };
        Runnable confirm = () -> {
            actions.forget(delivery.id);
            action.call().complete(null);
        };
        Encoded message = Encoded.of(new Mxp.ActionEvent(event.name(), sourceId, radius, event.payload()));
        delivery.send(message, sourceId, echoed || examined ? () -> {} : confirm);
        actions.sent(delivery.id, action);
        action.call().dependsOn(delivery);
        if (examined) {
            request(Encoded.of(new Mxp.ExamineRequest(sourceId, 0)), sourceId, null, reply -> confirm.run());
        }
    }

    /**
     * The bubble has just told of an own object's handover. It told in the object's lane, so the actions that it has not
     * echoed came too late, and are given back to be sent again.
     */
    public List<PendingAction> withdrawActions(UUID sourceId) {
        return dialect().isOurs() ? actions.withdraw(sourceId, dialect().isExtended()) : List.of();
    }

    public void eject(UUID objectId, Consumer<Reply> then) {
        request(Encoded.of(new Mxp.EjectRequest(objectId)), objectId, null, then);
    }

    public Message injection(Snapshot whole) {
        return dialect().injection(BubbleDialect.outward(whole.object(), 0, Ids.NIL, bubble.origin()), whole.extras());
    }

    public Message modification(Snapshot current, Patch patch, int delayMs) {
        return dialect().modification(current, indexOf(current.id()), patch, delayMs, bubble.origin());
    }

    /** The bubbles in an answer to LIST_BUBBLES, with their centres in the participant's coordinates. */
    public List<BubbleInfo> listed(Reply reply) {
        return reply.as(Mxp.ListBubblesResponse.class).bubbles().stream()
                .map(info -> info.withCenter(info.center().plus(bubble.origin())))
                .toList();
    }

    @Override
    public void onJoined(Mxp.JoinResponse welcome) {
        participantId = welcome.participantId();
        if (dialect().isOurs()) {
            replica.trustOrder();
        }
        bubble.joined(welcome, dialect());
        supervisor.onJoined(this);
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        try {
            if (message instanceof Message.Response response) {
                settle(answeredBy(response), response, response.failureCode());
            } else if (message instanceof Mxp.ListBubblesResponse) {
                settle(oldest(MessageType.LIST_BUBBLES_REQUEST, Ids.NIL), message, Failure.NONE);
            } else if (message instanceof Extension.Refusal refusal) {
                explain(refusal);
            } else if (message instanceof Extension.SchemaTable table) {
                learn(Table.fromBytes(table.table()));
            } else if (message instanceof Mxp.ActionEvent action) {
                acted(action, Ids.NIL);
            } else if (message instanceof Extension.OwnedActionEvent owned) {
                acted(owned.action(), owned.ownerId());
            } else if (!replica.apply(message, packet) && !inbox.onMessage(this, message, messageId)) {
                counters.add(Counter.UNKNOWN_TYPE);
            }
        } catch (BadInputException e) {
            counters.add(Counter.REFUSED_INVALID);
        }
    }

    /** The reference answers an INTERACT under the id of its own relayed request, not of ours. */
    private @Nullable Request answeredBy(Message.Response response) {
        Request request = requests.get(response.requestId());
        return response instanceof Mxp.InteractResponse answer
                        && !dialect().isOurs()
                        && (request == null || request.type != MessageType.INTERACT_REQUEST)
                ? oldest(MessageType.INTERACT_REQUEST, answer.interaction().sourceObjectId())
                : request;
    }

    private @Nullable Request oldest(MessageType type, UUID objectId) {
        return requests.values().stream()
                .filter(request -> request.type == type && request.objectId.equals(objectId))
                .findFirst()
                .orElse(null);
    }

    private void settle(@Nullable Request request, Message answer, int failureCode) {
        if (request != null) {
            requests.remove(request.id);
            request.then.accept(new Reply(answer, failureCode, request.reason));
        }
    }

    private void explain(Extension.Refusal refusal) {
        Request request = requests.get(refusal.requestId());
        if (request != null) {
            request.reason = refusal.reason() + request.advice;
        } else if (!actions.refused(refusal.requestId(), refusal.reason())) {
            inbox.onRefused(refusal.reason());
        }
    }

    private void acted(Mxp.ActionEvent action, UUID ownerId) {
        inbox.onAction(this, action, ownerId);
        actions.heard(action, clock.getAsLong());
    }

    private void learn(Table table) {
        tables.add(table);
        if (tables.isOverfull()) {
            handshake.close(Disconnection.Cause.LIMIT, "the bubble sent too many schemas");
        }
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        replica.move(objectIndex, pose, packet);
    }

    @Override
    public void onEnd(Disconnection end) {
        supervisor.onEnded(bubble, end, bubble.ended(end, clock.getAsLong()));
        actions.ended(end.reason());
        List.copyOf(requests.values()).forEach(request -> request.then.accept(new Reply(null, 0, end.reason())));
        replica.clear();
    }
}
