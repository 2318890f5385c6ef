package dev.vwip.wire.codec;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * The last pose that one session's batches gave for each object, from which a short movement is placed. A load generator has
 * thousands of these, so each is one flat table, where finding a pose costs at most a single wait for memory.
 */
public final class KnownPoses {
    /** A short movement fits any pose that was sent in its own period of time, or in so many before it. */
    static final int REACH_PERIODS = 4;

    /** Past so many in reach, all are forgotten. A receiver then asks for whole poses, as after a loss. */
    private static final int MAX_OBJECTS = 1 << 17;

    /** Neighbouring indexes get neighbouring slots, in runs this long, because a batch is in the order of indexes. */
    private static final int RUN_BITS = 4;

    /** Odd, so that probing reaches every slot, and long enough to step over a run. */
    private static final int PROBE_SLOTS = (1 << RUN_BITS) + 1;

    // A slot has a key or 0, the first-sent time of the datagram that brought the pose, x and y, and z and the
    // rotation.
    private static final int SENT = 1;
    private static final int X_Y = 2;
    private static final int Z_ROTATION = 3;
    private static final int LONGS = 4;

    private long[] slots = new long[2 * LONGS];
    private int size;

    /** The period of 128 ms that a datagram's first-sent time is in. */
    static long period(long sent) {
        return sent >> 7;
    }

    static boolean isInReach(long earlier, long sent) {
        return period(sent) - period(earlier) <= REACH_PERIODS;
    }

    public int size() {
        return size;
    }

    /** The place that an object has or would have. It holds until the next {@link #put}. */
    int find(int index) {
        int mask = slots.length - 1;
        int at = (LONGS * (HashCommon.mix(index >>> RUN_BITS) + index)) & mask;
        while (slots[at] != 0 && slots[at] != key(index)) {
            at = (at + LONGS * PROBE_SLOTS) & mask;
        }
        return at;
    }

    boolean has(int at) {
        return slots[at] != 0;
    }

    long sent(int at) {
        return slots[at + SENT];
    }

    void get(int at, GridPose pose) {
        pose.x = (int) (slots[at + X_Y] >> 32);
        pose.y = (int) slots[at + X_Y];
        pose.z = (int) (slots[at + Z_ROTATION] >> 32);
        pose.rotation = (int) slots[at + Z_ROTATION];
    }

    /** Notes a pose at the place that {@link #find} gave, unless a later one is known. */
    void put(int at, int index, GridPose pose, long sent) {
        boolean added = !has(at);
        if (added || sent >= sent(at)) {
            slots[at] = key(index);
            slots[at + SENT] = sent;
            slots[at + X_Y] = pair(pose.x, pose.y);
            slots[at + Z_ROTATION] = pair(pose.z, pose.rotation);
        }
        if (added && 4 * ++size > 3 * (slots.length / LONGS)) {
            keepThoseInReach(sent);
        }
    }

    /** Makes a new table, which is at most half full. */
    private void keepThoseInReach(long sent) {
        long[] old = slots;
        size = 0;
        for (int at = 0; at < old.length; at += LONGS) {
            old[at] = isInReach(old[at + SENT], sent) ? old[at] : 0;
            size += old[at] == 0 ? 0 : 1;
        }
        size = size > MAX_OBJECTS ? 0 : size;
        slots = new long[LONGS * HashCommon.arraySize(size, 0.5f)];
        for (int at = 0; at < old.length && size > 0; at += LONGS) {
            if (old[at] != 0) {
                System.arraycopy(old, at, slots, find((int) old[at]), LONGS);
            }
        }
    }

    private static long key(int index) {
        return pair(1, index);
    }

    private static long pair(int high, int low) {
        return (long) high << 32 | Integer.toUnsignedLong(low);
    }
}
