package dev.vwip.bubble.peer;

/**
 * How a bubble shares out its heap.
 *
 * @param bytes what may live long: the heap, less the collector's room for new objects
 */
public record MemoryBudget(long bytes) {
    private static final long MAX_YOUNG_BYTES = 128 << 20;

    /** A participant, and the two ended sessions that may linger beside it. */
    private static final int CONNECTION_BYTES = 8 << 10;

    public static MemoryBudget ofHeap(long heapBytes) {
        return new MemoryBudget(heapBytes - Math.min(heapBytes / 3, MAX_YOUNG_BYTES));
    }

    public long objects() {
        return bytes / 2;
    }

    public long objectsPerParticipant() {
        return objects() / 2;
    }

    /** Who sees what. */
    public long views() {
        return bytes / 8;
    }

    /** All that sessions hold: messages that wait to be sent, and {@link #incoming}. */
    public long sessions() {
        return bytes / 6;
    }

    /** Messages that have begun to arrive, or are held back. */
    public long incoming() {
        return bytes / 24;
    }

    public long schemas() {
        return bytes / 24;
    }

    /** Changes that wait for the end of a handover. */
    public long deferred() {
        return bytes / 64;
    }

    /** What rules keep about users. */
    public long records() {
        return bytes / 32;
    }

    public int connections() {
        return (int) Math.min(Integer.MAX_VALUE, bytes / 6 / CONNECTION_BYTES);
    }
}
