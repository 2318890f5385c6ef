package dev.vwip.capture;

import static dev.vwip.capture.Made.IPV4;
import static dev.vwip.capture.Made.MACS;
import static dev.vwip.capture.Made.PAYLOAD;
import static dev.vwip.capture.Made.UDP;
import static dev.vwip.capture.Made.ipv4;
import static dev.vwip.capture.Made.ipv6;
import static dev.vwip.capture.Made.pcap;
import static dev.vwip.capture.Made.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.capture.ip.CaptureCounts;
import dev.vwip.capture.ip.Endpoints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkLayersTest {
    private static final int RAW = 101;
    private static final String FIRST = "9c40 04e5 001c 0000 0102030405060708";
    private static final String MIDDLE = "090a0b0c0d0e0f10";
    private static final String LAST = "11121314";

    @ParameterizedTest
    @CsvSource({
        "1, " + MACS + "0800, 0000000000 deadbeef",
        "0x24000001, " + MACS + "0800, deadbeef",
        "1, " + MACS + "88a8 0001 9100 0002 8100 0003 0800, ''",
        "113, 0000 0304 0006 0000000000000000 0800, ''",
        "113, 0000 0001 0006 0000000000000000 8100 0005 0800, ''",
        "276, 0800 0000 00000001 0304 00 06 0000000000000000, ''",
        "276, 8100 0000 00000001 0001 00 06 0000000000000000 0005 0800, ''",
        "0, 02000000, ''",
        "0, 00000002, ''",
        "108, 00000002, ''",
        "101, '', ''",
        "12, '', ''",
        "228, '', ''"
    })
    void everyLinkLayerGivesThePayloadAlone(int linkType, String header, String trailer) throws IOException {
        Made.Read read = read(pcap(linkType, header + IPV4 + trailer));
        assertThat(read.payloads()).containsExactly(PAYLOAD);
        assertThat(read.datagrams().get(0).from()).hasToString("10.0.0.1:40000");
        assertThat(read.datagrams().get(0).to()).hasToString("10.0.0.2:1253");
    }

    @ParameterizedTest
    @ValueSource(strings = {"18000000", "1c000000", "0000001e"})
    void eachBsdHasItsOwnNumberForIpv6(String family) throws IOException {
        assertThat(read(pcap(0, family + ipv6(17, UDP))).datagrams().get(0).to())
                .hasToString("[2001:db8::2]:1253");
    }

    @Test
    void ipv4OptionsAndIpv6ExtensionsArePassedOver() throws IOException {
        String options = "4600 0034 0007 4000 4011 0000 0a000001 0a000002 01010100" + UDP;
        String extensions = "2b00 010400000000" + "3301 0000 00000000 0000000000000000" + "3c01 0000 00000001 00000001"
                + "2c00 010400000000" + "1100 0000 00000009";
        assertThat(read(pcap(RAW, options, ipv6(0, extensions + UDP))).payloads())
                .containsExactly(PAYLOAD, PAYLOAD);
    }

    @Test
    void fragmentsJoinInAnyOrder() throws IOException {
        List<String> pieces = new ArrayList<>(List.of(
                ipv4(0x2000, FIRST),
                ipv4(0x2002, MIDDLE),
                ipv4(3, LAST),
                ipv6(44, "1100 0001 00000009" + FIRST),
                ipv6(44, "1100 0011 00000009" + MIDDLE),
                ipv6(44, "1100 0018 00000009" + LAST)));
        Random random = new Random(2);
        for (int i = 0; i < 50; i++) {
            Collections.shuffle(pieces, random);
            Made.Read read = read(pcap(RAW, pieces.toArray(String[]::new)));
            assertThat(read.payloads()).containsExactly(PAYLOAD, PAYLOAD);
            assertThat(read.counts().skipped(Skipped.INCOMPLETE_FRAGMENT)).isZero();
        }
    }

    @Test
    void repeatedAndOverlappingFragmentsThatAgreeJoin() throws IOException {
        String[] pieces = {ipv4(3, LAST), ipv4(3, LAST), ipv4(0x2001, "0102030405060708" + MIDDLE), ipv4(0x2000, FIRST)
        };
        assertThat(read(pcap(RAW, pieces)).payloads()).containsExactly(PAYLOAD);
    }

    @Test
    void aReusedIdentifierDoesNotMixTwoDatagrams() throws IOException {
        Made.Read read = read(
                pcap(RAW, ipv4(0x2002, "ffffffffffffffff"), ipv4(0x2002, MIDDLE), ipv4(0x2000, FIRST), ipv4(3, LAST)));
        assertThat(read.payloads()).containsExactly(PAYLOAD);
        assertThat(read.counts().skipped(Skipped.INCOMPLETE_FRAGMENT)).isEqualTo(1);
    }

    @Test
    void theOldestFragmentsGoWhenTooManyWait() throws IOException {
        List<String> pieces = new ArrayList<>(List.of(ipv6(44, "1100 0001 ffffffff" + FIRST + MIDDLE)));
        String filler = "00".repeat(60_000);
        IntStream.range(0, 150).forEach(id -> pieces.add(ipv6(44, "1100 0001 %08x".formatted(id) + filler)));
        pieces.add(ipv6(44, "1100 0018 ffffffff" + LAST));
        assertThat(read(pcap(RAW, pieces.toArray(String[]::new))).counts().skipped(Skipped.INCOMPLETE_FRAGMENT))
                .isEqualTo(152);
    }

    @Test
    void whatHoldsNoDatagramIsCounted() throws IOException {
        String tcp = MACS + "0800" + IPV4.replace("4011", "4006");
        byte[] file = pcap(1, MACS + "0800" + IPV4.substring(0, IPV4.length() - 8), tcp, MACS + "0806 0001", "00");
        file[36]++; // The first packet was longer on the wire.
        CaptureCounts counts = read(file).counts();
        for (Skipped reason : List.of(Skipped.SNAPPED, Skipped.TCP, Skipped.NOT_IP, Skipped.BAD_HEADER)) {
            assertThat(counts.skipped(reason)).as(reason.name()).isEqualTo(1);
        }
        assertThat(read(pcap(147, IPV4)).counts().unknownLinkTypes).containsExactly(147);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"10.0.0.255:1", "[::1]:1253", "[::]:0", "[1:0:0:1::1]:65535", "[1::]:1", "[1:0:2:3:4:5:6:7]:1"})
    void endpointsPrintAsTheyAreRead(String text) {
        assertThat(Endpoints.parse(text)).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:1",
                "1.2.3.4",
                "1.2.3.256:1",
                "1.2.3.4:65536",
                "[abc]:1",
                "[:::]:1",
                "::1:5",
                "010.0.0.1:1",
                "1.2.3.04:1",
                "[1.2.3.4]:1",
                "[::1%lo]:1",
                "1.2.3:4",
                "1..2.3:4"
            })
    void otherTextIsNoEndpoint(String text) {
        assertThat(Endpoints.parse(text)).isNull();
    }
}
