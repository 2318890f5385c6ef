package dev.vwip.bubble.requests;

import dev.vwip.bubble.authority.MessageAuthority;
import dev.vwip.bubble.dialect.Dialect;
import dev.vwip.bubble.dialect.PlainDialect;
import dev.vwip.bubble.federation.Ghosts;
import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.bubble.peer.Request;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Relays INTERACT to the owner of its target, across a link if need be, and brings the answer back. */
public final class InteractionRelay implements Chore {
    private static final long TIMEOUT_NANOS = 10_000_000_000L;

    /** With this much in a target's queue, it is passed only the requests of askers who await no other answer. */
    private static final int BEHIND_BYTES = 1 << 20;

    /** And with this much, none. */
    private static final int FAR_BEHIND_BYTES = 4 << 20;

    private record Pending(Request request, Peer target, long deadline) {
        boolean isAnsweredBy(Peer peer, Interaction answer) {
            Interaction asked = ((Mxp.InteractRequest) request.message()).interaction();
            return target.equals(peer)
                    && asked.targetObjectId().equals(answer.sourceObjectId())
                    && asked.sourceObjectId().equals(answer.targetObjectId());
        }
    }

    private final World<Peer> world;
    private final ObjectChecks checks;
    private final MessageAuthority authority;
    private final PeerRegistry peers;
    private final Ghosts ghosts;
    private final BubbleClock clock;
    private final Counters counters;
    private final int maxPending;

    /** By the id of the relayed message, oldest first. */
    private final Map<Integer, Pending> pending = new LinkedHashMap<>();

    private final Map<Peer, Integer> pendingByAsker = new HashMap<>();

    public InteractionRelay(
            World<Peer> world,
            ObjectChecks checks,
            MessageAuthority authority,
            PeerRegistry peers,
            Ghosts ghosts,
            BubbleClock clock,
            Counters counters,
            int maxPending) {
        this.world = world;
        this.checks = checks;
        this.authority = authority;
        this.peers = peers;
        this.ghosts = ghosts;
        this.clock = clock;
        this.counters = counters;
        this.maxPending = maxPending;
    }

    void ask(Request request, Interaction asked) {
        checks.payload(asked.payload());

        if (pendingByAsker.getOrDefault(request.peer(), 0) >= maxPending) {
            throw Refused.unsupported(
                    Counter.LIMIT_PENDING_REQUESTS, "at most " + maxPending + " interactions may await an answer");
        }
        WorldObject<Peer> object = world.find(asked.targetObjectId());
        if (object == null && !asked.targetObjectId().equals(Ids.NIL)) {
            throw Refused.unknown("the target object");
        }
        Interaction addressed = asked.between(
                source(request.peer(), asked), object == null ? asked.targetParticipantId() : object.ownerId());
        MessageAuthority.Allowed<MessageAuthority.Outcome> allowed =
                authority.interact(request.peer(), addressed, object == null || object.isLocal());
        Interaction interaction = allowed.value().interaction();
        Payload answer = allowed.value().answer();
        if (answer == null) {
            relay(request, asked, interaction, object);
        }
        allowed.commit().run();
        if (answer != null) {
            request.peer()
                    .send(
                            new Mxp.InteractResponse(
                                    request.id(), Failure.NONE, interaction.reply(interaction.name(), answer)),
                            request.lane());
        }
    }

    private void relay(Request request, Interaction asked, Interaction relayed, @Nullable WorldObject<Peer> object) {
        if (relayed.targetParticipantId().equals(peers.self().id())) {
            throw Refused.invalid("the target belongs to the bubble, and no rule answers '" + relayed.name() + "'");
        }
        Peer target = target(request.peer(), object, relayed.targetParticipantId());
        if (target.session().queuedBytes()
                > (pendingByAsker.containsKey(request.peer()) ? BEHIND_BYTES : FAR_BEHIND_BYTES)) {
            throw Refused.unsupported(Counter.LIMIT_PENDING_REQUESTS, "too much waits to be sent to the target");
        }
        Dialect dialect = target instanceof Member ? target.dialect() : PlainDialect.BARE;
        // The payload is not kept while the answer is awaited.
        Request kept = new Request(
                request.peer(),
                new Mxp.InteractRequest(new Interaction(
                        asked.name(),
                        asked.sourceParticipantId(),
                        asked.sourceObjectId(),
                        asked.targetParticipantId(),
                        asked.targetObjectId(),
                        Payload.NONE)),
                request.id(),
                request.packet());
        pending.put(
                target.ask(dialect.interaction(relayed), request.lane()),
                new Pending(kept, target, clock.now() + TIMEOUT_NANOS));
        pendingByAsker.merge(request.peer(), 1, Integer::sum);
    }

    private UUID source(Peer peer, Interaction asked) {
        if (!(peer instanceof Member member)) {
            return asked.sourceParticipantId();
        }
        if (!asked.sourceObjectId().equals(Ids.NIL)) {
            WorldObject<Peer> object = world.find(asked.sourceObjectId());
            if (object == null) {
                throw Refused.unknown("the source object");
            }
            if (!member.controls(object)) {
                throw Refused.unauthorized("the source object belongs to another participant");
            }
        }
        return member.id();
    }

    private Peer target(Peer asker, @Nullable WorldObject<Peer> object, UUID ownerId) {
        Peer target = peers.member(ownerId);
        if (target == null && object != null && asker instanceof Member) {
            target = ghosts.linkOf(object.id());
        }
        if (target == null) {
            throw Refused.unknown("the target participant");
        }
        return target;
    }

    void answer(Peer from, Mxp.InteractResponse response) {
        int relayedId = from instanceof Link && !from.dialect().keepsRequestIds()
                ? relayedId(from, response)
                : response.requestId();
        Pending asked = pending.get(relayedId);
        if (asked == null || !asked.target().equals(from)) {
            throw Refused.unknown("the interaction");
        }
        checks.payload(response.interaction().payload());
        pending.remove(relayedId);
        Request request = finish(asked);
        request.peer()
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

    @Override
    public boolean isBusy() {
        return !pending.isEmpty();
    }

    @Override
    public void run() {
        fail(asked -> asked.deadline() <= clock.now(), "the target did not answer in 10 s");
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
                counters.add(Counter.REFUSED_UNKNOWN_ID);
                finish(asked).refuse(new Refused(Failure.UNKNOWN_ID, Counter.REFUSED_UNKNOWN_ID, reason));
            }
        }
    }

    private Request finish(Pending asked) {
        pendingByAsker.computeIfPresent(asked.request().peer(), (peer, count) -> count == 1 ? null : count - 1);
        return asked.request();
    }
}
