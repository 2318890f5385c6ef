package dev.vwip.capture.print;

import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.ip.UdpDatagram;

/** One way of writing a capture as lines. Each call appends whole lines, or none, to the output that it was given. */
interface LineFormat {
    /** Comes before the datagram that completed the message. */
    void message(MessageView message);

    /** Is called only when datagrams are listed. Its lines go before those of its messages. */
    void packet(PacketView packet, Utf8Buffer out);

    /** Is called only when datagrams are listed. */
    void malformed(UdpDatagram datagram, long elapsedNanos, Utf8Buffer out);
}
