package dev.vwip.load.measure;

import dev.vwip.wire.Vec3;
import java.util.UUID;

/**
 * The recent steps of one moving object, each with the time that it was due. A movement has no room for a timestamp
 * that would survive quantisation, so an observer finds the location that it was sent here. One thread adds steps, and
 * any may read them.
 */
public final class Trail {
    static final int NONE = -1;

    /** Longer than the silence that ends a session. */
    private static final double REMEMBERED_SECONDS = 6.4;
    /** Half of the centimetre that the extension rounds to, and a little for shifting between bubbles. */
    private static final float TOLERANCE_METRES = 0.006f;

    public final UUID id;
    final int column;

    private final RecentSteps recent;

    /** For each step: x and z, y, and the time. They lie together, so that a match waits for memory once. */
    private final long[] steps;

    private final int mask;
    private volatile int newest;
    private volatile boolean ended;

    /** Step 0 is where it starts, and is no movement. */
    Trail(UUID id, Vec3 start, double rate, RecentSteps recent, int column) {
        this.id = id;
        this.recent = recent;
        this.column = column;
        int capacity = 2 * Integer.highestOneBit(Math.max(8, (int) (rate * REMEMBERED_SECONDS) - 1));
        mask = capacity - 1;
        steps = new long[3 * capacity];
        put(0, start.x(), start.y(), start.z(), 0);
    }

    /** A step that an observer could not tell from the last is left out. */
    public void add(float x, float y, float z, long due) {
        int last = newest;
        if (!isAt(last, x, y, z)) {
            put(last + 1, x, y, z, due);
            newest = last + 1;
        }
    }

    /** It has got here by other means than a movement. */
    public void relocate(Vec3 location) {
        put(newest, location.x(), location.y(), location.z(), due(newest));
    }

    private void put(int step, float x, float y, float z, long due) {
        int at = 3 * (step & mask);
        steps[at] = pair(Float.floatToRawIntBits(z), x);
        steps[at + 1] = pair(0, y);
        steps[at + 2] = due;
        if (column != RecentSteps.NO_COLUMN) {
            recent.put(column, step, x, y, z, due);
        }
    }

    static long pair(int high, float low) {
        return ((long) high << 32) | Integer.toUnsignedLong(Float.floatToRawIntBits(low));
    }

    int newest() {
        return newest;
    }

    Vec3 location() {
        int at = 3 * (newest & mask);
        return new Vec3(low(steps[at]), low(steps[at + 1]), low(steps[at] >> 32));
    }

    /** The first step after {@code seen} that is at this location, or {@link #NONE}. */
    int next(int seen, float x, float y, float z) {
        int last = newest;
        for (int step = Math.max(seen + 1, oldest(last)); step <= last; step++) {
            if (isAt(step, x, y, z)) {
                return step;
            }
        }
        return NONE;
    }

    /** The last step at this location, or {@link #NONE}. */
    int latest(float x, float y, float z) {
        int last = newest;
        for (int step = last; step >= oldest(last); step--) {
            if (isAt(step, x, y, z)) {
                return step;
            }
        }
        return NONE;
    }

    /** When a step was due. One that has been forgotten gets the oldest time that is known. */
    long due(int step) {
        return steps[3 * (Math.max(step, oldest(newest)) & mask) + 2];
    }

    /** How many steps after {@code seen} were due by {@code time}. */
    int dueBy(int seen, long time) {
        int step = newest;
        while (step > seen && due(step) > time) {
            step--;
        }
        return step - seen;
    }

    /** The slot after the newest may be being written. */
    private int oldest(int last) {
        return Math.max(0, last + 1 - mask);
    }

    private boolean isAt(int step, float x, float y, float z) {
        int at = 3 * (step & mask);
        return isAt(steps[at], steps[at + 1], x, y, z);
    }

    /** Takes a step's z and x as a pair, and its y as the low half of another. */
    static boolean isAt(long sentZx, long sentY, float x, float y, float z) {
        return near(low(sentZx), x) && near(low(sentZx >> 32), z) && near(low(sentY), y);
    }

    private static float low(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    /** Far from the origin, a float's own steps count too. */
    private static boolean near(float sent, float seen) {
        return Math.abs(sent - seen) <= TOLERANCE_METRES + Math.abs(sent) * 2e-7f;
    }

    /** The object has gone, and nobody ought to see it. */
    void end() {
        ended = true;
    }

    boolean hasEnded() {
        return ended;
    }
}
