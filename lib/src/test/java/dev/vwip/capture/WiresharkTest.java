package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real tshark as the second opinion on our files and our dissector. */
class WiresharkTest {
    private static final Set<String> NOT_ON_THE_WIRE = Set.of("state", "changes", "text");

    @TempDir
    Path folder;

    @Test
    void tsharkFindsOurChecksumsGood() throws Exception {
        byte[] lines = Files.readAllBytes(TestFiles.testdata("frozen/every-message.jsonl"));
        for (CaptureFormat format : List.of(CaptureFormat.PCAP, CaptureFormat.PCAPNG)) {
            List<String> rows = tshark(
                            Coded.encode(lines, format),
                            "-o ip.check_checksum:TRUE -o udp.check_checksum:TRUE -T fields -e frame.time_epoch"
                                    + " -e ip.checksum.status -e udp.checksum.status -e ipv6.src")
                    .lines()
                    .toList();
            assertThat(rows.get(1)).isEqualTo("1796126400.010000000\t1\t1\t");
            assertThat(rows)
                    .allMatch(row -> row.matches("[\\d.]+\t(1\t1\t|\t1\t::1)"))
                    .anyMatch(row -> row.endsWith("::1"));
        }
    }

    @Test
    void theDissectorAgreesWithOurDecoderOnEveryField() throws Exception {
        for (String name : List.of("frozen/every-message.pcapng", "captures/story.pcap")) {
            // On another port, so that the heuristic must find it.
            String lines = Coded.json(Files.readAllBytes(TestFiles.testdata(name)), Listing.Option.PACKETS)
                    .out();
            byte[] capture = Coded.encode(name.contains("story") ? lines : lines.replace(":1253\"", ":7001\""));
            assertAgrees(capture, "");
        }
    }

    @Test
    void theDissectorPlacesShortMovementsAndUnpacksObjectsAsOurDecoderDoes() throws Exception {
        byte[] capture = WalkStory.record(0.1);
        assertAgrees(capture, " -2");
        assertAgrees(WalkStory.after(capture, 1500), "");
    }

    private void assertAgrees(byte[] capture, String options) throws Exception {
        Map<String, List<Object>> ours = new LinkedHashMap<>();
        Coded.json(capture).lines().forEach(line -> collect("mxp", line.get("body"), ours));
        String fields = " -e " + String.join(" -e ", ours.keySet());
        JsonNode theirs =
                Table.parseJson(tshark(capture, dissector() + options + " -T json -e mxp.malformed" + fields));
        assertThat(theirs.findValues("mxp.malformed")).isEmpty();
        ours.forEach((field, values) -> compare(field, values, theirs));
    }

    @Test
    void theDissectorCutsAnOffloadedBatch() throws Exception {
        byte[] capture = Files.readAllBytes(TestFiles.testdata("captures/offload.pcap"));
        assertThat(tshark(capture, dissector() + " -T fields -e _ws.col.Info -e mxp.object_index"))
                .isEqualTo("2 datagrams: MOVEMENT_EVENT\t"
                        + String.join(",", Coded.json(capture).column("/body/object_index")) + "\n");
    }

    @Test
    void theDissectorMarksWhatIsMalformed() throws Exception {
        byte[] capture = Coded.encode("""
                {"type":"KEEPALIVE"}
                {"data":"AQID"}
                {"frames":[{"type":"MOVEMENT_EVENT","data":"AQID"}]}
                {"frames":[{"type":"MOVEMENT_BATCH_EVENT","data":"CQAAAAA="}]}
                {"frames":[{"type":"THROTTLE","data":""}]}
                {"frames":[{"type":"MOVEMENT_BATCH_EVENT","data":"AP8n"}]}
                {"frames":[{"type":"PACKED_INJECTION_EVENT","data":"AQAAAAAB"}]}
                """);
        assertThat(tshark(capture, dissector() + " -Y mxp.malformed&&!_ws.lua.error -T fields -e frame.number"))
                .isEqualTo("2\n3\n4\n5\n6\n7\n");
    }

    private static void compare(String field, List<Object> ours, JsonNode packets) {
        List<String> theirs = new ArrayList<>();
        packets.findValues(field).forEach(values -> values.forEach(value -> theirs.add(value.asText())));
        assertThat(theirs).as(field).hasSameSizeAs(ours);
        for (int i = 0; i < ours.size(); i++) {
            if (ours.get(i) instanceof Double number) {
                assertThat(Double.parseDouble(theirs.get(i))).as(field).isCloseTo(number, within(1e-3));
            } else {
                assertThat(theirs.get(i)).as(field).isEqualTo(ours.get(i));
            }
        }
    }

    private static void collect(String path, JsonNode value, Map<String, List<Object>> into) {
        if (value.isObject()) {
            value.properties().stream()
                    .filter(entry -> !NOT_ON_THE_WIRE.contains(entry.getKey()))
                    .forEach(entry -> collect(path + "." + entry.getKey(), entry.getValue(), into));
        } else if (value.isArray()) {
            for (int i = 0; i < value.size(); i++) {
                collect(value.get(i).isDouble() ? path + "." + "xyzw".charAt(i) : path, value.get(i), into);
            }
        } else if (path.matches(".*\\.(content_url|username|metadata)")
                && value.asText().isEmpty()) {
            // A text of no bytes has no item in Wireshark's tree.
        } else if (!path.matches(".*\\.(data|delta|table|key)")) {
            into.computeIfAbsent(path, key -> new ArrayList<>())
                    .add(value.isDouble() ? (Object) value.asDouble() : value.asText());
        } else if (!value.asText().isEmpty()) {
            into.computeIfAbsent(path, key -> new ArrayList<>())
                    .add(HexFormat.of().formatHex(Base64.getDecoder().decode(value.asText())));
        }
    }

    private String dissector() throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("mxp.lua"))) {
            LuaDissector.write(out);
        }
        return "-X lua_script:mxp.lua";
    }

    private String tshark(byte[] capture, String options) throws Exception {
        Files.write(folder.resolve("capture"), capture);
        Process tshark = new ProcessBuilder((TestFiles.program("tshark") + " -n -r capture " + options).split(" ", -1))
                .directory(folder.toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
        String out = new String(tshark.getInputStream().readAllBytes(), UTF_8);
        assertThat(tshark.waitFor()).as(Files.readString(folder.resolve("err"))).isZero();
        assertThat(Files.readString(folder.resolve("err"))).doesNotContain("Lua");
        return out;
    }
}
