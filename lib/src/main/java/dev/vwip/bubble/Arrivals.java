package dev.vwip.bubble;

import dev.vwip.transport.Counter;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Takes objects from neighbours. An object that arrives waits, for the grace period at most, until it is certain that
 * its source has let go and its owner is here: either the owner acts on it, or the source confirms that the owner
 * knows and the owner is connected. So a handover whose answer was lost cannot leave the object in two places.
 */
final class Arrivals {
    /** Says that an identity is the identifier that the participant joins with. */
    static final String IDENTITY_TYPE = "Identifier";

    private static final class Arrival {
        final UUID sourceId;
        final long deadline;
        boolean confirmed;

        Arrival(UUID sourceId, long deadline, boolean confirmed) {
            this.sourceId = sourceId;
            this.deadline = deadline;
            this.confirmed = confirmed;
        }
    }

    /** A participant that a plain neighbour has announced, under an id of that neighbour's making. */
    private record Guest(String identity, long deadline) {}

    private final Parts bubble;
    private final Map<WorldObject<Peer>, Arrival> waiting = new LinkedHashMap<>();
    private final Map<UUID, Guest> guests = new LinkedHashMap<>();

    Arrivals(Parts bubble) {
        this.bubble = bubble;
    }

    void identify(Link source, Request request, Mxp.IdentifyRequest identity) {
        if (!source.extended) {
            if (guests.size() >= bubble.config.limits.connections()) {
                throw Refused.unsupported(Counter.LIMIT_CONNECTIONS, "too many participants are expected");
            }
            guests.put(identity.participantId(), new Guest(identity.identity(), deadline()));
        }
        request.succeed();
    }

    /** The id under which a plain neighbour has sent a joining participant's objects ahead. */
    Optional<UUID> expected(String identifier, UUID avatarId) {
        WorldObject<Peer> avatar = bubble.world.find(avatarId);
        if (avatar != null && guests.containsKey(avatar.ownerId())) {
            return Optional.of(avatar.ownerId());
        }
        return guests.entrySet().stream()
                .filter(guest ->
                        guest.getValue().identity().equals(identifier) && !bubble.members.containsKey(guest.getKey()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    void take(Link source, Request request, ObjectState object, Extras extras) {
        Snapshot state = source.replica.read(object, extras);
        WorldObject<Peer> existing = bubble.world.find(state.id());
        if (state.id().equals(Ids.NIL) || (existing != null && existing.isLocal() && !isWaiting(existing))) {
            throw Refused.inUse(state.id());
        }
        bubble.checks.object(state);
        if (existing == null) {
            bubble.checks.room();
            bubble.checks.room(state.ownerId());
        }
        request.succeed();
        bubble.counters.add(Counter.HANDOVERS_IN);
        bubble.ghosts.forget(state.id());
        // A plain neighbour lets go as it asks, and confirms nothing.
        waiting.put(
                bubble.place(source.extended ? state : bubble.stamped(state, 0), true, false, 0),
                new Arrival(source.info.id(), deadline(), !source.extended));
    }

    void confirm(Link source, UUID id) {
        Arrival arrival = waiting.get(bubble.world.find(id));
        if (arrival != null && arrival.sourceId.equals(source.info.id())) {
            arrival.confirmed = true;
        }
    }

    /** A neighbour tells of an object as its own: if it is one that it offered us, it has kept it after all. */
    void stillAtSource(Link source, UUID id) {
        WorldObject<Peer> object = waiting.isEmpty() ? null : bubble.world.find(id);
        Arrival arrival = waiting.get(object);
        if (object != null && arrival != null && !arrival.confirmed && arrival.sourceId.equals(source.info.id())) {
            waiting.remove(object);
            bubble.systems.forget(object);
            bubble.change(object, object.snapshot(), false, 0);
        }
    }

    /** A participant acts on an object. */
    void claim(WorldObject<Peer> object, Member member) {
        if (!waiting.isEmpty() && member.id.equals(object.ownerId())) {
            waiting.remove(object);
        }
    }

    boolean isWaiting(WorldObject<Peer> object) {
        return waiting.containsKey(object);
    }

    void forget(WorldObject<Peer> object) {
        waiting.remove(object);
    }

    boolean isBusy() {
        return !waiting.isEmpty() || !guests.isEmpty();
    }

    void expire() {
        guests.values().removeIf(guest -> guest.deadline() <= bubble.now);
        waiting.entrySet()
                .removeIf(entry -> entry.getValue().confirmed
                        && bubble.members.containsKey(entry.getKey().ownerId()));
        for (WorldObject<Peer> object : waiting.entrySet().stream()
                .filter(entry -> entry.getValue().deadline <= bubble.now)
                .map(Map.Entry::getKey)
                .toList()) {
            bubble.counters.add(Counter.HANDOVERS_EXPIRED);
            bubble.removeLocal(object, false);
        }
    }

    private long deadline() {
        return bubble.now + bubble.config.grace.toNanos();
    }
}
