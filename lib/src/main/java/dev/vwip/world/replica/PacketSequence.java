package dev.vwip.world.replica;

/**
 * Turns one peer's 32-bit packet ids, which wrap, into numbers that only rise. An object may be still for any number of
 * packets, so the id that last changed it cannot be compared with a new one as it is.
 */
public final class PacketSequence {
    /** No datagram is overtaken by more than this many. An id that is further behind has come round again. */
    private static final int MAX_OVERTAKEN = 1 << 24;

    private long newest;

    void copyFrom(PacketSequence other) {
        newest = other.newest;
    }

    public long unwrap(int packetId) {
        int ahead = packetId - (int) newest;
        if (ahead < 0 && ahead >= -MAX_OVERTAKEN && newest != 0) {
            return newest + ahead;
        }
        newest += Integer.toUnsignedLong(ahead);
        return newest;
    }
}
