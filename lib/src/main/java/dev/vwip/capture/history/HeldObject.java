package dev.vwip.capture.history;

import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.util.BitSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One object in a bubble, as far as the bubble's traffic shows it. It is its own pose. */
final class HeldObject extends Pose {
    final UUID id;
    /** The newest state that the bubble has told anybody. */
    Snapshot told;
    /** The same, with the requests that it has granted since. */
    Snapshot state;
    /** The number of the message that last changed {@link #told}. */
    long toldAt;
    /** The connection that has it, where its owner's id is not enough to tell. */
    @Nullable
    CapturedPeer keeper;
    /** Whether it has been handed over, so that it is a neighbour's. */
    boolean away;
    /** Whether a participant has injected, changed or moved it here. Until then it may be a neighbour's. */
    boolean claimed;
    /** When the latest change that was asked for takes effect. */
    long effectiveNanos;
    /** The connections that have it in view. */
    final BitSet watchers = new BitSet(0);
    /** The connection, time and datagram of the last movement that its owner sent. */
    int mover = -1;

    long movedNanos;
    int movedPacket;

    HeldObject(Snapshot first) {
        id = first.id();
        told = first;
        state = first;
        set(first.location(), first.object().orientation());
    }

    int index() {
        return told.object().index();
    }

    void takesEffect(LoggedMessage change, int delayMs) {
        effectiveNanos = change.nanos() + Integer.toUnsignedLong(delayMs) * 1_000_000;
    }

    Snapshot snapshot() {
        return state.withPose(this);
    }

    HeldObject copy() {
        HeldObject copy = new HeldObject(told);
        copy.set(this);
        copy.state = state;
        copy.toldAt = toldAt;
        copy.keeper = keeper;
        copy.away = away;
        copy.claimed = claimed;
        copy.effectiveNanos = effectiveNanos;
        copy.watchers.or(watchers);
        copy.mover = mover;
        copy.movedNanos = movedNanos;
        copy.movedPacket = movedPacket;
        return copy;
    }
}
