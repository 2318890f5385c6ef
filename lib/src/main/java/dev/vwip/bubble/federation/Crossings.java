package dev.vwip.bubble.federation;

import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.WorldObject;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Notices the objects that have crossed into a neighbour, and says when each is due to be handed over. */
final class Crossings {
    /** How far past the range an object must be, so that one on the border does not go to and fro. */
    private static final double MARGIN = 1.02;

    private static final long RETRY_NANOS = 2_000_000_000L;

    private final PeerRegistry peers;
    private final Attachments attachments;
    private final Ghosts ghosts;
    private final BubbleClock clock;

    /** Objects outside the range, each with the earliest time to try. */
    private final Map<WorldObject<Peer>, Long> candidates = new LinkedHashMap<>();

    Crossings(PeerRegistry peers, Attachments attachments, Ghosts ghosts, BubbleClock clock) {
        this.peers = peers;
        this.attachments = attachments;
        this.ghosts = ghosts;
        this.clock = clock;
    }

    void touched(WorldObject<Peer> object) {
        if (targetOf(object) != null) {
            candidates.putIfAbsent(object, 0L);
        } else if (!object.isLocal()) {
            attachments.childrenOf(object).forEach(this::touched);
        }
    }

    /** The nearest neighbour that holds an object which has left our range. An attached one goes where its parent has gone. */
    private @Nullable Link targetOf(WorldObject<Peer> object) {
        WorldObject<Peer> parent = attachments.parentOf(object);
        if (parent != null) {
            return parent.isLocal() ? null : ghosts.linkOf(parent.id());
        }
        double limit = peers.self().range() * MARGIN;
        if (!object.isLocal()
                || object.pose().distanceSquared(0, 0, 0) <= limit * limit
                || peers.links().isEmpty()) {
            return null;
        }
        Vec3 at = object.pose().location();
        return peers.links().stream()
                .filter(link -> at.distance(link.info().center()) <= link.info().range())
                .min(Comparator.comparingDouble(link -> at.distance(link.info().center())))
                .orElse(null);
    }

    boolean isEmpty() {
        return candidates.isEmpty();
    }

    /** Offers each object that is due, with its target. {@code taker} returns whether it need not be offered again. */
    void offerDue(BiPredicate<WorldObject<Peer>, Link> taker) {
        candidates.entrySet().removeIf(candidate -> {
            if (candidate.getValue() > clock.now()) {
                return false;
            }
            Link target = targetOf(candidate.getKey());
            return target == null || taker.test(candidate.getKey(), target);
        });
    }

    void retryLater(WorldObject<Peer> object) {
        candidates.put(object, clock.now() + RETRY_NANOS);
    }

    void forget(WorldObject<Peer> object) {
        candidates.remove(object);
    }
}
