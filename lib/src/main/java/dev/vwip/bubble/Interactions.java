package dev.vwip.bubble;

import dev.vwip.transport.Counter;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.world.space.WorldObject;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Relays INTERACT to the owner of its target, across a link if need be, and brings the answer back. */
final class Interactions {
    private static final long TIMEOUT_NANOS = 10_000_000_000L;

    private record Pending(Request request, Peer target, long deadline) {
        boolean isAnsweredBy(Peer peer, Interaction answer) {
            Interaction asked = ((Mxp.InteractRequest) request.message()).interaction();
            return target.equals(peer)
                    && asked.targetObjectId().equals(answer.sourceObjectId())
                    && asked.sourceObjectId().equals(answer.targetObjectId());
        }
    }

    private final Parts bubble;

    /** By the id of the relayed message, oldest first. */
    private final Map<Integer, Pending> pending = new LinkedHashMap<>();

    private final Map<Peer, Integer> pendingByAsker = new HashMap<>();

    Interactions(Parts bubble) {
        this.bubble = bubble;
    }

    void ask(Request request, Interaction asked) {
        bubble.checks.payload(asked.payload());
        int limit = bubble.config.limits.pendingRequests();
        if (pendingByAsker.getOrDefault(request.peer(), 0) >= limit) {
            throw Refused.unsupported(
                    Counter.LIMIT_PENDING_REQUESTS, "at most " + limit + " interactions may await an answer");
        }
        WorldObject<Peer> object = bubble.world.find(asked.targetObjectId());
        if (object == null && !asked.targetObjectId().equals(Ids.NIL)) {
            throw Refused.unknown("the target object");
        }
        Interaction relayed = asked.between(
                source(request.peer(), asked), object == null ? asked.targetParticipantId() : object.ownerId());
        Peer target = target(request.peer(), object, relayed.targetParticipantId());
        Message message = target instanceof Member && target.extended
                ? new Extension.InteractionEvent(relayed)
                : new Mxp.InteractRequest(relayed);
        pending.put(
                target.session.send(message, request.lane()), new Pending(request, target, bubble.now + TIMEOUT_NANOS));
        pendingByAsker.merge(request.peer(), 1, Integer::sum);
    }

    private UUID source(Peer peer, Interaction asked) {
        if (!(peer instanceof Member member)) {
            return asked.sourceParticipantId();
        }
        if (!asked.sourceObjectId().equals(Ids.NIL)) {
            WorldObject<Peer> object = bubble.world.find(asked.sourceObjectId());
            if (object == null) {
                throw Refused.unknown("the source object");
            }
            if (!member.daemon && !object.ownerId().equals(member.id)) {
                throw Refused.unauthorized("the source object belongs to another participant");
            }
        }
        return member.id;
    }

    private Peer target(Peer asker, @Nullable WorldObject<Peer> object, UUID ownerId) {
        Peer target = bubble.members.get(ownerId);
        if (target == null && object != null && asker instanceof Member) {
            target = bubble.ghosts.linkOf(object.id());
        }
        if (target == null) {
            throw Refused.unknown("the target participant");
        }
        return target;
    }

    void answer(Peer from, Mxp.InteractResponse response) {
        int relayedId = from instanceof Link && !from.extended ? relayedId(from, response) : response.requestId();
        Pending asked = pending.get(relayedId);
        if (asked == null || !asked.target().equals(from)) {
            throw Refused.unknown("the interaction");
        }
        bubble.checks.payload(response.interaction().payload());
        pending.remove(relayedId);
        Request request = finish(asked);
        request.peer()
                .session
                .send(
                        new Mxp.InteractResponse(request.id(), response.failureCode(), response.interaction()),
                        request.lane());
    }

    /** The reference answers with the id under which it relayed the request, so its objects must tell which that was. */
    private int relayedId(Peer link, Mxp.InteractResponse response) {
        Pending named = pending.get(response.requestId());
        if (named != null && named.isAnsweredBy(link, response.interaction())) {
            return response.requestId();
        }
        return pending.entrySet().stream()
                .filter(entry -> entry.getValue().isAnsweredBy(link, response.interaction()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(response.requestId());
    }

    boolean isBusy() {
        return !pending.isEmpty();
    }

    void expire() {
        fail(asked -> asked.deadline() <= bubble.now, "the target did not answer in 10 s");
    }

    void forget(Peer peer) {
        fail(
                asked -> asked.target().equals(peer) || asked.request().peer().equals(peer),
                "the target left before it answered");
    }

    private void fail(Predicate<Pending> which, String reason) {
        for (Iterator<Pending> all = pending.values().iterator(); all.hasNext(); ) {
            Pending asked = all.next();
            if (which.test(asked)) {
                all.remove();
                bubble.refuse(finish(asked), new Refused(Failure.UNKNOWN_ID, Counter.REFUSED_UNKNOWN_ID, reason));
            }
        }
    }

    private Request finish(Pending asked) {
        pendingByAsker.computeIfPresent(asked.request().peer(), (peer, count) -> count == 1 ? null : count - 1);
        return asked.request();
    }
}
