package dev.vwip.bubble.authority;

import static java.util.Objects.requireNonNull;

import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.WorldObject;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells an owner that the bubble has set its object's pose, and holds back the movements that the owner sent before it
 * knew. An owner shows that it knows by repeating the pose; one that does not is believed again after a while.
 */
public final class Corrections implements WorldEditor.Listener, Chore {
    /** How long after the delivery an older peer's movements may still be from before it. */
    private static final long STRAGGLER_NANOS = 200_000_000;

    /** How long a peer that should repeat the pose has for it. */
    private static final long ECHO_NANOS = 2_000_000_000L;

    private static final class Fence {
        final Pose pose = new Pose();

        /** Null until an owner has been told. */
        @Nullable
        Member owner;

        boolean inFlight;
        boolean outdated;
        long liftsAt = Node.NEVER;
    }

    private final PeerRegistry peers;
    private final BubbleClock clock;
    private final Counters counters;
    private final Map<WorldObject<Peer>, Fence> fences = new LinkedHashMap<>();

    public Corrections(PeerRegistry peers, BubbleClock clock, Counters counters) {
        this.peers = peers;
        this.clock = clock;
        this.counters = counters;
    }

    /** Tells the object's owner, if that is here, where the object is now. */
    void correct(WorldObject<Peer> object) {
        Member owner = peers.member(object.ownerId());
        Fence fence = fences.get(object);
        if (fence != null && fence.inFlight && Objects.equals(fence.owner, owner)) {
            fence.outdated = true;
        } else if (owner != null && !object.isRemoved() && object.isLocal()) {
            send(owner, object);
        }
    }

    /** Corrects an owner that has yet to follow its object here, when it first moves it. */
    void correctLater(WorldObject<Peer> object) {
        fences.put(object, new Fence());
    }

    private void send(Member owner, WorldObject<Peer> object) {
        Fence fence = new Fence();
        fence.owner = owner;
        fence.inFlight = true;
        fence.pose.set(object.pose());
        fences.put(object, fence);
        counters.add(Counter.CORRECTIONS);
        boolean echoes = owner.dialect().has(MessageType.CORRECTION_EVENT);
        Vec3 at = fence.pose.location();
        Quat turn = fence.pose.orientation();
        Message event = echoes
                ? new Extension.CorrectionEvent(object.index(), at, turn)
                : new Mxp.MovementEvent(object.index(), at, turn);
        owner.send(Encoded.of(event), Session.laneOf(object.id()), Order.LANE, () -> {
            fence.inFlight = false;
            fence.liftsAt = clock.now() + (echoes ? ECHO_NANOS : STRAGGLER_NANOS);
            if (fence.outdated) {
                correct(object);
            }
        });
    }

    /** Whether a pose from this participant may be from before it knew of a correction. */
    public boolean holdsBack(Member sender, WorldObject<Peer> object) {
        Fence fence = fences.isEmpty() || !sender.owns(object) ? null : fences.get(object);
        if (fence != null && fence.owner == null) {
            send(sender, object);
            return true;
        }
        return fence != null && sender.equals(fence.owner);
    }

    /** Looks at a movement that was held back. If it repeats the correction, all later ones count. */
    public void heldBack(Member owner, WorldObject<Peer> object, Pose pose, long position) {
        Fence fence = requireNonNull(fences.get(object));
        if (!fence.outdated && fence.pose.sameAs(pose) && object.takesPose(owner, position)) {
            fences.remove(object);
        }
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        fences.remove(object);
    }

    @Override
    public boolean isBusy() {
        return !fences.isEmpty();
    }

    @Override
    public void run() {
        fences.values()
                .removeIf(fence -> fence.liftsAt <= clock.now()
                        || (fence.owner != null && !fence.owner.session().isOpen()));
    }
}
