package dev.vwip.wire.codec;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/** The last pose that one session's batches gave for each object, from which a short movement is placed. */
public final class KnownPoses {
    /** A short movement fits any pose that was sent in its own period of time, or in so many before it. */
    static final int REACH_PERIODS = 4;

    /** At twice this, all are forgotten. A receiver then asks for whole poses, as after a loss. */
    private static final int MAX_OBJECTS = 1 << 16;

    /** A pose, with the first-sent time of the datagram that brought it. */
    static final class Known extends GridPose {
        long sent = Long.MIN_VALUE;
    }

    private final Int2ObjectOpenHashMap<Known> byIndex = new Int2ObjectOpenHashMap<>(0);
    private int sweepAt = 16;

    /** The period of 128 ms that a datagram's first-sent time is in. */
    static long period(long sent) {
        return sent >> 7;
    }

    static boolean isInReach(long earlier, long sent) {
        return period(sent) - period(earlier) <= REACH_PERIODS;
    }

    public int size() {
        return byIndex.size();
    }

    @Nullable
    Known find(int index) {
        return byIndex.get(index);
    }

    /** Notes a pose, unless a later one is known. {@code known} is what {@link #find} gave. */
    void put(int index, @Nullable Known known, GridPose pose, long sent) {
        if (known == null) {
            sweep(sent);
            known = new Known();
            byIndex.put(index, known);
        }
        if (sent >= known.sent) {
            known.set(pose);
            known.sent = sent;
        }
    }

    private void sweep(long sent) {
        if (byIndex.size() >= sweepAt) {
            boolean full = byIndex.size() >= 2 * MAX_OBJECTS;
            byIndex.values().removeIf(known -> full || !isInReach(known.sent, sent));
            sweepAt = 16 + 2 * Math.min(byIndex.size(), MAX_OBJECTS);
        }
    }
}
