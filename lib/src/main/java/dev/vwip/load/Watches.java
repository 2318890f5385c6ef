package dev.vwip.load;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The objects that one observer watches, and the last step that it has seen of each. A crowd has a watch for every
 * pair, far more than fit a cache, so they lie in flat arrays: finding one costs a single wait for memory.
 */
final class Watches {
    private static final long SHOWN = 1L << 32;

    /** For each slot: the key of an id, or 0; then the step seen and whether the bubble shows the object. */
    private long[] slots = new long[16];

    private @Nullable Trail[] trails = new Trail[8];
    private int size;

    int size() {
        return size;
    }

    /** The slot that an id has or would have. It holds until the next {@link #add} or {@link #remove}. */
    int find(UUID id) {
        return find(key(id));
    }

    /** Null for an empty slot. */
    @Nullable
    Trail trail(int slot) {
        return trails[slot];
    }

    int seen(int slot) {
        return (int) slots[2 * slot + 1];
    }

    boolean isShown(int slot) {
        return (slots[2 * slot + 1] & SHOWN) != 0;
    }

    void set(int slot, int seen, boolean shown) {
        slots[2 * slot + 1] = Integer.toUnsignedLong(seen) | (shown ? SHOWN : 0);
    }

    /** Adds an object that is not watched yet. */
    void add(Trail trail, int seen, boolean shown) {
        if (++size * 3 > trails.length * 2) {
            grow();
        }
        set(place(key(trail.id), 0, trail), seen, shown);
    }

    void remove(int slot) {
        size--;
        clear(slot);
        for (int next = following(slot); trails[next] != null; next = following(next)) {
            Trail trail = trails[next];
            long key = slots[2 * next];
            clear(next);
            place(key, slots[2 * next + 1], trail);
        }
    }

    List<UUID> ids() {
        return Arrays.stream(trails)
                .filter(Objects::nonNull)
                .map(trail -> requireNonNull(trail).id)
                .toList();
    }

    private void grow() {
        long[] oldSlots = slots;
        @Nullable Trail[] oldTrails = trails;
        slots = new long[2 * oldSlots.length];
        trails = new Trail[2 * oldTrails.length];
        for (int i = 0; i < oldTrails.length; i++) {
            if (oldTrails[i] != null) {
                place(oldSlots[2 * i], oldSlots[2 * i + 1], oldTrails[i]);
            }
        }
    }

    private int place(long key, long value, @Nullable Trail trail) {
        int slot = find(key);
        slots[2 * slot] = key;
        slots[2 * slot + 1] = value;
        trails[slot] = trail;
        return slot;
    }

    private void clear(int slot) {
        slots[2 * slot] = 0;
        trails[slot] = null;
    }

    private int find(long key) {
        int slot = (int) (key >>> 32) & (trails.length - 1);
        while (slots[2 * slot] != 0 && slots[2 * slot] != key) {
            slot = following(slot);
        }
        return slot;
    }

    private int following(int slot) {
        return (slot + 1) & (trails.length - 1);
    }

    /** Ids are random, so 63 bits of them tell one from another. */
    private static long key(UUID id) {
        return ((id.getMostSignificantBits() ^ id.getLeastSignificantBits()) * 0x9e3779b97f4a7c15L) | 1;
    }
}
