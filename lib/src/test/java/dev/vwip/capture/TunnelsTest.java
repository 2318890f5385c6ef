package dev.vwip.capture;

import static dev.vwip.capture.Made.MACS;
import static dev.vwip.capture.Made.hex;
import static dev.vwip.capture.Made.ipv4;
import static dev.vwip.capture.Made.ipv6;
import static dev.vwip.capture.Made.pcap;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** One KEEPALIVE behind each kind of header, written out in hex. */
class TunnelsTest {
    private static final String MXP = "01000000 09000000 0000000000000000 00 00 02 07000000 0100 0000 00";
    private static final String IP = ipv4(0, udp(1253, MXP));
    private static final String FRAME = MACS + "0800" + IP;
    private static final String SNAP = "aaaa03 000000 0800" + IP;
    private static final String WIFI = "0000" + MACS + "020000000003 0000";

    private record Wrapped(String name, int linkType, String packet) {
        @Override
        public String toString() {
            return name;
        }
    }

    static final List<Wrapped> WRAPPED = List.of(
            inUdp("VXLAN", 4789, "08000000 00002a00" + FRAME),
            inUdp("VXLAN on Linux's port", 8472, "08000000 00002a00" + FRAME),
            inUdp("VXLAN-GPE", 4790, "0c000001 00002a00" + IP),
            inUdp("NSH", 4790, "0c000004 00002a00 0fc20203 00000101" + FRAME),
            inUdp("Geneve with an option", 6081, "02006558 00002a00 ffff0101 00000000" + FRAME),
            inUdp("Geneve with IP", 6081, "00000800 00002a00" + IP),
            inUdp("GRE in UDP", 4754, "00000800" + IP),
            inUdp("MPLS in UDP", 6635, "00010140" + IP),
            inUdp("GTP-U", 2152, "30ff0038 00000001" + IP),
            inUdp("GTP-U with an extension", 2152, "34ff0040 00000001 00000085 01000900" + IP),
            inUdp("L2TP", 1701, "40020044 00010002 ff030021" + IP),
            inUdp("TZSP", 37008, "01000001 00 0a01c0 01" + FRAME),
            inUdp("VXLAN in Geneve", 6081, "00000800 00002a00" + outer(17, udp(4789, "08000000 00002a00" + FRAME))),
            inIp("IP in IP", 4, IP),
            inIp("IPv6 in IP", 41, ipv6(17, udp(1253, MXP))),
            new Wrapped("IP in IPv6", 101, ipv6(60, "0400 010400000000" + IP)),
            inIp("GRE with every field", 47, "b0000800 00000000 0000002a 00000001" + IP),
            inIp("NVGRE", 47, "20006558 00002a00" + FRAME),
            inIp("PPTP", 47, "3081880b 00390001 00000001 00000001 21" + IP),
            inIp("ERSPAN I", 47, "000088be" + FRAME),
            inIp("ERSPAN II", 47, "100088be 00000001 10010001 00000000" + FRAME),
            inIp("ERSPAN III", 47, "100022eb 00000001 20010001 00000000 00000001 0c000000 00000000" + FRAME),
            inIp("EtherIP", 97, "3000" + FRAME),
            inIp("MPLS in IP", 137, "00010140" + IP),
            inIp("an authenticated tunnel", 51, "04040000 00000100 00000001 000000000000000000000000" + IP),
            new Wrapped("MPLS labels", 1, MACS + "8847 00010040 00020140" + IP),
            new Wrapped("a pseudowire", 1, MACS + "8847 00010140 00000000" + "00000c000001 00000c000002 0800" + IP),
            new Wrapped("PPPoE", 1, MACS + "8864 11000001003a 0021" + IP),
            new Wrapped("MAC in MAC", 1, MACS + "88e7 0000002a" + FRAME),
            new Wrapped("VN-Tag", 1, MACS + "8926 00010002 0800" + IP),
            new Wrapped("802.1BR", 1, MACS + "893f 000000010000 0800" + IP),
            new Wrapped("802.3", 1, MACS + "0040" + SNAP),
            new Wrapped("PPP", 9, "ff030021" + IP),
            new Wrapped("PPP in HDLC", 50, "ff030021" + IP),
            new Wrapped("bare PPPoE", 51, "11000001003a 0021" + IP),
            new Wrapped("Cisco HDLC", 104, "0f000800" + IP),
            new Wrapped("Wi-Fi", 105, "0801" + WIFI + SNAP),
            new Wrapped("radiotap", 127, "00000800 00000000 8801" + WIFI + "0000" + SNAP),
            new Wrapped("enc", 109, "02000000 00000100 00000000" + IP),
            new Wrapped("pflog", 117, "3d02" + "00".repeat(62) + IP),
            new Wrapped("PPI", 192, "00000800 01000000" + FRAME),
            new Wrapped("NFLOG", 239, "02000000 08000100 08000100 05000a00 00000000 3c000900" + IP),
            new Wrapped("PKTAP", 258, "6c000000 01000000 01000000" + "00".repeat(96) + FRAME));

    @ParameterizedTest
    @FieldSource("WRAPPED")
    void theMessageInsideIsFoundWithItsOwnAddresses(Wrapped wrapped) throws IOException {
        Coded decoded = Coded.json(pcap(wrapped.linkType, wrapped.packet));
        assertThat(decoded.summary().describe()).isEqualTo("1 packet: 1 message in 1 MXP datagram");
        assertThat(decoded.column("/dst")).singleElement().isIn("10.0.0.2:1253", "[2001:db8::2]:1253");
    }

    @Test
    void wiresharkFindsTheSameDatagramBehindEachHeader(@TempDir Path folder) throws Exception {
        List<byte[]> blocks = new ArrayList<>();
        for (Wrapped wrapped : WRAPPED) {
            int length = hex(wrapped.packet).length;
            ByteOrder order = ByteOrder.LITTLE_ENDIAN;
            blocks.add(Made.block(order, 0x0a0d0d0a, new int[] {0x1a2b3c4d, 1, -1, -1}, ""));
            blocks.add(Made.block(order, 1, new int[] {wrapped.linkType, 0}, ""));
            blocks.add(Made.block(order, 6, new int[] {0, 0, 0, length, length}, wrapped.packet));
        }
        Files.write(folder.resolve("all"), Made.join(blocks.toArray(byte[][]::new)));
        String options = " -n -r all -d udp.port==8472,vxlan -T fields -E occurrence=l -e udp.payload";
        Process tshark = new ProcessBuilder((TestFiles.program("tshark") + options).split(" ", -1))
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> payloads = tshark.inputReader(UTF_8).lines().toList();
        assertThat(payloads).hasSameSizeAs(WRAPPED);
        assertThat(WRAPPED)
                .allSatisfy(wrapped ->
                        assertThat(payloads.get(WRAPPED.indexOf(wrapped))).isEqualTo(MXP.replace(" ", "")));
    }

    @Test
    void aCutOrChangedHeaderIsOnlyCounted() throws IOException {
        Random random = new Random(7);
        for (Wrapped wrapped : WRAPPED) {
            String whole = wrapped.packet.replace(" ", "");
            for (int length = 0; length < whole.length(); length += 2) {
                assertThat(Made.read(pcap(wrapped.linkType, whole.substring(0, length)))
                                .datagrams())
                        .isEmpty();
            }
            String[] changed = new String[200];
            Arrays.setAll(changed, i -> HexFormat.of().formatHex(Mutations.of(hex(whole), random, 3)));
            assertThatCode(() -> Coded.json(pcap(wrapped.linkType, changed))).doesNotThrowAnyException();
        }
    }

    @Test
    void aTunnelsOwnFragmentsAreJoined() throws IOException {
        String gre = ("00006558" + FRAME).replace(" ", "");
        byte[] capture = pcap(
                101,
                ipv4(5, gre.substring(80)).replace(" 4011 ", " 402f "),
                ipv4(0x2000, gre.substring(0, 80)).replace(" 4011 ", " 402f "));
        assertThat(Coded.json(capture).summary().describe()).isEqualTo("2 packets: 1 message in 1 MXP datagram");
    }

    @Test
    void aParticipantMayHaveATunnelsPort() throws IOException {
        assertThat(Coded.json(pcap(101, ipv4(0, udp(37008, MXP)))).column("/dst"))
                .containsExactly("10.0.0.2:37008");
    }

    @Test
    void tunnelsAreOpenedEightDeep() throws IOException {
        String packet = IP;
        for (int depth = 1; depth <= 9; depth++) {
            packet = outer(4, packet);
            assertThat(Coded.json(pcap(101, packet)).summary().skipped(Skipped.OTHER_IP))
                    .isEqualTo(depth == 9 ? 1 : 0);
        }
    }

    private static Wrapped inUdp(String name, int port, String payload) {
        return inIp(name, 17, udp(port, payload));
    }

    private static Wrapped inIp(String name, int protocol, String payload) {
        return new Wrapped(name, 101, outer(protocol, payload));
    }

    private static String outer(int protocol, String body) {
        return "4500 %04x 0001 0000 40%02x 0000 c0000201 c0000202 %s".formatted(20 + hex(body).length, protocol, body);
    }

    private static String udp(int port, String payload) {
        return "9c40 %04x %04x 0000 %s".formatted(port, 8 + hex(payload).length, payload);
    }
}
