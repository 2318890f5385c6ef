package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real protoc makes the descriptor sets, and the payloads that are read by name. */
class GpbTest {
    private static final String PROTO = """
            syntax = "proto2";
            package demo;
            message Model { required string url = 1; optional float scale = 2; }
            message Vector { required float x = 1; required float y = 2; required float z = 3; }
            message Avatar { optional uint32 state = 1; optional Vector heading = 4; }
            message Twin { optional uint32 mood = 1; optional Vector gaze = 4; }
            message Every {
              enum Kind { OFF = 0; ON = 1; }
              optional double a = 11; optional int32 b = 12; optional uint64 c = 13; optional sint64 d = 14;
              optional fixed32 e = 15; optional sfixed64 f = 16; optional bool g = 17; optional bytes h = 18;
              optional Kind i = 19; repeated sint32 j = 20 [packed = true]; repeated string k = 21;
              map<string, int32> l = 22; optional group M = 23 { optional int32 n = 1; }
            }
            """;

    @TempDir
    Path folder;

    private final List<String> problems = new ArrayList<>();

    @Test
    void everyFieldIsShownByNumber() throws IOException {
        assertThat(Coded.text(sample()).out())
                .contains("gpb={1=\"http://h/m.dae\" 2=2.0}\n", "gpb={1=4 4={1=1.0 2=0.0 3=0.0}}\n");
        assertThat(Coded.json(sample()).column("/body/object/payload/fields"))
                .containsExactly(
                        "{\"1\":\"http://h/m.dae\",\"2\":2.0}", "{\"1\":4,\"4\":{\"1\":1.0,\"2\":0.0,\"3\":0.0}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0a026869 | text="hi"
            0a026869 0a00 | gpb={1=["hi" ""]}
            08ffffffffffffffffff01 1507000000 19000000000000f83f | gpb={1=-1 2=7 3=1.5}
            1202fffe 1b08011c | gpb={2={bytes="//4="} 3={1=1}}
            0a026869 12 | payload=GPB(5 bytes)
            """)
    void noPartOfAPayloadIsLeftOut(String hex, String shown) throws IOException {
        assertThat(Coded.text(action(Made.hex(hex))).out()).endsWith(" " + shown + "\n");
    }

    @Test
    void linesWithFieldsEncodeAgainAndAnEditToThemIsRefused() throws IOException {
        String lines = Coded.json(sample()).out();
        assertThat(Coded.json(Coded.encode(lines)).out()).isEqualTo(lines);
        assertThatThrownBy(() -> Coded.encode(lines.replace("\"2\":2.0", "\"2\":3.0")))
                .hasMessageContaining("disagrees with data");
    }

    @Test
    void aPayloadIsTheOnlyMessageThatFitsOrTheOneThatIsGiven() throws Exception {
        assertThat(named(sample(), Map.of()))
                .contains("gpb=demo.Model{url=\"http://h/m.dae\" scale=2.0}", "gpb={1=4 4={");
        assertThat(problems).singleElement().asString().contains("demo.Avatar and demo.Twin; --gpb-type Prop=MESSAGE");
        assertThat(named(sample(), Map.of("Prop", "Avatar")))
                .contains("gpb=demo.Avatar{state=4 heading={x=1.0 y=0.0 z=0.0}}", "{1=\"http://h/m.dae\" 2=2.0}");
        assertThatThrownBy(() -> named(sample(), Map.of("", "Absent"))).hasMessageContaining("no message named Absent");
        assertThatThrownBy(() -> new CaptureReader().withDescriptorSet(PROTO.getBytes(UTF_8), Map.of()))
                .hasMessageContaining("--descriptor_set_out");
    }

    @Test
    void everyTypeReadsAsProtocWroteIt() throws Exception {
        byte[] payload = protoc("""
                a: 0.1 b: -2 c: 18446744073709551615 d: -3 e: 4294967295 f: -5 g: true h: "ab" i: ON j: [-1, 1]
                k: "x" l { key: "y" value: 6 } M { n: 7 }""", "--encode=demo.Every");
        assertThat(named(action(payload), Map.of("Wave", "demo.Every")))
                .endsWith("gpb=demo.Every{a=0.1 b=-2 c=18446744073709551615 d=-3 e=4294967295 f=-5 g=true h=\"YWI=\""
                        + " i=\"ON\" j=[-1 1] k=[\"x\"] l=[{key=\"y\" value=6}] m={n=7}}\n");
    }

    @Test
    void survivesSeededDamage() throws Exception {
        byte[] set = descriptorSet();
        Random random = new Random(5);
        for (int i = 0; i < 300; i++) {
            byte[] input = Mutations.of(set, random, 3);
            assertThatCode(() -> GpbFuzzer.fuzzerTestOneInput(input)).doesNotThrowAnyException();
        }
    }

    private static byte[] sample() throws IOException {
        return Files.readAllBytes(TestFiles.testdata("captures/gpb.pcap"));
    }

    private static byte[] action(byte[] payload) throws IOException {
        return Coded.encode("""
                {"type":"ACTION_EVENT","body":{"name":"Wave","payload":{"dialect":"GPB","data":"%s"}}}
                """.formatted(Base64.getEncoder().encodeToString(payload)));
    }

    private String named(byte[] capture, Map<String, String> types) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new CaptureReader(Set.of(), List.of(), problems::add)
                .withDescriptorSet(descriptorSet(), types)
                .print(new ByteArrayInputStream(capture), out, Listing.of(Listing.Format.TEXT));
        return out.toString(UTF_8);
    }

    private byte[] descriptorSet() throws Exception {
        protoc("", "--descriptor_set_out=demo.desc");
        return Files.readAllBytes(folder.resolve("demo.desc"));
    }

    private byte[] protoc(String input, String option) throws Exception {
        Files.writeString(folder.resolve("demo.proto"), PROTO);
        Process protoc = new ProcessBuilder(TestFiles.program("protoc"), option, "demo.proto")
                .directory(folder.toFile())
                .redirectInput(Files.writeString(folder.resolve("in"), input).toFile())
                .start();
        byte[] out = protoc.getInputStream().readAllBytes();
        assertThat(protoc.waitFor()).isZero();
        return out;
    }
}
