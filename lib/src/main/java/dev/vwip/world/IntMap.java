package dev.vwip.world;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A map from non-zero ints that allocates nothing to look one up. */
final class IntMap<V> {
    private int[] keys = new int[8];
    private @Nullable Object[] values = new Object[8];
    private int size;

    int size() {
        return size;
    }

    boolean contains(int key) {
        return keys[find(key)] != 0;
    }

    @Nullable
    V get(int key) {
        return at(find(key));
    }

    void put(int key, V value) {
        int slot = find(key);
        size += keys[slot] == 0 ? 1 : 0;
        keys[slot] = key;
        values[slot] = value;
        if (size * 3L > keys.length * 2L) {
            resize(keys.length * 2);
        }
    }

    void remove(int key) {
        int hole = find(key);
        if (keys[hole] == 0) {
            return;
        }
        int mask = keys.length - 1;
        for (int slot = (hole + 1) & mask; keys[slot] != 0; slot = (slot + 1) & mask) {
            if (((slot - home(keys[slot])) & mask) >= ((slot - hole) & mask)) {
                keys[hole] = keys[slot];
                values[hole] = values[slot];
                hole = slot;
            }
        }
        keys[hole] = 0;
        values[hole] = null;
        if (--size < keys.length / 16) {
            resize(keys.length / 2);
        }
    }

    /** A copy of the values that pass a test. */
    List<V> values(Predicate<V> wanted) {
        List<V> found = new ArrayList<>();
        for (int slot = 0; slot < keys.length; slot++) {
            V value = at(slot);
            if (value != null && wanted.test(value)) {
                found.add(value);
            }
        }
        return found;
    }

    @SuppressWarnings("unchecked") // Only put stores values.
    private @Nullable V at(int slot) {
        return (V) values[slot];
    }

    private int home(int key) {
        int mixed = key * 0x9e3779b9;
        return (mixed ^ (mixed >>> 16)) & (keys.length - 1);
    }

    private int find(int key) {
        int slot = home(key);
        while (keys[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }

    private void resize(int capacity) {
        int[] oldKeys = keys;
        @Nullable Object[] oldValues = values;
        keys = new int[capacity];
        values = new Object[capacity];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldKeys[i] != 0) {
                int slot = find(oldKeys[i]);
                keys[slot] = oldKeys[i];
                values[slot] = oldValues[i];
            }
        }
    }
}
