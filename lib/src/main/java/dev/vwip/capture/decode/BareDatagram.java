package dev.vwip.capture.decode;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.file.LinkPacket;
import dev.vwip.capture.file.StreamWindow;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.WireException;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.io.IOException;

/** A file in no capture format, which may still be one datagram with nothing around it. */
final class BareDatagram {
    private BareDatagram() {}

    static UdpDatagram read(StreamWindow window) throws IOException {
        boolean tooLong = window.has(Packets.MAX_BYTES + 1);
        byte[] bytes = window.bytes();
        int start = window.position();
        try {
            new PacketReader().wrap(bytes, start, window.available());
        } catch (WireException e) {
            throw new BadInputException(refusal(window, tooLong, e), e);
        }
        return new UdpDatagram(
                1, LinkPacket.NO_TIME, Endpoint.NONE, Endpoint.NONE, bytes, start, start + window.available());
    }

    private static String refusal(StreamWindow window, boolean tooLong, WireException asDatagram) {
        if (window.available() == 0) {
            return "the file is empty";
        }
        if (window.available() > 1 && window.u8(0) == '{' && window.u8(1) == '"') {
            return "this is JSON, not a capture; `capture encode` turns JSON Lines into one";
        }
        return "neither pcap nor pcapng"
                + (tooLong ? "" : ", nor a bare MXP datagram (" + asDatagram.getMessage() + ")");
    }
}
