package dev.vwip.capture;

import dev.vwip.capture.file.DamagedCaptureException;
import dev.vwip.capture.file.Decompressor;
import dev.vwip.capture.file.LinkPacket;
import dev.vwip.capture.file.PacketFile;
import dev.vwip.capture.file.StreamWindow;
import dev.vwip.capture.ip.CaptureCounts;
import dev.vwip.capture.ip.IpLayer;
import dev.vwip.capture.ip.UdpDatagram;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Capture files put together byte by byte, with none of the product's writers. */
final class Made {
    /** UDP from port 40000 to 1253, holding the bytes 1 to 20. */
    static final String UDP = "9c40 04e5 001c 0000 0102030405060708 090a0b0c0d0e0f10 11121314";

    static final String PAYLOAD = "0102030405060708090a0b0c0d0e0f1011121314";
    static final String MACS = "020000000001 020000000002";
    static final String IPV4 = ipv4(0, UDP);

    private Made() {}

    /** What the layers up to UDP made of a file. */
    record Read(List<UdpDatagram> datagrams, CaptureCounts counts, String damage) {
        List<String> payloads() {
            return datagrams.stream()
                    .map(datagram -> HexFormat.of().formatHex(datagram.bytes(), datagram.start(), datagram.end()))
                    .toList();
        }
    }

    static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replace(" ", ""));
    }

    static String ipv4(int fragment, String body) {
        return "4500 %04x 0007 %04x 4011 0000 0a000001 0a000002 %s".formatted(20 + hex(body).length, fragment, body);
    }

    static String ipv6(int next, String body) {
        return "60000000 %04x %02x40 20010db8000000000000000000000001 20010db8000000000000000000000002 %s"
                .formatted(hex(body).length, next, body);
    }

    /** Little-endian pcap with a packet a second. */
    static byte[] pcap(int linkType, String... packets) {
        ByteBuffer file = ByteBuffer.allocate(
                24 + Arrays.stream(packets).mapToInt(p -> 16 + hex(p).length).sum());
        file.order(ByteOrder.LITTLE_ENDIAN).put(hex("d4c3b2a1 0200 0400 00000000 00000000 00000400"));
        file.putInt(linkType);
        for (int i = 0; i < packets.length; i++) {
            byte[] packet = hex(packets[i]);
            file.putInt(i).putInt(0).putInt(packet.length).putInt(packet.length).put(packet);
        }
        return file.array();
    }

    /** A pcapng block whose body is 32-bit words and then bytes. */
    static byte[] block(ByteOrder order, int type, int[] words, String bytes) {
        int length = 12 + 4 * words.length + ((hex(bytes).length + 3) & ~3);
        ByteBuffer block = ByteBuffer.allocate(length).order(order).putInt(type).putInt(length);
        Arrays.stream(words).forEach(block::putInt);
        return block.put(hex(bytes)).putInt(length - 4, length).array();
    }

    static byte[] join(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    static Read read(byte[] file) throws IOException {
        return read(new ByteArrayInputStream(file));
    }

    static Read read(InputStream file) throws IOException {
        CaptureCounts counts = new CaptureCounts();
        IpLayer ip = new IpLayer(counts);
        List<UdpDatagram> datagrams = new ArrayList<>();
        try (InputStream content = Decompressor.open(file)) {
            PacketFile container = PacketFile.open(new StreamWindow(content, () -> {}));
            for (LinkPacket packet = container.next(); packet != null; packet = container.next()) {
                counts.packets++;
                UdpDatagram d = ip.datagram(packet);
                if (d != null) {
                    byte[] kept = Arrays.copyOfRange(d.bytes(), d.start(), d.end());
                    datagrams.add(new UdpDatagram(d.number(), d.epochNanos(), d.from(), d.to(), kept, 0, kept.length));
                }
            }
        } catch (DamagedCaptureException e) {
            return new Read(datagrams, counts, e.getMessage());
        }
        ip.finish();
        return new Read(datagrams, counts, "");
    }
}
