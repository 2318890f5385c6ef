package dev.vwip.transport;

import java.net.InetSocketAddress;

/**
 * Protocol logic with no I/O: it is given datagrams and the time, and hands back datagrams and its next deadline.
 * One thread at a time drives it. Times are nanoseconds since 1970, from a clock that never steps.
 */
public interface Node {
    /** The deadline of a node that waits only for datagrams. */
    long NEVER = Long.MAX_VALUE;

    /**
     * Called once, before anything else.
     *
     * @param local the address that the node is reached at
     * @param wake asks, from any thread, for a {@link #poll} soon
     */
    default void start(InetSocketAddress local, Runnable wake) {}

    /** Takes one datagram. The array is the caller's again on return, and a {@link #poll} follows soon. */
    void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos);

    /** Does what is due, and returns when it next wants to be polled. */
    long poll(long nowNanos, Outbox out);

    /** Called last, on its event loop, when the socket that {@code dev.vwip.net.Network.connect} gave it is closed. */
    default void socketClosed() {}
}
