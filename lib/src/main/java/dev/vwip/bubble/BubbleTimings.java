package dev.vwip.bubble;

/** Is told how long things take in a bubble. The calls come on the bubble's thread or its storage's, and must be quick. */
public interface BubbleTimings {
    /** Measures nothing. */
    BubbleTimings NONE = () -> 0;

    /** A stopwatch, since a bubble's own time stands still while it works. */
    long nowNanos();

    /** The time of one tick, in which the movements of a part of the world and the waiting messages are sent. */
    default void tick(long nanos) {}

    /** The time from a datagram to a peer until its acknowledgement. */
    default void roundTrip(long nanos) {}

    /** The time that the storage took to make a group of changes durable, or to fail. */
    default void commit(long nanos) {}
}
