package dev.vwip.bubble.peer;

import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps back what tells of a change until the change is durable. That is all that its request sent, and whatever follows in
 * the same lanes, so each object's messages keep their order. Other lanes do not wait.
 */
public final class HeldMessages {
    /** A request, as far as it matters here. */
    public interface Asked {
        Session session();

        int id();

        long lane();

        boolean isFromParticipant();

        void refuse(Refused refused);
    }

    /** {@code answered} is the request that this message says has succeeded, if it does. */
    record Held(
            Session session,
            Encoded message,
            long lane,
            Order order,
            @Nullable Runnable onDelivery,
            @Nullable Asked answered) {
        void send() {
            session.send(message, lane, order, onDelivery);
        }
    }

    /** The messages that wait for one commit. */
    private static final class Batch {
        final List<Held> messages = new ArrayList<>();
        long bytes;

        /** What the failure of the commit would make untrue, and the requests that must then be refused. */
        final Set<Held> provisional = Collections.newSetFromMap(new IdentityHashMap<>());

        final Set<Asked> requests = new LinkedHashSet<>();
    }

    /** What a message takes besides its body. */
    private static final int BASE_BYTES = 100;

    /** No later event takes these back: an action is over, and whoever is given an object injects it again if it goes missing. */
    private static final Set<MessageType> IRREVOCABLE =
            Set.of(MessageType.ACTION_EVENT, MessageType.OWNED_ACTION_EVENT, MessageType.ENTITY_HANDOVER_EVENT);

    private final Long2ObjectMap<Batch> byLane = new Long2ObjectOpenHashMap<>();
    private final List<Held> ofRequest = new ArrayList<>();
    private Batch committing = new Batch();
    private Batch open = new Batch();
    private boolean collecting;
    private @Nullable Asked request;

    /** Collects what is sent from now on, since it is not yet known whether anything will be stored. */
    public void begin(@Nullable Asked request) {
        collecting = true;
        this.request = request;
    }

    /** What was collected waits for the next commit if anything was {@code stored}. */
    public void end(boolean stored) {
        if (stored && request != null && request.isFromParticipant()) {
            hold(request.lane());
            open.requests.add(request);
        }
        collecting = false;
        request = null;
        for (Held held : ofRequest) {
            if (stored) {
                hold(held.lane());
                if (IRREVOCABLE.contains(held.message().type())) {
                    open.provisional.add(held);
                }
            }
            pass(held);
        }
        ofRequest.clear();
    }

    /** Makes a lane wait for the next commit. */
    public void hold(long lane) {
        byLane.put(lane, open);
    }

    /** Whether a message might have to wait. What must precede everything, such as a table, never does. */
    boolean mayHold(Order order) {
        return (collecting || !byLane.isEmpty()) && order != Order.FIRST;
    }

    /** The request in hand, if this is the answer that says it has succeeded. */
    @Nullable
    Asked answeredBy(Session session, Message message) {
        return request != null
                        && request.session().equals(session)
                        && message instanceof Message.Response response
                        && response.requestId() == request.id()
                        && response.failureCode() == Failure.NONE
                ? request
                : null;
    }

    void add(Held held) {
        if (collecting) {
            ofRequest.add(held);
        } else {
            pass(held);
        }
    }

    private void pass(Held held) {
        Batch batch = held.order() == Order.LAST ? latest() : byLane.get(held.lane());
        if (batch == null) {
            held.send();
        } else {
            batch.messages.add(held);
            if (held.answered() != null) {
                batch.provisional.add(held);
                batch.requests.add(held.answered());
            }
            batch.bytes += BASE_BYTES + held.message().body().length;
        }
    }

    private @Nullable Batch latest() {
        return byLane.isEmpty() ? null : byLane.containsValue(open) ? open : committing;
    }

    public long bytes() {
        return committing.bytes + open.bytes;
    }

    /** The next commit has begun. */
    public void seal() {
        committing = open;
        open = new Batch();
    }

    /** It has succeeded. */
    public void release() {
        Batch done = committing;
        committing = new Batch();
        byLane.values().removeIf(done::equals);
        done.messages.forEach(Held::send);
    }

    /** It has failed, and so has all that came after it. Events about objects still go, since the ones that undo them will follow. */
    public void refuse(Consumer<Asked> refusal) {
        List<Batch> failed = List.of(committing, open);
        committing = new Batch();
        open = new Batch();
        byLane.clear();
        for (Batch batch : failed) {
            batch.requests.forEach(refusal);
            batch.messages.stream()
                    .filter(held -> !batch.provisional.contains(held))
                    .forEach(Held::send);
        }
    }
}
