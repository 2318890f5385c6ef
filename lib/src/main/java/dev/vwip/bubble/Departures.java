package dev.vwip.bubble;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Hands objects to neighbours: IDENTIFY, then HANDOVER, then HANDOVER_EVENT to the owner. The object stays ours until
 * the neighbour says yes, with changes to it put off meanwhile, so a refusal or a broken link loses nothing.
 */
final class Departures {
    /** How far past the range an object must be, so that one on the border does not go to and fro. */
    private static final double MARGIN = 1.02;

    private static final long RETRY_NANOS = 2_000_000_000L;
    private static final long ANSWER_NANOS = 8_000_000_000L;

    private static final class Transfer {
        final WorldObject<Peer> object;
        final Link target;
        final List<Request> deferred = new ArrayList<>();
        final CompletableFuture<Void> done = new CompletableFuture<>();
        int requestId;
        long deadline;

        /** Whether the object's state has been sent, and so must not change. */
        boolean frozen;

        Transfer(WorldObject<Peer> object, Link target) {
            this.object = object;
            this.target = target;
        }
    }

    private final Parts bubble;

    /** Objects outside the range, each with the earliest time to try. */
    private final Map<WorldObject<Peer>, Long> candidates = new LinkedHashMap<>();

    private final Map<WorldObject<Peer>, Transfer> transfers = new LinkedHashMap<>();
    private final Map<Integer, Transfer> byRequest = new HashMap<>();

    Departures(Parts bubble) {
        this.bubble = bubble;
    }

    void consider(WorldObject<Peer> object) {
        if (targetOf(object) != null) {
            candidates.putIfAbsent(object, 0L);
        }
    }

    /** The nearest neighbour that holds an object which has left our range. */
    private @Nullable Link targetOf(WorldObject<Peer> object) {
        double limit = bubble.config.range * MARGIN;
        if (!object.isLocal()
                || object.pose().distanceSquared(0, 0, 0) <= limit * limit
                || bubble.links.all().isEmpty()) {
            return null;
        }
        Vec3 at = object.pose().location();
        return bubble.links.all().stream()
                .filter(link -> at.distance(link.info.center()) <= link.info.range())
                .min(Comparator.comparingDouble(link -> at.distance(link.info.center())))
                .orElse(null);
    }

    boolean isBusy() {
        return !candidates.isEmpty() || !transfers.isEmpty();
    }

    void advance() {
        candidates.entrySet().removeIf(candidate -> candidate.getValue() <= bubble.now && tryStart(candidate.getKey()));
        for (Transfer transfer : List.copyOf(transfers.values())) {
            if (transfer.deadline <= bubble.now) {
                finish(transfer, "the neighbour did not answer");
            }
        }
    }

    /** Returns whether the object need not be looked at again. */
    private boolean tryStart(WorldObject<Peer> object) {
        Link target = targetOf(object);
        if (target == null || transfers.containsKey(object)) {
            return true;
        }
        if (!mayStart(object)) {
            return false;
        }
        var unused = start(object, target);
        return true;
    }

    boolean mayStart(WorldObject<Peer> object) {
        return object.isLocal()
                && bubble.members.containsKey(object.ownerId())
                && !bubble.arrivals.isWaiting(object)
                && !transfers.containsKey(object);
    }

    CompletableFuture<Void> start(WorldObject<Peer> object, Link target) {
        Transfer transfer = new Transfer(object, target);
        transfers.put(object, transfer);
        Member owner = requireNonNull(bubble.members.get(object.ownerId()));
        ask(transfer, new Mxp.IdentifyRequest(owner.id, Arrivals.IDENTITY_TYPE, owner.identifier));
        return transfer.done;
    }

    private void ask(Transfer transfer, Message request) {
        transfer.requestId = transfer.target.session.send(request, Session.laneOf(transfer.object.id()));
        transfer.deadline = bubble.now + ANSWER_NANOS;
        byRequest.put(transfer.requestId, transfer);
    }

    boolean isFrozen(WorldObject<Peer> object) {
        Transfer transfer = transfers.get(object);
        return transfer != null && transfer.frozen;
    }

    /** Puts a request off until the object's handover ends, and returns false if there is no need. */
    boolean defers(WorldObject<Peer> object, Request request) {
        if (!isFrozen(object)) {
            return false;
        }
        List<Request> deferred = requireNonNull(transfers.get(object)).deferred;
        if (deferred.size() >= bubble.config.limits.pendingRequests()) {
            throw Refused.unsupported(
                    Counter.LIMIT_PENDING_REQUESTS, "too many changes wait for the object's handover");
        }
        return deferred.add(request);
    }

    void answered(Link link, Message.Response response) {
        Transfer transfer = byRequest.get(response.requestId());
        if (transfer == null || !transfer.target.equals(link)) {
            return;
        }
        byRequest.remove(response.requestId());
        if (response.failureCode() != Failure.NONE) {
            finish(transfer, "the neighbour refused: " + Failure.describe(response.failureCode()));
        } else if (!transfer.frozen) {
            send(transfer);
        } else {
            commit(transfer.object, link);
            finish(transfer, null);
        }
    }

    private void send(Transfer transfer) {
        Link target = transfer.target;
        Snapshot state = transfer.object.snapshot();
        ObjectState outward = target.outward(state.object());
        transfer.frozen = true;
        target.supply(state.table());
        ask(
                transfer,
                target.extended
                        ? new Extension.EntityHandoverRequest(
                                bubble.self.id(), target.info.id(), outward, state.extras())
                        : new Mxp.HandoverRequest(target.ourId, target.info.id(), outward));
    }

    private void commit(WorldObject<Peer> object, Link target) {
        bubble.counters.add(Counter.HANDOVERS_OUT);
        Snapshot state = object.snapshot();
        long lane = Session.laneOf(state.id());
        Encoded event = Encoded.of(
                new Extension.EntityHandoverEvent(bubble.self.id(), target.joinable(), state.object(), state.extras()));
        Runnable confirm = () -> target.session.send(new Extension.HandoverConfirmation(state.id()), lane);
        for (int i = 0; i < object.observerCount(); i++) {
            if (bubble.world.viewer(object.observers()[i]).peer() instanceof Member member) {
                boolean owner = member.id.equals(state.ownerId());
                if (member.extended || owner) {
                    Encoded form = member.extended
                            ? event
                            : Encoded.of(new Mxp.HandoverEvent(bubble.self.id(), target.info.id(), state.object()));
                    member.session.send(form, lane, Order.LANE, owner && target.extended ? confirm : null);
                }
            }
        }
        bubble.systems.forget(object);
        bubble.ghosts.keep(object, target);
    }

    void linkEnded(Link link) {
        for (Transfer transfer : List.copyOf(transfers.values())) {
            if (transfer.target.equals(link)) {
                finish(transfer, "the link broke");
            }
        }
    }

    /** The object is gone. */
    void forget(WorldObject<Peer> object) {
        candidates.remove(object);
        Transfer transfer = transfers.get(object);
        if (transfer != null && object.isLocal()) {
            finish(transfer, "the object is gone");
        }
    }

    private void finish(Transfer transfer, @Nullable String failure) {
        transfers.remove(transfer.object);
        byRequest.remove(transfer.requestId);
        if (failure == null) {
            transfer.done.complete(null);
        } else {
            bubble.counters.add(Counter.HANDOVERS_REFUSED);
            transfer.done.completeExceptionally(new BadInputException(failure));
            if (!transfer.object.isRemoved()) {
                candidates.put(transfer.object, bubble.now + RETRY_NANOS);
                takeBack(transfer);
            }
        }
        transfer.deferred.stream()
                .filter(request -> request.peer().session.isOpen())
                .forEach(request -> request.peer().carryOut(request));
    }

    /** The neighbour may yet take the object; being told that it is still here makes it let go. */
    private void takeBack(Transfer transfer) {
        if (transfer.frozen && transfer.target.extended) {
            bubble.announcer.repeat(transfer.target, transfer.object);
        }
    }
}
