package dev.vwip.transport;

import java.net.InetSocketAddress;

/** Where a {@link Node} puts its datagrams. */
@FunctionalInterface
public interface Outbox {
    /**
     * Sends the first {@code length} bytes as datagrams of {@code segmentBytes} each; the last may be shorter. The
     * array is the caller's again on return.
     */
    void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes);

    /** Sends one datagram. */
    default void send(InetSocketAddress to, byte[] bytes, int length) {
        send(to, bytes, length, length);
    }
}
