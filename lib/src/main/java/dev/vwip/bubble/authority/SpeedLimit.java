package dev.vwip.bubble.authority;

import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.rules.ObjectDraft;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.WorldObject;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.math.BigDecimal;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds each object to a speed on average. An object saves up distance while it is slower, so movements that arrive late,
 * in a bunch or after a loss still pass.
 */
public final class SpeedLimit implements WorldEditor.Listener {
    private static final double SAVED_SECONDS = 2;

    /** For rounding, and for a sender whose clock is a little fast. */
    private static final double TOLERANCE = 1.01;

    /** Where an avatar was when it was ejected, and until when it had used up its distance. */
    private record Exit(Pose pose, long spentUntil) {}

    private final float metresPerSecond;
    private final PeerRegistry peers;
    private final Attachments attachments;
    private final BubbleClock clock;

    /** By index: the moment until which an object has used up its distance. */
    private final Int2LongOpenHashMap spentUntil = new Int2LongOpenHashMap();

    /** For the participants whose avatars have been ejected and are not back. */
    private final Map<Member, Exit> exits = new WeakHashMap<>();

    /** An infinite speed is no limit. */
    public SpeedLimit(float metresPerSecond, PeerRegistry peers, Attachments attachments, BubbleClock clock) {
        this.metresPerSecond = metresPerSecond;
        this.peers = peers;
        this.attachments = attachments;
        this.clock = clock;
    }

    boolean isSet() {
        return Float.isFinite(metresPerSecond);
    }

    /** Charges an object and all that is attached to it for a step, each for its own way, or throws {@link Refused}. */
    void charge(WorldObject<Peer> object, Pose to) {
        attachments.forEachStep(object, to, this::requireAffordable);
        attachments.forEachStep(
                object,
                to,
                (mover, metres) -> spentUntil.put(mover.index(), spend(spentUntil.get(mover.index()), metres)));
    }

    private void requireAffordable(WorldObject<Peer> mover, double metres) {
        if (spend(spentUntil.get(mover.index()), metres) > clock.now()) {
            throw new Refused(
                    Failure.UNAUTHORIZED,
                    Counter.REFUSED_TOO_FAST,
                    "nothing moves faster than "
                            + new BigDecimal(Float.toString(metresPerSecond))
                                    .stripTrailingZeros()
                                    .toPlainString() + " m/s in this bubble");
        }
    }

    /** When a distance is paid for. That is in the future if it is too far. */
    private long spend(long spentBefore, double metres) {
        long start = Math.max(spentBefore, clock.now() - (long) (SAVED_SECONDS * 1e9));
        double nanos = 1e9 * metres / (metresPerSecond * TOLERANCE);
        return nanos <= clock.now() - start ? start + (long) nanos : Long.MAX_VALUE;
    }

    /** Charges an avatar that is injected again for the way from where it was ejected. If that is too far, it is put back there. */
    void chargeReturn(Member sender, ObjectDraft injected) {
        Exit exit = injected.id().equals(sender.avatarId()) ? exits.get(sender) : null;
        if (exit == null) {
            return;
        }
        Vec3 from = exit.pose().location();
        long until = spend(exit.spentUntil(), from.distance(injected.snapshot().location()));
        if (until > clock.now()) {
            injected.detach().at(from);
        } else {
            exits.put(sender, new Exit(ObjectChanges.poseOf(injected.snapshot()), until));
        }
    }

    @Override
    public void changed(WorldObject<Peer> object) {
        Exit exit = exits.isEmpty() ? null : exits.remove(embodiedBy(object));
        if (exit != null) {
            spentUntil.put(object.index(), exit.spentUntil());
        }
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        long until = spentUntil.remove(object.index());
        Member member = ejected && isSet() ? embodiedBy(object) : null;
        if (member != null && !member.isDaemon()) {
            exits.put(member, new Exit(new Pose().set(object.pose()), until));
        }
    }

    /** The participant whose avatar a local object is. */
    private @Nullable Member embodiedBy(WorldObject<Peer> object) {
        Member owner = peers.member(object.ownerId());
        return owner != null && object.isLocal() && owner.avatarId().equals(object.id()) ? owner : null;
    }
}
