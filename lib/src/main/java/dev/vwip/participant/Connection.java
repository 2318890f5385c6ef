package dev.vwip.participant;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import dev.vwip.world.replica.SharedTables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One session with a bubble: its requests and answers, its tables, and what it has told us. */
final class Connection implements SessionListener {
    private static final int MAX_OBJECTS = 2_000_000;
    private static final int MAX_EARLY_MESSAGES = 4096;

    /** What a request came to. The response is null if the connection ended first. */
    record Outcome(Message.@Nullable Response response, String reason) {
        boolean succeeded() {
            return is(Failure.NONE);
        }

        boolean is(int code) {
            return response != null && response.failureCode() == code;
        }

        Exception failure(String request) {
            return response == null
                    ? new NoAnswerException(request + " got no answer before the connection ended")
                    : new RefusedException(request, response.failureCode(), reason);
        }
    }

    final Site site;
    final Session session;
    final Replica replica;

    private final Parts self;
    private final SharedTables tables;
    private final Map<Integer, Consumer<Outcome>> pending = new LinkedHashMap<>(2);
    private final Map<Integer, String> reasons = new HashMap<>(2);
    private final ArrayDeque<Consumer<List<BubbleInfo>>> listings = new ArrayDeque<>(1);

    /** Our INTERACT requests by target: the reference's answer has the id of its own relayed request, not of ours. */
    private final Map<UUID, Integer> relayed = new HashMap<>(2);

    /** Other bubbles send on without waiting for their JOIN_RESPONSE to arrive. */
    private final List<Runnable> early = new ArrayList<>();

    private Mxp.@Nullable JoinResponse welcome;
    private boolean leaving;
    private @Nullable String closedBecause;

    Connection(Parts self, Site site) {
        this.self = self;
        this.site = site;
        session = self.sessions.open(site.address);
        tables = new SharedTables(table -> session.send(Encoded.of(table), Session.GENERAL_LANE, Order.FIRST, null));
        replica = new Replica(this::table, site.origin, MAX_OBJECTS, self.view.observer(this));
        session.listen(this);
        session.send(Encoded.of(site.joinRequest()), Session.GENERAL_LANE, Order.FIRST, null);
    }

    boolean isJoined() {
        return welcome != null && !leaving && session.isOpen();
    }

    /** Whether both ends speak the extension. */
    boolean extended() {
        return atOurs() && !self.options.plain;
    }

    /** Whether the bubble is one of ours, with a single port, whatever we speak. */
    boolean atOurs() {
        return welcome != null && welcome.program().extended();
    }

    UUID participantId() {
        return welcome == null ? Ids.NIL : welcome.participantId();
    }

    private @Nullable Table table(UUID fingerprint) {
        Table table = tables.find(fingerprint);
        return table != null ? table : self.tables.get(fingerprint);
    }

    /** Sends a request, after the table that it needs. */
    void request(Message request, UUID objectId, @Nullable Table table, Consumer<Outcome> then) {
        if (extended()) {
            tables.supply(table);
        }
        int id = session.send(request, Session.laneOf(objectId));
        pending.put(id, then);
        if (!atOurs() && request instanceof Mxp.InteractRequest) {
            relayed.put(objectId, id);
        }
    }

    /** The bubble's neighbours, with their centres in the participant's coordinates. */
    void listLinked(Consumer<List<BubbleInfo>> then) {
        session.send(new Mxp.ListBubblesRequest(Mxp.ListBubblesRequest.LINKED), Session.GENERAL_LANE);
        listings.add(then);
    }

    /** An object as this bubble is sent it. */
    ObjectState outward(ObjectState object, int index, UUID ownerId) {
        return object.withIdentity(object.id(), index, ownerId)
                .withPose(object.location().minus(site.origin), object.orientation());
    }

    /** A MODIFY in the form that the bubble speaks. 0.5's carries the whole object, so it needs the current state. */
    Message modification(Snapshot current, Patch patch, int delayMs) {
        Vec3 location = patch.location();
        if (extended()) {
            return new Extension.PatchRequest(
                    current.id(), delayMs, location == null ? patch : patch.withLocation(location.minus(site.origin)));
        }
        Replica.Entry entry = replica.find(current.id());
        UUID ownerId = Objects.requireNonNullElse(patch.ownerId(), Ids.NIL);
        return new Mxp.ModifyRequest(
                outward(current.apply(patch).object(), entry == null ? 0 : entry.index(), ownerId));
    }

    void checkSpeaks(Attributes attributes) {
        if (attributes.needsExtension() && !extended()) {
            throw new BadInputException(
                    "metadata, content URLs and awareness need the extension, and this connection is plain MXP 0.5");
        }
    }

    /** Takes leave once everything sent has arrived. */
    void leave() {
        if (welcome == null) {
            leaving = true;
            session.close();
        } else if (!leaving) {
            leaving = true;
            session.send(Encoded.of(new Mxp.LeaveRequest()), Session.GENERAL_LANE, Order.LAST, session::close);
        }
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        self.stir();
        if (welcome != null) {
            handle(message, messageId, packet);
        } else if (message instanceof Mxp.JoinResponse response) {
            answered(response);
        } else if (early.size() < MAX_EARLY_MESSAGES) {
            early.add(() -> handle(message, messageId, packet));
        }
    }

    private void answered(Mxp.JoinResponse response) {
        if (response.failureCode() != Failure.NONE) {
            leave();
            site.refused(response.failureCode());
            return;
        }
        welcome = response;
        if (atOurs()) {
            replica.trustOrder();
        }
        if (extended()) {
            session.pipeline();
        }
        site.welcomed(this, response);
        early.forEach(Runnable::run);
        early.clear();
    }

    private void handle(Message message, int messageId, int packet) {
        try {
            if (message instanceof Message.Response response) {
                settle(response);
            } else if (!replica.apply(message, packet) && !self.inbox.take(this, message, messageId)) {
                handleOwn(message, messageId);
            }
        } catch (BadInputException e) {
            self.counters.add(Counter.REFUSED_INVALID);
        }
    }

    private void handleOwn(Message message, int messageId) {
        if (message instanceof Extension.SchemaTable table) {
            tables.add(Table.fromBytes(table.table()));
            if (tables.isOverfull()) {
                close("the bubble sent too many schemas");
            }
        } else if (message instanceof Extension.Refusal refusal) {
            if (pending.containsKey(refusal.requestId())) {
                reasons.put(refusal.requestId(), refusal.reason());
            }
        } else if (message instanceof Mxp.ListBubblesResponse list && !listings.isEmpty()) {
            listings.remove()
                    .accept(list.bubbles().stream()
                            .map(info -> info.withCenter(info.center().plus(site.origin)))
                            .toList());
        } else if (message instanceof Mxp.LeaveRequest) {
            session.sendUnguaranteed(Encoded.of(new Mxp.LeaveResponse(messageId, Failure.NONE)));
            close("the bubble took its leave");
        } else {
            self.counters.add(Counter.UNKNOWN_TYPE);
        }
    }

    private void settle(Message.Response response) {
        int requestId = response.requestId();
        if (!atOurs() && response instanceof Mxp.InteractResponse answer && !pending.containsKey(requestId)) {
            requestId = relayed.getOrDefault(answer.interaction().sourceObjectId(), requestId);
        }
        relayed.values().remove(requestId);
        Consumer<Outcome> then = pending.remove(requestId);
        if (then != null) {
            then.accept(new Outcome(response, Objects.requireNonNullElse(reasons.remove(requestId), "")));
        }
    }

    private void close(String because) {
        closedBecause = because;
        session.close();
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        replica.move(objectIndex, pose, packet);
    }

    @Override
    public void onEnd(Session.End end) {
        String reason = closedBecause != null
                ? closedBecause
                : end == Session.End.OVERFULL ? "a session limit was reached" : "the bubble stopped answering";
        site.ended(welcome != null, leaving ? null : reason);
        List.copyOf(pending.values()).forEach(then -> then.accept(new Outcome(null, "")));
        listings.forEach(then -> then.accept(List.of()));
        replica.clear();
    }
}
