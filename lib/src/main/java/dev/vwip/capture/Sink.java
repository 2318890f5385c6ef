package dev.vwip.capture;

import java.io.Flushable;
import java.io.IOException;

/** Takes what a {@link Decoder} finds. It is flushed whenever the decoder is about to wait for input. */
interface Sink extends Flushable {
    /** Comes once for each message, before the datagram that completed it. */
    void message(MessageView message) throws IOException;

    default void packet(PacketView packet) throws IOException {}

    /** A datagram between MXP peers that is not a header followed by whole frames. */
    default void malformed(Datagram datagram, long elapsedNanos) throws IOException {}

    @Override
    default void flush() throws IOException {}
}
