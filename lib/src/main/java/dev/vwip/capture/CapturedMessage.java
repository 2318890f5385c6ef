package dev.vwip.capture;

import dev.vwip.wire.Message;

/**
 * A whole message in a capture. Time and packet are those of the datagram that completed it.
 *
 * @param connection numbers the capture's connections; it is the same for both directions of one
 * @param packet the packet id, which an ACKNOWLEDGE names
 * @param id the message id, which a response names
 */
public record CapturedMessage(
        long epochNanos,
        Endpoint from,
        Endpoint to,
        int connection,
        int session,
        int packet,
        int id,
        Message message) {}
