package dev.vwip.cli.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other projects' datagrams and captures, with the values that they are known to hold. */
class OutsideCapturesTest {
    @TempDir
    Path folder;

    @Test
    void theReferenceMessagesDecodeAndEncodeBack() throws IOException {
        List<String> expected = Files.readAllLines(TestFiles.shared("mxp/reference-messages/expected.jsonl"));
        assertThat(expected).hasSize(34);
        for (String line : expected) {
            Path file = TestFiles.shared("mxp/reference-messages/"
                    + Table.parseJson(line).get("file").asText());
            assertThat(messages(decode(file).out())).as(file.toString()).isEqualTo(messages(line));
            for (Vwip.Result lines : List.of(decode(file), decode(file, "--packets"))) {
                assertThat(Vwip.pipe(lines.bytes(), "capture", "encode", "-", "-o", folder.resolve("a.dat"))
                                .status())
                        .isZero();
                assertThat(folder.resolve("a.dat")).hasSameBinaryContentAs(file);
            }
        }
    }

    @Test
    void theRecordingsDecodeAndEncodeBack() throws Exception {
        for (String name : List.of("story", "handover")) {
            Path file = TestFiles.testdata("captures/" + name + ".pcap");
            assertThat(messages(decode(file).out())).isEqualTo(expected(name));
            Vwip.pipe(decode(file, "--packets").bytes(), "capture", "encode", "-", "-o", folder.resolve("a.pcap"));
            assertThat(asTsharkReads(folder.resolve("a.pcap"))).isNotEmpty().isEqualTo(asTsharkReads(file));
        }
    }

    @Test
    void everyFormOfTheStoryDecodesAlike() throws IOException {
        try (Stream<Path> forms = Files.list(TestFiles.shared("mxp/captures/forms"))) {
            List<JsonNode> story = expected("story");
            assertThat(forms)
                    .isNotEmpty()
                    .allSatisfy(form -> assertThat(messages(decode(form).out())).isEqualTo(story));
        }
    }

    @Test
    void statsCountsPacketsAsWiresharkDoesAndFindsNoMxpInOtherTraffic() throws IOException {
        List<String> rows = Files.readAllLines(TestFiles.shared("public-files/captures.tsv"));
        assertThat(rows.subList(1, rows.size())).isNotEmpty().allSatisfy(row -> {
            String[] cells = row.split("\t", -1);
            Path file = TestFiles.shared("public-files/" + cells[0]);
            Vwip.Result stats = Vwip.run("capture", "stats", file, "--format", "json");
            assertThat(stats.status()).isZero();
            assertThat(Table.parseJson(stats.out()).get("packets").asText()).isEqualTo(cells[1]);
            assertThat(Table.parseJson(stats.out()).get("datagrams").asInt()).isZero();
        });
    }

    @Test
    void theStoryInATunnelDecodesAlike() throws IOException {
        for (String name : List.of("captures/vxlan.pcap", "captures/gre.pcap")) {
            assertThat(messages(decode(TestFiles.testdata(name)).out())).isEqualTo(expected("story"));
        }
    }

    @Test
    void decodeSaysWhatACaptureHeldInsteadOfMxp() throws IOException {
        byte[] apple = Files.readAllBytes(TestFiles.shared("public-files/tcpdump/LINKTYPE_PKTAP.pcap"));
        assertThat(Vwip.pipe(apple, "capture", "decode", "-").err())
                .endsWith("1 packet: no MXP, 1 foreign packet (UDP, not MXP)\n");
        apple[20]++; // The link type.
        Vwip.Result unknown = Vwip.pipe(apple, "capture", "decode", "-");
        assertThat(unknown.status()).isEqualTo(1);
        assertThat(unknown.err()).endsWith("1 packet: no MXP, 1 packet of an unknown link type [259]\n");
        assertThat(Vwip.run("capture", "decode", TestFiles.shared("public-files/tcpdump/quic_handshake_truncated.pcap"))
                        .err())
                .contains("snapped packet");
    }

    private static Vwip.Result decode(Path file, String... options) {
        Vwip.Result result =
                Vwip.run(Stream.concat(Stream.of("capture", "decode", file, "--format", "jsonl"), Stream.of(options))
                        .toArray());
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    private static List<JsonNode> expected(String name) throws IOException {
        return messages(Files.readString(TestFiles.shared("mxp/captures/" + name + ".expected.jsonl")));
    }

    /** The expected files have neither the envelope nor a payload's text. */
    private static List<JsonNode> messages(String lines) {
        return lines.lines()
                .<JsonNode>map(line -> {
                    ObjectNode message = ((ObjectNode) Table.parseJson(line)).retain("type", "id", "body");
                    message.findParents("text").forEach(payload -> ((ObjectNode) payload).remove("text"));
                    return message;
                })
                .toList();
    }

    private static byte[] asTsharkReads(Path capture) throws Exception {
        ProcessBuilder tshark = Programs.command(
                TestFiles.program("tshark"),
                "-n",
                "-r",
                capture.toString(),
                "-Tfields",
                "-eframe.time_epoch",
                "-eip.src",
                "-eudp.srcport",
                "-eudp.dstport",
                "-eudp.payload");
        return Programs.succeeding(tshark).bytes();
    }
}
