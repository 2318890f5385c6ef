package dev.vwip.transport.path;

import dev.vwip.wire.codec.Packets;

/**
 * How large a path's datagrams may be. Many paths drop large ones without a word, so a size above {@link #SAFE_BYTES}
 * is used only while probes of that size arrive, as in RFC 8899.
 */
public final class DatagramSize {
    /** Fits IPv6's smallest MTU, with room for a tunnel. */
    public static final int SAFE_BYTES = 1200;

    /** The lowest limit: a full frame fits beside the longest list of packet ids. */
    public static final int MIN_BYTES = 576;

    private static final int MISSES_TO_FALL_BACK = 2;
    private static final long RECHECK_NANOS = 2_500_000_000L;
    private static final long RETRY_NANOS = 30_000_000_000L;

    private int limit = Packets.MAX_SENT_BYTES;
    private boolean proven;
    private int misses;
    private long probeAt;

    /** Lowers the limit. */
    public void limit(int bytes) {
        limit = Math.min(limit, bytes);
    }

    /**
     * The size of guaranteed datagrams. It never grows: 0.5 tells a repeat by its packet id, so a datagram that has
     * been sent cannot be cut up when the path turns out to be narrow.
     */
    public int safeBytes() {
        return Math.min(limit, SAFE_BYTES);
    }

    /** The size of datagrams that are sent once. */
    public int bytes() {
        return proven ? limit : safeBytes();
    }

    /** When the next probe is due. */
    public long probeAt() {
        return limit > SAFE_BYTES ? probeAt : Long.MAX_VALUE;
    }

    /** Notes that a probe goes, and returns its size. */
    public int probe(long now) {
        probeAt = now + RECHECK_NANOS;
        return limit;
    }

    public void probeArrived() {
        proven = true;
        misses = 0;
    }

    /** Returns whether this loss is the one that shows the path to be narrow. */
    public boolean probeLost(long now) {
        misses++;
        proven &= misses < MISSES_TO_FALL_BACK;
        probeAt = misses > MISSES_TO_FALL_BACK ? now + RETRY_NANOS : now;
        return misses == MISSES_TO_FALL_BACK;
    }

    /** The peer is on another path. */
    public void forget() {
        proven = false;
        misses = 0;
        probeAt = 0;
    }
}
