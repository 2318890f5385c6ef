package dev.vwip.capture.decode;

import dev.vwip.capture.ip.UdpDatagram;
import java.io.Flushable;
import java.io.IOException;

/** Takes what a {@link CaptureDecoder} finds. It is flushed whenever the decoder is about to wait for input. */
public interface MessageSink extends Flushable {
    /** Comes once for each message, before the datagram that completed it. */
    void message(MessageView message) throws IOException;

    default void packet(PacketView packet) throws IOException {}

    /** A datagram between MXP peers that is not a header followed by whole frames. */
    default void malformed(UdpDatagram datagram, long elapsedNanos) throws IOException {}

    @Override
    default void flush() throws IOException {}
}
