package dev.vwip.capture;

import static dev.vwip.capture.Made.IPV4;
import static dev.vwip.capture.Made.MACS;
import static dev.vwip.capture.Made.PAYLOAD;
import static dev.vwip.capture.Made.block;
import static dev.vwip.capture.Made.hex;
import static dev.vwip.capture.Made.join;
import static dev.vwip.capture.Made.pcap;
import static dev.vwip.capture.Made.read;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.capture.file.LinkPacket;
import dev.vwip.capture.ip.UdpDatagram;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Collections;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContainersTest {
    private static final int[] NONE = {};
    private static final byte[] LITTLE = block(LITTLE_ENDIAN, 0x0a0d0d0a, new int[] {0x1a2b3c4d, 1, -1, -1}, "");
    private static final byte[] BIG = block(BIG_ENDIAN, 0x0a0d0d0a, new int[] {0x1a2b3c4d, 1 << 16, -1, -1}, "");
    private static final byte[] RAW_INTERFACE = block(LITTLE_ENDIAN, 1, new int[] {101, 0}, "");

    @Test
    void pcapComesInBothOrdersAndUnitsWithUnsignedSeconds() throws IOException {
        String big = "a1b23c4d 0002 0004 00000000 00000000 00040000 00000065 ffffffff 3b9ac9ff 00000030 00000030";
        String little = "d4c3b2a1 0200 0400 00000000 00000000 00000400 65000000 00000080 07000000 30000000 30000000";
        assertThat(read(hex(big + IPV4)).datagrams().get(0).epochNanos()).isEqualTo(4_294_967_295_999_999_999L);
        assertThat(read(hex(little + IPV4)).datagrams().get(0).epochNanos()).isEqualTo(2_147_483_648_000_007_000L);
    }

    @Test
    void eachSectionAndInterfaceHasItsOwnOrderLinkAndClock() throws IOException {
        Made.Read read = read(join(
                LITTLE,
                RAW_INTERFACE,
                block(LITTLE_ENDIAN, 1, new int[] {1, 0}, "0200 0300 65746800 0900 0100 8a000000"),
                block(LITTLE_ENDIAN, 0xbad, NONE, "010203"),
                block(LITTLE_ENDIAN, 6, new int[] {0, 1, 0, 48, 48}, IPV4),
                block(LITTLE_ENDIAN, 6, new int[] {1, 0, 1024 + 256, 62, 62}, MACS + "0800" + IPV4),
                block(LITTLE_ENDIAN, 3, new int[] {48}, IPV4),
                BIG,
                block(BIG_ENDIAN, 1, new int[] {101 << 16, 0}, "0009 0001 0c000000 000e 0008 0000000100000000"),
                block(BIG_ENDIAN, 6, new int[] {0, 0, 7999, 48, 48}, IPV4),
                block(BIG_ENDIAN, 2, new int[] {5, 0, 1000, 48, 48}, IPV4)));
        assertThat(read.payloads()).hasSize(5).containsOnly(PAYLOAD);
        assertThat(read.datagrams())
                .extracting(UdpDatagram::epochNanos)
                .containsExactly(
                        4_294_967_296_000L,
                        1_250_000_000L,
                        LinkPacket.NO_TIME,
                        4_294_967_296_000_000_007L,
                        4_294_967_296_000_000_001L);
    }

    @Test
    void aCutFileGivesItsGoodPacketsAndTheOffset() throws IOException {
        Made.Read read = read(Arrays.copyOf(pcap(101, IPV4, IPV4), 24 + 64 + 20));
        assertThat(read.payloads()).containsExactly(PAYLOAD);
        assertThat(read.damage()).isEqualTo("cut short at offset 88: a packet record needs 64 bytes, and 20 are left");
    }

    @Test
    void declaredLengthsAndIndexesAreChecked() throws IOException {
        assertThat(read(join(pcap(101), hex("00000000 00000000 ffffffff ffffffff")))
                        .damage())
                .isEqualTo("damaged at offset 24: a packet record claims 4294967311 bytes; the limit is 16777216");
        assertThat(read(join(LITTLE, block(LITTLE_ENDIAN, 6, new int[] {0, 0, 0, 48, 48}, IPV4)))
                        .damage())
                .isEqualTo("damaged at offset 28: a packet names interface 0, which its section does not describe");
        assertThat(read(join(LITTLE, RAW_INTERFACE, block(LITTLE_ENDIAN, 6, new int[] {0, 0, 0, 49, 49}, IPV4)))
                        .damage())
                .isEqualTo("damaged at offset 48: a packet of 49 bytes does not fit its block of 80");
        assertThat(read(join(LITTLE, hex("07000000 00000000 00000000"))).damage())
                .isEqualTo("damaged at offset 28: a block cannot be 0 bytes long");
        assertThat(read(join(
                                LITTLE,
                                join(Collections.nCopies(65_537, RAW_INTERFACE).toArray(byte[][]::new))))
                        .damage())
                .endsWith("a section has more than 65536 interfaces");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz", "zstd", "lz4-framed"})
    void compressedStreamsMayBeJoinedOrCut(String format) throws IOException {
        byte[] file = pcap(101, IPV4, IPV4, IPV4);
        byte[] first = compressed(format, Arrays.copyOf(file, 24 + 128));
        byte[] second = compressed(format, Arrays.copyOfRange(file, 24 + 128, file.length));
        InputStream pipe = new SequenceInputStream(new ByteArrayInputStream(first), new ByteArrayInputStream(second));
        assertThat(read(pipe).payloads()).containsExactly(PAYLOAD, PAYLOAD, PAYLOAD);

        Made.Read cut = read(join(first, Arrays.copyOf(second, 20)));
        assertThat(cut.payloads()).containsExactly(PAYLOAD, PAYLOAD);
        assertThat(cut.damage()).contains("offset 152");
    }

    /** These session ids begin as gzip, LZMA, zlib and compress do. */
    @ParameterizedTest
    @ValueSource(strings = {"1f8b0000", "5d000000", "789c0000", "1f9d0000"})
    void aBareDatagramIsNotTakenForCompressedData(String session) throws IOException {
        byte[] keepalive = hex(session + "01000000 0000000000000000 00 00" + "02 01000000 0100 0000 00");
        assertThat(new CaptureReader()
                        .read(new ByteArrayInputStream(keepalive), message -> {})
                        .describe())
                .isEqualTo("1 packet: 1 message in 1 MXP datagram");
    }

    @Test
    void gzipMayBePaddedWithZeros() throws IOException {
        Made.Read read = read(join(compressed("gz", pcap(101, IPV4)), new byte[512]));
        assertThat(read.payloads()).containsExactly(PAYLOAD);
        assertThat(read.damage()).isEmpty();
    }

    @Test
    void aFailingDiskUnderCompressionIsNotCalledBadData() throws IOException {
        InputStream failing = InputStream.nullInputStream();
        failing.close();
        InputStream start = new ByteArrayInputStream(compressed("gz", pcap(101, IPV4)), 0, 20);
        assertThatThrownBy(() -> read(new SequenceInputStream(start, failing))).isInstanceOf(IOException.class);
    }

    private static byte[] compressed(String format, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }
}
