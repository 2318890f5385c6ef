package dev.vwip.load.measure;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.UUID;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The objects that the bubble shows one observer, and the last step that it has seen of each. A crowd has a watch for
 * every pair, far more than fit a cache, so they lie in flat arrays: finding one costs a single wait for memory.
 */
public final class WatchTable {
    private static final int FIRST_SLOTS = 16;

    /** Up to here, looking at every slot is quicker than hashing. */
    private static final int FEW_SLOTS = 64;

    /** Neighbouring indexes get neighbouring slots, in runs this long, because movements come in the order of indexes. */
    private static final int RUN_BITS = 5;

    /** Odd, so that probing reaches every slot, and long enough to step over a run. */
    private static final int STRIDE = (1 << RUN_BITS) + 1;

    /** For each slot: a key, or 0; then the trail's column and the step seen. */
    private long[] slots = new long[2 * FIRST_SLOTS];

    private @Nullable Trail[] trails = new Trail[FIRST_SLOTS];
    private int mask = FIRST_SLOTS - 1;
    private int size;

    /** Ids are random, so 63 bits of them tell one from another. */
    public static long key(UUID id) {
        return (id.getMostSignificantBits() ^ (id.getLeastSignificantBits() * 0x9e3779b97f4a7c15L)) | Long.MIN_VALUE;
    }

    public static long key(int objectIndex) {
        return Integer.toUnsignedLong(objectIndex) | Long.MIN_VALUE;
    }

    int size() {
        return size;
    }

    /** The slot that a key has or would have. It holds until the next {@link #add} or {@link #remove}. */
    int find(long key) {
        int slot = (int) ((((key >>> RUN_BITS) * 0x9e3779b97f4a7c15L) >>> 40) + key) & mask;
        while (slots[2 * slot] != 0 && slots[2 * slot] != key) {
            slot = (slot + STRIDE) & mask;
        }
        return slot;
    }

    boolean isEmpty(int slot) {
        return slots[2 * slot] == 0;
    }

    /** Null for an empty slot. */
    @Nullable
    Trail trail(int slot) {
        return trails[slot];
    }

    int seen(int slot) {
        return (int) slots[2 * slot + 1];
    }

    void setSeen(int slot, int seen) {
        slots[2 * slot + 1] = ((long) column(slot) << 32) | seen;
    }

    int column(int slot) {
        return (int) (slots[2 * slot + 1] >> 32);
    }

    /** Adds an object that is not watched yet. */
    void add(long key, Trail trail, int seen) {
        if (++size * 4 > trails.length * 3) {
            grow();
        }
        place(key, ((long) trail.column << 32) | seen, trail);
    }

    void remove(int slot) {
        clear(slot);
        for (int next = (slot + STRIDE) & mask; trails[next] != null; next = (next + STRIDE) & mask) {
            Trail trail = trails[next];
            long key = slots[2 * next];
            clear(next);
            place(key, slots[2 * next + 1], trail);
        }
        size--;
    }

    void skipToNewest() {
        for (int slot = 0; slot <= mask; slot++) {
            Trail trail = trails[slot];
            if (trail != null) {
                setSeen(slot, trail.newest());
            }
        }
    }

    /** Tells whether a trail is watched, until the next change. */
    Predicate<Trail> asSet() {
        Collection<@Nullable Trail> all = Arrays.<@Nullable Trail>asList(trails);
        return (trails.length <= FEW_SLOTS ? all : new HashSet<>(all))::contains;
    }

    /** Removes every watch, and hands on its trail and the step seen. */
    void drain(ObjIntConsumer<Trail> last) {
        for (int slot = 0; slot <= mask; slot++) {
            Trail trail = trails[slot];
            if (trail != null) {
                last.accept(trail, seen(slot));
                clear(slot);
            }
        }
        size = 0;
    }

    private void grow() {
        int capacity = 2 * trails.length;
        long[] oldSlots = slots;
        @Nullable Trail[] oldTrails = trails;
        slots = new long[2 * capacity];
        trails = new Trail[capacity];
        mask = capacity - 1;
        for (int i = 0; i < oldTrails.length; i++) {
            if (oldTrails[i] != null) {
                place(oldSlots[2 * i], oldSlots[2 * i + 1], oldTrails[i]);
            }
        }
    }

    private void place(long key, long value, @Nullable Trail trail) {
        int slot = find(key);
        slots[2 * slot] = key;
        slots[2 * slot + 1] = value;
        trails[slot] = trail;
    }

    private void clear(int slot) {
        slots[2 * slot] = 0;
        trails[slot] = null;
    }
}
