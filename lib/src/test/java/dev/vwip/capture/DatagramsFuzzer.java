package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.vwip.capture.Listing.Format;
import dev.vwip.capture.Listing.Option;
import dev.vwip.capture.ip.Endpoints;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.table.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;

/**
 * Any bytes as datagrams in a sound capture, each behind a little-endian u16 of its length and direction. Nothing may
 * be thrown, every line must be JSON, and the datagram lines must encode to the same bytes.
 */
public final class DatagramsFuzzer {
    private static final InetSocketAddress[] ENDS = {
        Endpoints.parse("127.0.0.1:40000").toSocketAddress(),
        Endpoints.parse("127.0.0.1:1253").toSocketAddress()
    };

    private DatagramsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        byte[] capture = capture(data);
        print(capture, Listing.of(Format.TEXT, Option.PACKETS, Option.HEX));
        new String(print(capture, Listing.of(Format.JSONL)), UTF_8).lines().forEach(Table::parseJson);
        byte[] lines = print(capture, Listing.of(Format.JSONL, Option.PACKETS));
        if (lines.length > 0) {
            ByteArrayOutputStream again = new ByteArrayOutputStream();
            new CaptureEncoder(List.of(), warning -> {})
                    .encode(new ByteArrayInputStream(lines), again, CaptureFormat.PCAP);
            assertEquals(
                    String.join("", Made.read(capture).payloads()),
                    String.join("", Made.read(again.toByteArray()).payloads()));
        }
    }

    /** The datagrams of a capture in the form that this target takes. */
    static byte[] sample(byte[] capture) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (UdpDatagram datagram : Made.read(capture).datagrams()) {
            out.write(datagram.length());
            out.write(datagram.length() >> 8 | (datagram.from().port() == 1253 ? 0x80 : 0));
            out.writeBytes(datagram.bytes());
        }
        return out.toByteArray();
    }

    private static byte[] capture(byte[] data) throws IOException {
        ByteArrayOutputStream capture = new ByteArrayOutputStream();
        CaptureWriter writer = CaptureWriter.pcap(capture);
        for (int at = 0; at + 2 < data.length; ) {
            int from = (data[at + 1] >> 7) & 1;
            int length = Math.min((data[at] & 0xff) | (data[at + 1] & 7) << 8, data.length - at - 2);
            writer.write(at * 1000L, ENDS[from], ENDS[1 - from], data, at + 2, length);
            at += 2 + length;
        }
        return capture.toByteArray();
    }

    private static byte[] print(byte[] capture, Listing listing) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new CaptureReader(Set.of(1253), List.of(), problem -> {})
                .print(new ByteArrayInputStream(capture), out, listing);
        return out.toByteArray();
    }
}
