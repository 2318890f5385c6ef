package dev.vwip.capture.decode;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/**
 * The packet ids of all flows, in bounded memory. Ids have gaps and may come in any order, so they are kept as 64-bit
 * blocks in a hash table. A full table becomes the old one, and the one before it is forgotten.
 */
public final class SeenPackets {
    /** At least this many of the latest datagrams are remembered, and 64 times as many where ids have no gaps. */
    public static final int REMEMBERED = 1 << 18;

    private Long2LongOpenHashMap current = new Long2LongOpenHashMap();
    private Long2LongOpenHashMap old = new Long2LongOpenHashMap();

    public boolean contains(int flow, int packet) {
        long key = (long) flow << 32 | packet >>> 6;
        return ((current.get(key) | old.get(key)) & 1L << packet) != 0;
    }

    /** Returns whether the id is new to the flow. */
    public boolean add(int flow, int packet) {
        long key = (long) flow << 32 | packet >>> 6;
        long bit = 1L << packet;
        long block = current.get(key);
        if (((block | old.get(key)) & bit) != 0) {
            return false;
        }
        current.put(key, block | bit);
        if (current.size() == REMEMBERED) {
            old = current;
            current = new Long2LongOpenHashMap();
        }
        return true;
    }
}
