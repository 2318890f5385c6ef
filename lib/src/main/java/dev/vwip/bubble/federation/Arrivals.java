package dev.vwip.bubble.federation;

import static java.util.Objects.requireNonNull;

import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.objects.WorldEditor;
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
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes objects from neighbours. An object that arrives waits, for the grace period at most, until it is certain that
 * its source has let go and its owner is here: either the owner acts on it, or the source confirms that the owner
 * knows and the owner is connected. So a handover whose answer was lost cannot leave the object in two places.
 */
public final class Arrivals implements WorldEditor.Listener, Chore {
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

    private final StoredHandovers stored;
    private final World<Peer> world;
    private final WorldEditor editor;
    private final ObjectChecks checks;
    private final Ghosts ghosts;
    private final BorderControl border;
    private final PeerRegistry peers;
    private final BubbleClock clock;
    private final Counters counters;
    private final Duration grace;
    private final int maxGuests;

    private final Map<WorldObject<Peer>, Arrival> waiting = new LinkedHashMap<>();
    private final Map<UUID, Guest> guests = new LinkedHashMap<>();

    public Arrivals(
            World<Peer> world,
            WorldEditor editor,
            ObjectChecks checks,
            Ghosts ghosts,
            BorderControl border,
            PeerRegistry peers,
            BubbleClock clock,
            Counters counters,
            Duration grace,
            int maxGuests,
            StoredHandovers stored) {
        this.stored = stored;
        this.world = world;
        this.editor = editor;
        this.checks = checks;
        this.ghosts = ghosts;
        this.border = border;
        this.peers = peers;
        this.clock = clock;
        this.counters = counters;
        this.grace = grace;
        this.maxGuests = maxGuests;
    }

    public void identify(Link source, Request request, Mxp.IdentifyRequest identity) {
        if (!source.dialect().confirmsHandovers() && !peers.hasMember(identity.participantId())) {
            if (guests.size() >= maxGuests) {
                throw Refused.unsupported(Counter.LIMIT_CONNECTIONS, "too many participants are expected");
            }
            guests.put(identity.participantId(), new Guest(identity.identity(), deadline()));
        }
        request.succeed();
    }

    /**
     * The id under which a plain neighbour has sent a joining participant's objects ahead. The identifier claims one, since
     * that is what a password vouches for, and the avatar tells apart several of one name.
     *
     * @param open whether anyone may take any name. Only then does the avatar's id, which everyone sees, claim the id of a
     *     participant for whom the neighbour gave no name
     */
    public Optional<UUID> expected(String identifier, UUID avatarId, boolean open) {
        WorldObject<Peer> avatar = world.find(avatarId);
        Predicate<UUID> hasAvatar = id -> avatar != null && avatar.ownerId().equals(id);
        return guests.keySet().stream()
                .filter(id -> !peers.hasMember(id))
                .filter(id -> {
                    String identity = requireNonNull(guests.get(id)).identity();
                    // The reference's stock bubble gives the id again in place of a name.
                    boolean nameless = identity.equals(Ids.swapOrder(id).toString());
                    return identity.equals(identifier)
                            || loginName(id).equals(identifier)
                            || (open && nameless && hasAvatar.test(id));
                })
                .max(Comparator.comparing(hasAvatar::test));
    }

    /** The reference's viewer joins under its participant id, as .NET prints that without dashes. */
    private static String loginName(UUID participantId) {
        return Ids.swapOrder(participantId).toString().replace("-", "");
    }

    public void take(Link source, Request request, Snapshot offer) {
        if (stored.wasTaken(source, offer)) {
            request.succeed();
            return;
        }
        Snapshot state = offer.isPersistent() ? stored.open(source, offer) : offer;
        boolean confirms = source.dialect().confirmsHandovers();
        WorldObject<Peer> existing = world.find(state.id());
        if (state.id().equals(Ids.NIL)
                || (existing != null && existing.isLocal() && !isWaiting(existing))
                || isOutdated(state, existing)
                || (!confirms && isAnothers(state, existing))) {
            throw Refused.inUse(state.id());
        }
        checks.object(state);
        border.admit(state, source, admitted -> place(source, request, offer, admitted, existing));
    }

    private WorldObject<Peer> place(
            Link source, Request request, Snapshot offer, Snapshot state, @Nullable WorldObject<Peer> existing) {
        boolean confirms = source.dialect().confirmsHandovers();
        checks.object(state);
        checks.memory(state, existing);
        if (existing == null) {
            checks.room();
            checks.room(state.ownerId());
        }
        request.succeed();
        counters.add(Counter.HANDOVERS_IN);
        ghosts.forget(state.id());
        if (offer.isPersistent()) {
            // It waits for nobody. Its later stamp makes each offer of it differ from all that came before.
            waiting.remove(existing);
            return stored.take(
                    source,
                    offer,
                    () -> editor.place(editor.stamped(state, offer.extras().changedAt()), true, false, 0));
        }
        WorldObject<Peer> object = editor.place(confirms ? state : editor.stamped(state, 0), true, false, 0);
        // A plain neighbour lets go as it asks, and confirms nothing.
        waiting.put(object, new Arrival(source.info().id(), deadline(), !confirms));
        return object;
    }

    /** Whether it is a copy that its owner has given up, and whose successor we already show. */
    private static boolean isOutdated(Snapshot state, @Nullable WorldObject<Peer> existing) {
        return existing != null
                && !state.isPersistent()
                && existing.ownerId().equals(state.ownerId())
                && state.predates(existing.snapshot().extras().changedAt());
    }

    /** Whether the id is that of another owner's object that waits here, or of another participant's avatar. */
    private boolean isAnothers(Snapshot state, @Nullable WorldObject<Peer> existing) {
        return (existing != null && existing.isLocal() && !existing.ownerId().equals(state.ownerId()))
                || peers.members().stream()
                        .anyMatch(member -> member.avatarId().equals(state.id())
                                && !member.id().equals(state.ownerId()));
    }

    public void confirm(Link source, UUID id) {
        stored.confirmed(source, id);
        Arrival arrival = waiting.get(world.find(id));
        if (arrival != null && arrival.sourceId.equals(source.info().id())) {
            arrival.confirmed = true;
        }
    }

    /** A neighbour tells of an object as its own: if it is one that it offered us, it has kept it after all. */
    public void stillAtSource(Link source, UUID id) {
        WorldObject<Peer> object = waiting.isEmpty() ? null : world.find(id);
        Arrival arrival = waiting.get(object);
        if (object != null
                && arrival != null
                && !arrival.confirmed
                && arrival.sourceId.equals(source.info().id())) {
            waiting.remove(object);
            editor.makeGhost(object);
        }
    }

    /** A participant acts on an object. */
    public void claim(WorldObject<Peer> object, Member member) {
        if (!waiting.isEmpty() && member.owns(object)) {
            waiting.remove(object);
        }
    }

    public boolean isWaiting(WorldObject<Peer> object) {
        return waiting.containsKey(object);
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        waiting.remove(object);
    }

    @Override
    public boolean isBusy() {
        return !waiting.isEmpty() || !guests.isEmpty();
    }

    @Override
    public void run() {
        guests.values().removeIf(guest -> guest.deadline() <= clock.now());
        waiting.entrySet()
                .removeIf(entry -> entry.getValue().confirmed
                        && peers.hasMember(entry.getKey().ownerId()));
        for (WorldObject<Peer> object : waiting.entrySet().stream()
                .filter(entry -> entry.getValue().deadline <= clock.now())
                .map(Map.Entry::getKey)
                .toList()) {
            counters.add(Counter.HANDOVERS_EXPIRED);
            ghosts.removeLocal(object, false);
        }
    }

    private long deadline() {
        return clock.now() + grace.toNanos();
    }
}
