package dev.vwip.transport.session;

import java.util.Arrays;

/**
 * The newest packet ids of one peer, in bounded memory. Ids may have gaps and may wrap, so they are kept in a sorted
 * ring; the usual id is the highest yet, and is appended.
 */
final class SeenIds {
    enum Verdict {
        FRESH,
        REPEATED,
        /** Older than all that are remembered, so that nobody can tell. */
        FORGOTTEN
    }

    private final int capacity;
    private int[] ring = new int[8];
    private int head;
    private int size;
    private int newest;

    /** How many consecutive ids, up to the newest, are yet to be written to the ring. */
    private int unwritten;

    /** The capacity is a power of two. */
    SeenIds(int capacity) {
        this.capacity = capacity;
    }

    /** Remembers an id if it directly follows the newest, as most do, without touching the ring. */
    boolean addIfNext(int id) {
        if (size == 0 || id != newest + 1) {
            return false;
        }
        newest = id;
        if (++unwritten == capacity) {
            write();
        }
        return true;
    }

    Verdict check(int id) {
        write();
        int place = place(id);
        if (place < size && get(place) == id) {
            return Verdict.REPEATED;
        }
        return place == 0 && size == capacity ? Verdict.FORGOTTEN : Verdict.FRESH;
    }

    /** Remembers an id that is fresh. */
    void add(int id) {
        write();
        insert(id);
        newest = get(size - 1);
    }

    private void write() {
        while (unwritten > 0) {
            insert(newest - --unwritten);
        }
    }

    private void insert(int id) {
        if (size == capacity) {
            head++;
            size--;
        } else if (size == ring.length) {
            ring = Arrays.copyOf(ring, size * 2);
        }
        int place = place(id);
        for (int i = size++; i > place; i--) {
            set(i, get(i - 1));
        }
        set(place, id);
    }

    private int place(int id) {
        if (size == 0 || id - get(size - 1) > 0) {
            return size;
        }
        int low = 0;
        for (int high = size - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (id - get(middle) > 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int get(int i) {
        return ring[(head + i) & (ring.length - 1)];
    }

    private void set(int i, int id) {
        ring[(head + i) & (ring.length - 1)] = id;
    }
}
