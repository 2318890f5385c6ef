package dev.vwip.bubble.fanout;

import dev.vwip.bubble.peer.Peer;
import dev.vwip.world.space.WorldObject;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Who sees which of a range of a tick's rows: for each viewer's slot, runs of neighbouring rows. */
final class Shares {
    private static final int UNTOUCHED = -1;

    private final BitSet touched = new BitSet();

    // By viewer slot: where its last run ends, its runs as start and end pairs without that end, and how many ints
    // those are.
    private int[] runEnd = new int[0];
    private int[][] runs = new int[0][];
    private int[] runInts = new int[0];

    /** Forgets the last tick, and deals out these rows. In a crowd, long stretches of them have the same observers. */
    void deal(List<WorldObject<Peer>> moved, int from, int to, int slots) {
        clear(slots);
        for (int row = from, end; row < to; row = end) {
            WorldObject<Peer> object = moved.get(row);
            end = row + 1;
            while (end < to && object.hasObserversOf(moved.get(end))) {
                end++;
            }
            distribute(row, end, object.observers(), object.observerCount());
        }
    }

    /** The slots that have a share. */
    BitSet touched() {
        return touched;
    }

    /**
     * Adds a slot's runs to the first {@code ints} of an array, which are of earlier rows, and returns how many it then has. A run
     * that goes on from the last one there becomes one with it.
     */
    int append(int slot, int[] share, int ints) {
        int count = runInts[slot];
        if (count == 0) {
            return ints;
        }
        int joined = ints > 0 && share[ints - 1] == runs[slot][0] ? 1 : 0;
        System.arraycopy(runs[slot], joined, share, ints - joined, count - joined);
        int last = ints + count - 2 * joined;
        share[last] = runEnd[slot];
        return last + 1;
    }

    private void distribute(int row, int end, int[] observers, int count) {
        int[] ends = runEnd;
        for (int i = 0; i < count; i++) {
            int slot = observers[i];
            if (ends[slot] != row) {
                startRun(slot, row);
            }
            ends[slot] = end;
        }
    }

    private void startRun(int slot, int row) {
        if (runEnd[slot] == UNTOUCHED) {
            touched.set(slot);
        } else {
            push(slot, runEnd[slot]);
        }
        push(slot, row);
    }

    private void push(int slot, int row) {
        if (runInts[slot] == runs[slot].length) {
            runs[slot] = Arrays.copyOf(runs[slot], runInts[slot] * 2);
        }
        runs[slot][runInts[slot]++] = row;
    }

    private void clear(int slots) {
        for (int slot = touched.nextSetBit(0); slot >= 0; slot = touched.nextSetBit(slot + 1)) {
            runEnd[slot] = UNTOUCHED;
            runInts[slot] = 0;
        }
        touched.clear();
        if (runEnd.length < slots) {
            runEnd = new int[2 * slots];
            runInts = new int[2 * slots];
            runs = new int[2 * slots][8];
            Arrays.fill(runEnd, UNTOUCHED);
        }
    }
}
