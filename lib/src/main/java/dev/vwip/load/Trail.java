package dev.vwip.load;

import dev.vwip.wire.Vec3;
import java.util.UUID;

/**
 * The recent steps of one moving object, each with the time that it was due. A movement has no room for a timestamp
 * that would survive quantisation, so an observer finds the location that it was sent here. One thread adds steps, and
 * any may read them.
 */
final class Trail {
    static final int NONE = -1;

    /** Longer than the silence that ends a session. */
    private static final double REMEMBERED_SECONDS = 6.4;
    /** Half of the centimetre that the extension rounds to, and a little for shifting between bubbles. */
    private static final float TOLERANCE_METRES = 0.006f;

    final UUID id;

    private final float[] locations;
    private final long[] dueNanos;
    private final int mask;
    private volatile int newest;
    private volatile boolean ended;

    /** Step 0 is where it starts, and is no movement. */
    Trail(UUID id, Vec3 start, double rate) {
        this.id = id;
        int capacity = 2 * Integer.highestOneBit(Math.max(8, (int) (rate * REMEMBERED_SECONDS) - 1));
        mask = capacity - 1;
        locations = new float[3 * capacity];
        dueNanos = new long[capacity];
        put(0, start, 0);
    }

    /** A step that an observer could not tell from the last is left out. */
    void add(Vec3 location, long due) {
        int last = newest;
        if (!isAt(last, location.x(), location.y(), location.z())) {
            put(last + 1, location, due);
            newest = last + 1;
        }
    }

    /** It has got here by other means than a movement. */
    void relocate(Vec3 location) {
        put(newest, location, due(newest));
    }

    private void put(int step, Vec3 location, long due) {
        int slot = step & mask;
        locations[3 * slot] = location.x();
        locations[3 * slot + 1] = location.y();
        locations[3 * slot + 2] = location.z();
        dueNanos[slot] = due;
    }

    int newest() {
        return newest;
    }

    Vec3 location() {
        int at = 3 * (newest & mask);
        return new Vec3(locations[at], locations[at + 1], locations[at + 2]);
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
        return dueNanos[Math.max(step, oldest(newest)) & mask];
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
        return near(locations[at], x) && near(locations[at + 2], z) && near(locations[at + 1], y);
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
