package dev.vwip.cli.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.cli.Vwip;
import dev.vwip.net.Network;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.MxpUrl;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CaptureCommandsTest {
    private static final Path STORY = TestFiles.testdata("captures/story.pcap");

    @TempDir
    Path folder;

    @Test
    void textNamesPeersAndObjects() {
        assertThat(Vwip.run("capture", "decode", STORY, "--type", "movement")
                        .out()
                        .lines()
                        .findFirst())
                .hasValueSatisfying(
                        line -> assertThat(line)
                                .matches(
                                        "  0\\.1\\d{5} ada > Bubble1253         MOVEMENT_EVENT #85 object=Ada location=1.5,0,0.25"));
    }

    @ParameterizedTest
    @CsvSource({
        "--type JOIN_REQUEST, 2",
        "--type join --type leave-request, 6",
        "--except acknowledge, 103",
        "--peer bob, 52",
        "--peer 50948, 52",
        "--peer 127.0.0.1:50948, 52",
        "--peer 127.0.0.1, 138",
        "--object Crate, 13",
        "--object 00e0a7c4-0100-0240-8003-000000000004, 13",
        "--object 1 --type movement --peer bob, 20",
        "--since 4.5s, 6",
        "--since 4.5, 6",
        "--since 4s500ms, 6",
        "--until 23ms, 3",
        "--since 2026-12-25T11:43:26.9+01:00, 6",
        "--packets --format jsonl --type inject_request, 6"
    })
    void filtersChooseMessages(String options, int lines) {
        Object[] args = Stream.concat(Stream.of("capture", "decode", STORY), Stream.of(options.split(" ")))
                .toArray();
        assertThat(Vwip.run(args).out()).hasLineCount(lines);
    }

    @ParameterizedTest
    @CsvSource({
        "--except acknowledge, 103",
        "--peer bob, 52",
        "--object Crate, 13",
        "--since 4.5s, 6",
        "--until 23ms, 3"
    })
    void statsCountsWhatTheFiltersChoose(String options, int messages) {
        Object[] args = Stream.concat(Stream.of("capture", "stats", STORY), Stream.of(options.split(" ")))
                .toArray();
        assertThat(Vwip.run(args).out()).startsWith("136 packets: " + messages + " messages in ");
    }

    @ParameterizedTest
    @CsvSource({"text", "jsonl"})
    void decodeBlamesTheFiltersWhenTheyChooseNothing(String format) {
        Vwip.Result misspelt = Vwip.run("capture", "decode", STORY, "--format", format, "--object", "Crat");
        assertThat(misspelt.status()).isZero();
        assertThat(misspelt.out()).isEmpty();
        assertThat(misspelt.err()).contains("no message in it passes the filters");
        assertThat(Vwip.run("capture", "decode", STORY, "--format", format, "--object", "Crate")
                        .err())
                .hasLineCount(1)
                .doesNotContain("filters");
    }

    @Test
    void aDescriptorSetNamesTheFieldsOfGpb() throws IOException {
        // message Model { optional string url = 1; optional float scale = 2; }
        String model = "0a2522230a054d6f64656c" + "120b0a0375726c180120012809" + "120d0a057363616c65180220012802";
        Path set = Files.write(folder.resolve("world.desc"), HexFormat.of().parseHex(model));
        Path gpb = TestFiles.testdata("captures/gpb.pcap");
        assertThat(Vwip.run("capture", "decode", gpb, "--descriptor-set", set, "--gpb-type", "Model=Model")
                        .out())
                .contains("url=\"http://h/m.dae\" scale=2.0", "gpb={1=4 4={");
        Vwip.Result wrong = Vwip.run("capture", "decode", gpb, "--descriptor-set", set, "--gpb-type", "Absent");
        assertThat(wrong.status()).isEqualTo(1);
        assertThat(wrong.err()).contains("world.desc", "Absent");
    }

    @ParameterizedTest
    @CsvSource({
        "decode x --gpb-type Model, needs --descriptor-set",
        "replay x mxp://127.0.0.1 mxp://127.0.0.1 --bubble west, once for each URL",
        "decode x --type movment, did you mean 'MOVEMENT'?",
        "decode x --hex --format jsonl, --hex goes with text",
        "decode x --since noon, not a time",
        "decode x --port 65536, not a port",
        "encode x -o x.pcap.gz, written uncompressed",
        "replay x http://127.0.0.1, mxp://HOST",
        "replay x mxp://127.0.0.1 --speed 0, neither max nor a number",
        "replay x mxp://127.0.0.1 --copies 0, --copies is from 1",
        "record mxp://127.0.0.1:9 --listen 127.0.0.1:9 -o x.pcap, another port"
    })
    void wrongUsageIsNamed(String command, String message) {
        Vwip.Result result = Vwip.run((Object[]) ("capture " + command).split(" "));
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void recordingToAFullDiskFailsBeforeItListens() throws IOException {
        try (DatagramSocket bubble = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            String url = "mxp://127.0.0.1:" + bubble.getLocalPort();
            Vwip.Result result = Vwip.run("capture", "record", url, "--listen", "127.0.0.1:0", "-o", "/dev/full");
            assertThat(result.out()).isEmpty();
            assertThat(result.err()).startsWith("vwip: /dev/full: ").hasLineCount(1);
            assertThat(result.status()).isEqualTo(3);
        }
    }

    @Test
    void aCutFileGivesItsGoodMessagesThenTheOffset() throws IOException {
        Vwip.Result result = Vwip.pipe(Arrays.copyOf(Files.readAllBytes(STORY), 500), "capture", "decode", "-");
        assertThat(result.out()).hasLineCount(2);
        assertThat(result.err()).startsWith("vwip: standard input: cut short at offset 455: ");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void aFileThatIsNoCaptureDoesNotStopTheNext() {
        Vwip.Result result = Vwip.run("capture", "decode", TestFiles.testdata("captures/crate.jsonl"), STORY, STORY);
        assertThat(result.err()).contains("crate.jsonl: this is JSON, not a capture");
        assertThat(result.out()).hasLineCount(2 * 138);
        assertThat(result.status()).isEqualTo(1);
        assertThat(Vwip.run("capture", "decode", folder.resolve("absent")).status())
                .isEqualTo(3);
    }

    @Test
    void aWrongLineLeavesNoFile() {
        byte[] lines = "{\"type\":\"KEEPALIVE\"}\n{\"type\":\"KEEPALIVE\",\"body\":{\"a\":1}}".getBytes(UTF_8);
        Vwip.Result result = Vwip.pipe(lines, "capture", "encode", "-", "-o", folder.resolve("a.pcap"));
        assertThat(result.err()).isEqualTo("vwip: standard input: line 2: body.a: no such key; there are none here\n");
        assertThat(result.status()).isEqualTo(1);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aPipeIsPrintedAsItsPacketsComeAndAClosedOneEndsQuietly() throws Exception {
        byte[] story = Files.readAllBytes(STORY);
        Process decode = Vwip.process("capture", "decode", "-").start();
        try {
            decode.getOutputStream().write(story, 0, 24 + 16 + 325);
            decode.getOutputStream().flush();
            BufferedReader out = decode.inputReader(UTF_8);
            assertThat(out.readLine()).contains("JOIN_REQUEST");
            out.close();
            decode.getOutputStream().write(story, 365, 1000);
            decode.getOutputStream().flush();
            assertThat(decode.waitFor()).isZero();
            assertThat(decode.getErrorStream()).isEmpty();
        } finally {
            decode.destroy();
        }
    }

    @Test
    void whatTheProxyRecordsOfAReplayReplaysAgain() throws Exception {
        Path recording = folder.resolve("recording.pcapng");
        try (Network network = Network.open()) {
            MxpUrl url = serve(network);
            Process proxy = Vwip.process("capture", "record", url, "--listen", "127.0.0.1:0", "-o", recording)
                    .redirectError(folder.resolve("log").toFile())
                    .start();
            try {
                String through = proxy.inputReader(UTF_8).readLine().replace("listening ", "");
                Vwip.Result first = Vwip.run("capture", "replay", STORY, through, "--speed", "max", "--verify");
                assertThat(first.out()).endsWith("verified: no difference in 10 failure codes and 6 object views\n");
                assertThat(first.status()).isZero();
            } finally {
                proxy.destroy();
            }
            assertThat(proxy.waitFor()).isZero();
            Vwip.Result again = Vwip.run("capture", "replay", recording, url, "--verify", "--copies", 2);
            assertThat(again.out())
                    .contains("at 127.0.0.1:" + url.port() + " (2 participants", "4 of 4 joined", "verified");
        }
    }

    @Test
    void aChangedCopyFailsVerification() throws IOException {
        String lines = Vwip.run("capture", "decode", STORY, "--format", "jsonl").out();
        byte[] changed = lines.replace("\"request_id\":174,\"failure_code\":0", "\"request_id\":174,\"failure_code\":1")
                .getBytes(UTF_8);
        byte[] capture = Vwip.pipe(changed, "capture", "encode", "-", "-o", "-").bytes();
        try (Network network = Network.open()) {
            Vwip.Result result =
                    Vwip.pipe(capture, "capture", "replay", "-", serve(network), "--speed", "max", "--verify");
            assertThat(result.out())
                    .contains("  ada, EJECT_REQUEST #174 for Crate: recorded unauthorized, live success\n");
            assertThat(result.status()).isEqualTo(1);
        }
    }

    private static MxpUrl serve(Network network) throws IOException {
        Bubble bubble = new Bubble(new BubbleConfig());
        return MxpUrl.of(
                network.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), bubble)
                        .address(),
                bubble.id());
    }
}
