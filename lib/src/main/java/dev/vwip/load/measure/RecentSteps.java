package dev.vwip.load.measure;

import dev.vwip.wire.Pose;
import java.lang.invoke.VarHandle;

/**
 * A copy of every avatar's last few steps, side by side. Nearly every update is of one of these, and here it is found in
 * memory that all observers keep in the cache, where each {@link Trail} would be a wait of its own. One thread puts a
 * column's steps, and any may read them.
 */
final class RecentSteps {
    /** The column of an object that has none. */
    static final int NO_COLUMN = -1;

    static final long NOT_FOUND = Long.MIN_VALUE;

    private static final int KEPT = 8;
    private static final long BEING_WRITTEN = -1;

    /** For each step: its number and y, then x and z, then when it was due. */
    private final long[] steps;

    RecentSteps(int columns) {

        steps = new long[3 * KEPT * columns];
    }

    void put(int column, int step, float x, float y, float z, long due) {
        int at = at(column, step);
        steps[at] = BEING_WRITTEN;
        VarHandle.storeStoreFence();
        steps[at + 1] = Trail.pair(Float.floatToRawIntBits(z), x);
        steps[at + 2] = due;
        VarHandle.storeStoreFence();
        steps[at] = Trail.pair(step, y);
    }

    /** When a step was due, if it is here and at this location. */
    long due(int column, int step, Pose pose) {
        int at = at(column, step);
        long head = steps[at];
        VarHandle.loadLoadFence();
        long place = steps[at + 1];
        long due = steps[at + 2];
        VarHandle.loadLoadFence();
        return head >> 32 == step && steps[at] == head && Trail.isAt(place, head, pose.x, pose.y, pose.z)
                ? due
                : NOT_FOUND;
    }

    private static int at(int column, int step) {
        return 3 * (column * KEPT + (step & (KEPT - 1)));
    }
}
