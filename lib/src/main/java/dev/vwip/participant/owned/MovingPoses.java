package dev.vwip.participant.owned;

import dev.vwip.transport.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/** The poses that have moved and not yet come to rest. Each is settled when it does. */
final class MovingPoses {
    private static final long SCAN_GAP_NANOS = 50_000_000;

    /** For this long after a bubble has our last pose, it may still be echoing earlier ones. */
    private static final long ECHO_NANOS = 10_000_000_000L;

    private record Wait(long until, Runnable then) {}

    private final LongSupplier clock;
    private final ArrayDeque<Wait> waits = new ArrayDeque<>(1);

    /** The time of a move is known only at the next poll. */
    private final List<OwnPose> justMoved = new ArrayList<>();

    private final Set<OwnPose> moving = new LinkedHashSet<>(2);
    private long scanAt = Node.NEVER;

    MovingPoses(LongSupplier clock) {
        this.clock = clock;
    }

    /** Runs something once a bubble that has just taken a pose has had the time to echo it. */
    void afterEchoes(Runnable then) {
        waits.add(new Wait(clock.getAsLong() + ECHO_NANOS, then));
    }

    void moved(OwnPose pose) {
        justMoved.add(pose);
    }

    /** Returns the next deadline. */
    long poll(long now) {
        for (OwnPose pose : justMoved) {
            pose.stamp(now);
            moving.add(pose);
            scanAt = Math.min(scanAt, pose.restsAt());
        }
        justMoved.clear();
        if (now >= scanAt) {
            scanAt = Node.NEVER;
            moving.removeIf(pose -> settleIfResting(pose, now));
        }
        while (!waits.isEmpty() && waits.element().until() <= now) {
            waits.remove().then().run();
        }
        return waits.isEmpty() ? scanAt : Math.min(scanAt, waits.element().until());
    }

    private boolean settleIfResting(OwnPose pose, long now) {
        if (pose.restsAt() <= now) {
            pose.settle();
            return true;
        }
        scanAt = Math.min(scanAt, Math.max(now + SCAN_GAP_NANOS, pose.restsAt()));
        return false;
    }
}
