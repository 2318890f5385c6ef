package dev.vwip.bubble.authority;

import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Pose;
import dev.vwip.world.space.WorldObject;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.math.BigDecimal;

/**
 * Holds each object to a speed on average. An object saves up distance while it is slower, so movements that arrive late,
 * in a bunch or after a loss still pass.
 */
public final class SpeedLimit implements WorldEditor.Listener {
    private static final double SAVED_SECONDS = 2;

    /** For rounding, and for a sender whose clock is a little fast. */
    private static final double TOLERANCE = 1.01;

    private final float metresPerSecond;
    private final Attachments attachments;
    private final BubbleClock clock;

    /** By index: the moment until which an object has used up its distance. */
    private final Int2LongOpenHashMap spentUntil = new Int2LongOpenHashMap();

    /** An infinite speed is no limit. */
    public SpeedLimit(float metresPerSecond, Attachments attachments, BubbleClock clock) {
        this.metresPerSecond = metresPerSecond;
        this.attachments = attachments;
        this.clock = clock;
    }

    boolean isSet() {
        return Float.isFinite(metresPerSecond);
    }

    /** Charges an object for a step, or throws {@link Refused}. Turning a parent must not fling what is attached to it. */
    void charge(WorldObject<Peer> object, Pose to) {
        long start = Math.max(spentUntil.get(object.index()), clock.now() - (long) (SAVED_SECONDS * 1e9));
        double nanos = 1e9 * attachments.longestStep(object, to) / (metresPerSecond * TOLERANCE);
        if (!(nanos <= clock.now() - start)) {
            throw new Refused(
                    Failure.UNAUTHORIZED,
                    Counter.REFUSED_TOO_FAST,
                    "nothing moves faster than "
                            + new BigDecimal(Float.toString(metresPerSecond))
                                    .stripTrailingZeros()
                                    .toPlainString() + " m/s in this bubble");
        }
        spentUntil.put(object.index(), start + (long) nanos);
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        spentUntil.remove(object.index());
    }
}
