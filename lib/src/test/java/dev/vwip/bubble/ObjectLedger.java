package dev.vwip.bubble;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * Knows which objects must exist. A participant injects a lost object again, which would hide a bubble that destroys
 * objects. So the ledger reads every INJECT off the wire, and fails on a repeated one unless, since the last:
 *
 * <ul>
 *   <li>the bubble that held the object has stopped;
 *   <li>its owner has been cut off, has lost a session, or has had to join a bubble anew;
 *   <li>or its owner's LEAVE, or EJECT of a stray copy, has reached a bubble that the object was just handed to.
 * </ul>
 */
final class ObjectLedger {
    /** An object since it was last injected. */
    private static final class Life {
        /** Its owner, and whoever it was offered to. */
        final List<Actor> holders = new ArrayList<>();

        boolean injected;
        long injectedAt;
        boolean ended;
        boolean lostSinceOffer;

        boolean mayBeLost() {
            return ended || holders.stream().anyMatch(holder -> holder.cutOffUntil >= injectedAt);
        }
    }

    private record Request(int session, int messageId) {}

    private record Visit(Actor actor, InetSocketAddress bubble) {}

    private final Cluster cluster;
    private final List<Actor> actors;
    private final Map<UUID, Life> lives = new HashMap<>();

    /** So that a datagram which is sent again is not counted again. */
    private final Set<Request> requests = new HashSet<>();

    private final Map<Visit, Integer> joins = new HashMap<>();

    /** One join is answered in two sessions when its sender's port changes meanwhile. */
    private final Map<Visit, Integer> admissions = new HashMap<>();

    /**
     * Those whose LEAVE was lost, or is held behind a datagram that was. Their bubble still lets them be given objects, until
     * their session times out.
     */
    private final Set<Visit> leaving = new HashSet<>();

    private int injections;
    private int reinjections;

    ObjectLedger(Cluster cluster, List<Actor> actors) {
        this.cluster = cluster;
        this.actors = actors;
        cluster.network.onSend(this::sent);
        cluster.network.onDelivery(this::delivered);
    }

    /** An actor is about to inject an object on purpose. */
    void expect(UUID id, Actor owner) {
        lives.put(id, new Life());
        offer(id, owner);
    }

    void offer(UUID id, Actor receiver) {
        lives.get(id).holders.add(receiver);
        lives.get(id).lostSinceOffer = false;
    }

    /** A bubble's objects end with it. */
    void stopped(Bubble bubble) {
        end(bubble, id -> true);
    }

    /** Whether a fault has touched the object since it was offered, so that the gift may have come to anything. */
    boolean isGiftInDoubt(UUID id) {
        Life life = lives.get(id);
        return life.lostSinceOffer
                || life.mayBeLost()
                || leaving.stream().anyMatch(visit -> life.holders.contains(visit.actor()));
    }

    int injections() {
        return injections;
    }

    int reinjections() {
        return reinjections;
    }

    private void sent(SimulatedNetwork.Datagram datagram) {
        for (PacketReader packet = datagram.read(); packet.nextFrame(); ) {
            MessageType type = packet.type();
            if ((type == MessageType.INJECT_REQUEST || type == MessageType.ENTITY_INJECT_REQUEST) && isNew(packet)) {
                injected(objectId(packet));
            } else if (type == MessageType.JOIN_REQUEST && isNew(packet)) {
                joins.merge(new Visit(actorAt(datagram.from()), datagram.to()), 1, Integer::sum);
            } else if (type == MessageType.JOIN_RESPONSE && isNew(packet)) {
                admissions.merge(new Visit(actorAt(datagram.to()), datagram.from()), 1, Integer::sum);
            } else if (type == MessageType.LEAVE_REQUEST && cluster.bubbleAt(datagram.to()) != null && isNew(packet)) {
                leaving.add(new Visit(actorAt(datagram.from()), datagram.to()));
            } else if (type == MessageType.LEAVE_RESPONSE && cluster.bubbleAt(datagram.from()) != null) {
                leaving.remove(new Visit(actorAt(datagram.to()), datagram.from()));
            }
        }
    }

    private void delivered(SimulatedNetwork.Datagram datagram) {
        Bubble bubble = cluster.bubbleAt(datagram.to());
        for (PacketReader packet = datagram.read(); packet.nextFrame(); ) {
            if (packet.type() == MessageType.JOIN_RESPONSE) {
                answered(new Visit(actorAt(datagram.to()), datagram.from()));
            } else if (packet.type() == MessageType.EJECT_REQUEST) {
                end(bubble, objectId(packet)::equals);
            } else if (packet.type() == MessageType.LEAVE_REQUEST && bubble != null) {
                Actor leaver = actorAt(datagram.from());
                end(bubble, id -> lives.get(id).holders.contains(leaver));
            }
        }
    }

    /** Until a second join is answered, the first session may live on in the bubble, and take objects with it. */
    private void answered(Visit visit) {
        if (joins.get(visit) > 1 || admissions.get(visit) > 1) {
            visit.actor().cutOff(cluster.network.now());
        }
    }

    private void end(Bubble bubble, Predicate<UUID> which) {
        bubble.objects().stream()
                .filter(BubbleStatus.Resident::local)
                .map(resident -> resident.object().id())
                .filter(id -> lives.containsKey(id) && which.test(id))
                .forEach(id -> lives.get(id).ended = true);
    }

    private void injected(UUID id) {
        Life life = lives.get(id);
        if (!life.injected) {
            injections++;
        } else if (life.mayBeLost()) {
            reinjections++;
            life.lostSinceOffer = true;
        } else {
            throw new AssertionError(id + " was injected again, though no fault could have lost it");
        }
        life.injected = true;
        life.injectedAt = cluster.network.now();
        life.ended = false;
    }

    private boolean isNew(PacketReader packet) {
        return packet.frameIndex() == 0 && requests.add(new Request(packet.session(), packet.messageId()));
    }

    private Actor actorAt(InetSocketAddress address) {
        return actors.stream()
                .filter(actor -> actor.address.equals(address))
                .findFirst()
                .orElseThrow();
    }

    /** An INJECT and an EJECT begin with it. */
    private static UUID objectId(PacketReader packet) {
        ByteBuffer body = ByteBuffer.wrap(packet.bytes(), packet.dataOffset(), packet.size());
        return new UUID(body.getLong(), body.getLong());
    }
}
