package dev.vwip.capture;

/**
 * The packet ids of all flows, in bounded memory. Ids have gaps and may come in any order, so they are kept as 64-bit
 * blocks in a hash table. A full table becomes the old one, and the one before it is forgotten.
 */
final class SeenPackets {
    /** At least this many of the latest datagrams are remembered, and 64 times as many where ids have no gaps. */
    static final int REMEMBERED = 1 << 18;

    private Blocks current = new Blocks(1 << 8);
    private Blocks old = new Blocks(1);

    /** Returns whether the id is new to the flow, whose serial number must be positive. */
    boolean add(int flow, int packet) {
        long key = (long) flow << 32 | packet >>> 6;
        long bit = 1L << packet;
        if (((current.get(key) | old.get(key)) & bit) != 0) {
            return false;
        }
        current.set(key, bit);
        if (current.size == REMEMBERED) {
            old = current;
            current = new Blocks(1 << 8);
        } else if (current.size * 2 > current.keys.length) {
            current = current.doubled();
        }
        return true;
    }

    private static final class Blocks {
        private final long[] keys;
        private final long[] bits;
        private int size;

        Blocks(int capacity) {
            keys = new long[capacity];
            bits = new long[capacity];
        }

        long get(long key) {
            return bits[slot(key)];
        }

        void set(long key, long more) {
            int slot = slot(key);
            size += keys[slot] == 0 ? 1 : 0;
            keys[slot] = key;
            bits[slot] |= more;
        }

        Blocks doubled() {
            Blocks larger = new Blocks(keys.length * 2);
            for (int i = 0; i < keys.length; i++) {
                if (keys[i] != 0) {
                    larger.set(keys[i], bits[i]);
                }
            }
            return larger;
        }

        private int slot(long key) {
            int slot = (int) ((key * 0x9e3779b97f4a7c15L) >>> 40) & (keys.length - 1);
            while (keys[slot] != key && keys[slot] != 0) {
                slot = (slot + 1) & (keys.length - 1);
            }
            return slot;
        }
    }
}
