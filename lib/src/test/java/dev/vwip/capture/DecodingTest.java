package dev.vwip.capture;

import static dev.vwip.capture.Made.hex;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.capture.Listing.Format;
import dev.vwip.capture.Listing.Option;
import dev.vwip.capture.decode.SeenPackets;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Datagrams written out in hex, on a port that is not MXP's own. */
class DecodingTest {
    private static final String KEEPALIVE = "02 07000000 0100 0000 00";
    private static final String MOVEMENT =
            "29 3d000000 0100 0000 20 01000000 0000c03f 00000000 0000803e" + " 00000000 00000000 00000000 0000803f";

    @Test
    void aMessageIsOneLineWithTheAgreedKeys() throws IOException {
        assertThat(Coded.json(capture(header(9) + MOVEMENT)).out()).isEqualTo("""
                        {"time":"1970-01-01T00:00:00.000000Z","src":"127.0.0.1:40112","dst":"127.0.0.1:7000",\
                        "session":4294967295,"packet":9,"type":"MOVEMENT_EVENT","id":61,"body":{"object_index":1,\
                        "location":[1.5,0.0,0.25],"orientation":[0.0,0.0,0.0,1.0]}}
                        """);
    }

    @Test
    void aRepeatedDatagramGivesNoSecondMessageButIsListedAsAPacket() throws IOException {
        byte[] capture = capture(header(900) + KEEPALIVE, header(2) + KEEPALIVE, header(900) + KEEPALIVE);
        assertThat(Coded.json(capture).column("/packet")).containsExactly("900", "2");
        assertThat(Coded.json(capture, Option.PACKETS).column("/packet")).containsExactly("900", "2", "900");
        assertThat(Coded.json(capture).summary().describe())
                .isEqualTo("3 packets: 2 messages in 3 MXP datagrams, 1 repeat");
    }

    @Test
    void packetIdsAreRememberedUpToTheLimitAndThenForgotten() {
        SeenPackets seen = new SeenPackets();
        assertThat(IntStream.range(0, SeenPackets.REMEMBERED + 1000).allMatch(i -> seen.add(1, i * 64)))
                .isTrue();
        assertThat(seen.add(1, 0)).isFalse();
        assertThat(IntStream.range(0, SeenPackets.REMEMBERED).allMatch(i -> seen.add(2, i * 64)))
                .isTrue();
        assertThat(seen.add(1, 0)).isTrue();
    }

    @Test
    void aPeerThatRestartsWithTheSameIdsIsNotTakenForRepeats() throws IOException {
        String session = """
                {"packet":1,"type":"JOIN_REQUEST"}
                {"packet":1,"type":"ACKNOWLEDGE","body":{"packet_ids":[1]}}
                {"packet":2,"type":"LEAVE_REQUEST"}
                """;
        assertThat(Coded.json(Coded.encode(session + session)).summary().messages())
                .isEqualTo(6);
    }

    @Test
    void framesJoinInAnyOrderAndWhatStaysIncompleteIsCounted() throws IOException {
        String first = "01 05000000 0200 0000 ff" + "01000000".repeat(63) + "020000";
        String second = "01 05000000 0200 0100 01 00";
        String orphan = "01 06000000 0200 0100 01 00";
        Coded decoded = Coded.json(capture(header(1) + second + orphan, header(2) + KEEPALIVE + first));
        assertThat(decoded.column("/body/packet_ids/63")).containsExactly("", "2");
        assertThat(decoded.summary().skipped(Skipped.INCOMPLETE_MESSAGE)).isEqualTo(1);
        assertThat(decoded.summary().sound()).isTrue();
    }

    @Test
    void oneBadDatagramOrMessageIsReportedAndTheRestGoOn() throws IOException {
        Coded decoded = Coded.json(capture(
                header(1) + KEEPALIVE,
                header(2) + "02 08000000 0100 0000 09",
                header(3) + "2d 09000000 0100 0000 02 0100" + "ee 0a000000 0100 0000 00" + MOVEMENT));
        assertThat(decoded.column("/type")).containsExactly("KEEPALIVE", "MOVEMENT_EVENT");
        assertThat(decoded.problems())
                .containsExactly(
                        "packet 2: frame.size at byte 27: 9 bytes are declared, and 0 are left",
                        "packet 3: DISAPPEARANCE_EVENT #9: object_index at byte 0: needs 4 bytes, and 2 are left",
                        "packet 3: type 238 #10: this type is not known");
        assertThat(decoded.summary().sound()).isFalse();
    }

    @Test
    void aMessagePastTheLimitIsRefusedAtItsFirstFrame() throws IOException {
        assertThat(Coded.json(capture(header(1) + "3c 01000000 ffff 0000 ff" + "00".repeat(255)))
                        .problems())
                .containsExactly(
                        "packet 1: ACTION_EVENT #1: its 65535 frames are past the limit of 4 MiB for a message");
    }

    @Test
    void problemsStopBeingReportedButNotCounted() throws IOException {
        List<String> datagrams = new ArrayList<>(List.of(header(1) + KEEPALIVE));
        IntStream.range(0, 150).forEach(i -> datagrams.add("00"));
        Coded decoded = Coded.json(capture(datagrams.toArray(String[]::new)));
        assertThat(decoded.problems()).hasSize(101).endsWith("further problems are only counted");
        assertThat(decoded.summary().skipped(Skipped.BAD_DATAGRAM)).isEqualTo(150);
    }

    @Test
    void aPortOverridesRecognitionBothWays() throws IOException {
        byte[] capture = capture(header(1) + "ee 0a000000 0100 0000 00" + MOVEMENT);
        assertThat(summary(capture, Set.of()).describe())
                .isEqualTo("1 packet: no MXP, 1 foreign packet (UDP, not MXP)");
        assertThat(summary(capture, Set.of(7000)).messages()).isEqualTo(1);
        assertThat(summary(capture(header(1) + MOVEMENT), Set.of(1253)).messages())
                .isZero();
    }

    @Test
    void aBatchThatWasRecordedBeforeSegmentationIsTakenApart() throws IOException {
        String batch = IntStream.rangeClosed(1, 40)
                .mapToObj(i -> header(i) + MOVEMENT + MOVEMENT)
                .collect(Collectors.joining());
        CaptureSummary summary =
                Coded.json(capture(batch + header(41) + MOVEMENT)).summary();
        assertThat(summary.describe()).isEqualTo("1 packet: 81 messages in 41 MXP datagrams");
    }

    @Test
    void aBatchIsCutWhereItsSessionIdComesAgain() throws IOException {
        assertThat(Coded.json(Files.readAllBytes(TestFiles.testdata("captures/offload.pcap")))
                        .summary()
                        .describe())
                .isEqualTo("1 packet: 35 messages in 2 MXP datagrams");
    }

    @Test
    void aSmallBatchIsNotOneDatagramThoughItsSecondHeaderPassesForAFrame() throws IOException {
        // As a frame, the header is the first of 256, and has 50 bytes.
        String second = "ffffffff 01000100 0032000000000000 00 00" + MOVEMENT;
        assertThat(Coded.json(capture(header(0x10000) + MOVEMENT + second))
                        .summary()
                        .describe())
                .isEqualTo("1 packet: 2 messages in 2 MXP datagrams");
    }

    @Test
    void packetLinesKeepBytesThatFieldsCannotExpress() throws IOException {
        String leftovers = "3c 01000000 0100 0000 32 4100ff" + "00".repeat(47);
        String[] datagrams = {
            header(1) + MOVEMENT.replace("0000c03f", "0100c07f"),
            header(2) + leftovers,
            header(3) + "ee 0a000000 0100 0000 01 99",
            "0102"
        };
        byte[] again =
                Coded.encode(Coded.json(capture(datagrams), Option.PACKETS).out());
        assertThat(Made.read(again).payloads())
                .isEqualTo(Made.read(capture(datagrams)).payloads())
                .hasSize(4);
    }

    @Test
    void noFormShowsASecretExceptJsonWithoutRedaction() throws IOException {
        byte[] capture =
                Coded.encode("{\"type\":\"JOIN_REQUEST\",\"body\":{\"identifier\":\"ada\",\"secret\":\"xyzzy\"}}");
        assertThat(Coded.json(capture).out()).contains("xyzzy");
        assertThat(Coded.text(capture, Option.HEX, Option.PACKETS).out())
                .contains("secret=***", "** ** **", "61 64 61")
                .doesNotContain("xyzzy", "78 79 7a");
        assertThat(Coded.json(capture, Option.REDACT).column("/body/secret")).containsExactly("");
        String split = header(1) + "0a 01000000 0200 0100 05 78797a7a79";
        assertThat(Coded.json(capture(split, "78797a7a79"), Option.PACKETS, Option.REDACT)
                        .column("/frames/0/data"))
                .containsExactly("AAAAAAA=");
    }

    @Test
    void textFromAPeerCannotSteerTheTerminal() throws IOException {
        byte[] capture = Coded.encode("""
                {"type":"JOIN_REQUEST","body":{"identifier":"\\u001b[2J"}}
                {"type":"ACTION_EVENT","body":{"name":"a\\nb","payload":{"dialect":"\\u009b","text":"\\u0007"}}}
                {"type":"ACTION_EVENT","body":{"payload":{"text":"\\u202e\\u0007"}}}
                """);
        ByteArrayOutputStream stats = new ByteArrayOutputStream();
        new CaptureReader().stats(new ByteArrayInputStream(capture)).writeText(stats);
        assertThat(Coded.text(capture).out()).hasLineCount(3).contains("\\u001b[2J");
        assertThat(Coded.text(capture).out() + Coded.json(capture).out() + stats.toString(UTF_8))
                .doesNotContain("\u001b", "\u009b", "\u0007", "\u202e");
    }

    @Test
    void theTextNullDoesNotLookLikeAClearedProperty() throws IOException {
        Table prop = Table.load(TestFiles.testdata("schemas/prop.xml"));
        String lines = Files.readString(TestFiles.testdata("captures/crate.jsonl"));
        byte[] capture = Coded.encode(lines.replace("\"crate.blat.bz2\"", "\"null\""), prop);
        assertThat(Coded.decode(capture, Listing.of(Format.TEXT), prop).out()).contains("mesh=\"null\"");
    }

    @Test
    void stateNeedsItsTableFromTheCaptureOrFromTheUser() throws IOException {
        Table prop = Table.load(TestFiles.testdata("schemas/prop.xml"));
        byte[] capture = Coded.encode(Files.readString(TestFiles.testdata("captures/crate.jsonl")), prop);
        assertThat(Coded.text(capture).problems()).singleElement().asString().endsWith("--schema supplies its table");
        assertThat(Coded.decode(capture, Listing.of(Format.TEXT), prop).out())
                .contains("state={name=Crate mesh=crate.blat.bz2 open=false}", "object=Crate changes={open=true}");
        CaptureStats stats =
                new CaptureReader(Set.of(), List.of(prop), problem -> {}).stats(new ByteArrayInputStream(capture));
        assertThat(stats.properties())
                .containsExactly(
                        new CaptureStats.Share("urn:vwip:schema:prop.mesh", 1, 15),
                        new CaptureStats.Share("urn:vwip:schema:prop.name", 1, 6),
                        new CaptureStats.Share("urn:vwip:schema:prop.open", 2, 1));
    }

    @Test
    void statsTimeAnswersAndTellResendsFromSecondCopies() throws IOException {
        CaptureStats stats = new CaptureReader().stats(new ByteArrayInputStream(Coded.encode("""
                        {"time":10.000,"packet":1,"frames":[{"type":"JOIN_REQUEST","id":5}]}
                        {"time":10.001,"packet":1,"first_sent":0,"frames":[{"type":"JOIN_REQUEST","id":5}]}
                        {"time":10.020,"type":"ACKNOWLEDGE","body":{"packet_ids":[1]}}
                        {"time":10.100,"type":"JOIN_RESPONSE","body":{"request_id":5}}
                        {"time":11.000,"packet":2,"frames":[{"type":"KEEPALIVE"}]}
                        {"time":11.500,"packet":2,"frames":[{"type":"KEEPALIVE"}]}
                        {"time":11.600,"type":"ACKNOWLEDGE","body":{"packet_ids":[2]}}
                        """)));
        assertThat(stats.summary().repeats()).isEqualTo(2);
        assertThat(stats.resends()).isEqualTo(1);
        assertThat(stats.roundTrip().count()).isEqualTo(1);
        assertThat(stats.roundTrip().p50Millis()).isBetween(20.0, 20.2);
        assertThat(stats.responses().get(0).maxMillis()).isBetween(100.0, 101.0);
        assertThat(stats.sliceWidth()).isEqualTo(Duration.ofMillis(100));
        assertThat(stats.timeline()).hasSize(17);
        assertThat(stats.timeline().get(0).traffic()).isEqualTo(new CaptureStats.Traffic(3, 2, 283 + 283 + 32));
        assertThat(stats.peers().get(0).sent()).isEqualTo(new CaptureStats.Traffic(4, 2, 283 + 283 + 28 + 28));
    }

    private static CaptureSummary summary(byte[] capture, Set<Integer> ports) throws IOException {
        return new CaptureReader(ports, List.of(), problem -> {})
                .read(new ByteArrayInputStream(capture), message -> {});
    }

    private static String header(int packet) {
        return "ffffffff %08x 0000000000000000 00 00".formatted(Integer.reverseBytes(packet));
    }

    private static byte[] capture(String... datagrams) {
        return Made.pcap(
                101,
                Arrays.stream(datagrams)
                        .map(d -> Made.ipv4(0, "9cb0 1b58 %04x 0000 %s".formatted(8 + hex(d).length, d))
                                .replace("0a000001 0a000002", "7f000001 7f000001"))
                        .toArray(String[]::new));
    }
}
