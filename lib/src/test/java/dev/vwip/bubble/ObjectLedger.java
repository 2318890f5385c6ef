package dev.vwip.bubble;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumSet;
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
 *   <li>its owner's LEAVE, or EJECT of a stray copy, has reached a bubble that the object was just handed to. An EJECT may
 *       wait there behind a lost datagram while the object arrives, so it counts when the bubble answers that it is done;
 *   <li>or it was handed over, and its owner came for it only after the grace period, when the bubble must have dropped
 *       it. A congested session can hold the news of a handover back for that long without breaking. This is no excuse if
 *       the bubble had already answered the owner, or had the confirmation while the owner was in it.
 * </ul>
 */
final class ObjectLedger {
    private static final long GRACE_NANOS = new BubbleConfig().grace.toNanos();

    private static final Set<MessageType> CHANGES =
            EnumSet.of(MessageType.MODIFY_REQUEST, MessageType.PATCH_REQUEST, MessageType.EJECT_REQUEST);

    /** A handover names two bubbles before its object. */
    private static final int HANDED_ID_AT = 32;

    /** An object since it was last injected. */
    private static final class Life {
        /** Its owner, and whoever it was offered to. */
        final List<Actor> holders = new ArrayList<>();

        /** When it reached each bubble that need keep it only for the grace period so far. */
        final Map<InetSocketAddress, Long> arrivals = new HashMap<>();

        boolean injected;
        long injectedAt;
        boolean ended;
        boolean lostSinceOffer;

        boolean mayBeLost() {
            return ended || holders.stream().anyMatch(holder -> holder.cutOffUntil >= injectedAt);
        }
    }

    private record Request(int session, int messageId) {}

    private record Question(InetSocketAddress asker, int messageId) {}

    private record Change(UUID objectId, boolean ejects) {}

    private record Visit(Actor actor, InetSocketAddress bubble) {}

    private final Cluster cluster;
    private final List<Actor> actors;
    private final Map<UUID, Life> lives = new HashMap<>();

    /** So that a datagram which is sent again is not counted again. */
    private final Set<Request> requests = new HashSet<>();

    private final Set<Request> deliveredHandovers = new HashSet<>();

    /** The modifications and ejections that have not been answered. */
    private final Map<Question, Change> questions = new HashMap<>();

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
                injected(objectId(packet, 0));
            } else if (CHANGES.contains(type) && isNew(packet)) {
                questions.put(
                        new Question(datagram.from(), packet.messageId()),
                        new Change(objectId(packet, 0), type == MessageType.EJECT_REQUEST));
            } else if (type == MessageType.MODIFY_RESPONSE || type == MessageType.EJECT_RESPONSE) {
                changeAnswered(datagram, packet);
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
            } else if (packet.type() == MessageType.ENTITY_HANDOVER_REQUEST && isNew(packet, deliveredHandovers)) {
                lives.get(objectId(packet, HANDED_ID_AT)).arrivals.put(datagram.to(), cluster.network.now());
            } else if (packet.type() == MessageType.HANDOVER_CONFIRMATION) {
                confirmed(objectId(packet, 0), datagram.to());
            } else if (packet.type() == MessageType.LEAVE_REQUEST && bubble != null) {
                Actor leaver = actorAt(datagram.from());
                end(bubble, id -> lives.get(id).holders.contains(leaver));
            }
        }
    }

    private void changeAnswered(SimulatedNetwork.Datagram datagram, PacketReader packet) {
        Message.Response response =
                (Message.Response) packet.type().decode(packet.bytes(), packet.dataOffset(), packet.size());
        Change change = questions.remove(new Question(datagram.to(), response.requestId()));
        if (change == null) {
            return;
        }
        Life life = lives.get(change.objectId());
        if (response.failureCode() == Failure.NONE) {
            life.arrivals.remove(datagram.from());
            life.ended |= change.ejects();
        } else {
            life.ended |= isGraceOver(life, datagram.from());
        }
    }

    private void confirmed(UUID id, InetSocketAddress address) {
        Life life = lives.get(id);
        boolean ownerIsThere = cluster.bubbleAt(address).status().participants().stream()
                .anyMatch(member -> life.holders.stream()
                        .anyMatch(holder -> holder.participant.owns(id)
                                && holder.participant.identifier().equals(member.identifier())));
        if (ownerIsThere && !isGraceOver(life, address)) {
            life.arrivals.remove(address);
        }
    }

    private boolean isGraceOver(Life life, InetSocketAddress bubble) {
        Long arrivedAt = life.arrivals.get(bubble);
        return arrivedAt != null && cluster.network.now() - arrivedAt >= GRACE_NANOS;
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
        life.arrivals.clear();
    }

    private boolean isNew(PacketReader packet) {
        return isNew(packet, requests);
    }

    private static boolean isNew(PacketReader packet, Set<Request> known) {
        return packet.frameIndex() == 0 && known.add(new Request(packet.session(), packet.messageId()));
    }

    private Actor actorAt(InetSocketAddress address) {
        return actors.stream()
                .filter(actor -> actor.address.equals(address))
                .findFirst()
                .orElseThrow();
    }

    private static UUID objectId(PacketReader packet, int at) {
        ByteBuffer body = ByteBuffer.wrap(packet.bytes(), packet.dataOffset() + at, packet.size() - at);
        return new UUID(body.getLong(), body.getLong());
    }
}
