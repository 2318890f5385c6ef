package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.cli.Vwip;
import dev.vwip.net.Network;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.testkit.UdpRelay;
import dev.vwip.wire.MxpUrl;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shell and load over real sockets, with a slow path or a bubble that is killed. */
@Timeout(120)
class LostBubbleTest {
    private static final String THOUSAND = "repeat 1000 say line $i\n";

    private static Vwip.Result shell(String input, Object url) {
        return Vwip.pipe(input.getBytes(UTF_8), "bubble", "shell", url);
    }

    private static String url(UdpRelay relay) {
        return "mxp://127.0.0.1:" + relay.address().getPort();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aThousandLinesCrossASlowPath(boolean loop) throws Exception {
        List<String> lines =
                IntStream.rangeClosed(1, 1000).mapToObj(i -> "line " + i).toList();
        List<String> heard = new CopyOnWriteArrayList<>();
        try (Network network = Network.open()) {
            Bubble bubble = new Bubble(new BubbleConfig());
            InetSocketAddress address = network.listen(
                            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), bubble)
                    .address();
            network.join(MxpUrl.of(address, bubble.id()), JoinOptions.as("ear")).addListener(event -> {
                if (event instanceof Event.Acted acted) {
                    heard.add(acted.chat().orElseThrow());
                }
            });
            try (UdpRelay relay = new UdpRelay(address).roundTrip(Duration.ofMillis(100))) {
                Vwip.Result result = shell(loop ? THOUSAND : "say " + String.join("\nsay ", lines), url(relay));

                assertThat(result.status()).as(result.err()).isZero();
                assertThat(result.out().lines().filter(line -> line.startsWith("said: ")))
                        .hasSize(1000);
                assertThat(Served.eventually(() -> heard, all -> all.size() >= 1000))
                        .isEqualTo(lines);
                assertThat(relay.toServer().offered())
                        .as("lines share datagrams, so none waited for the last")
                        .isLessThan(800);
            }
        }
    }

    /** One bubble is killed under all three at once, since each must wait out a silence. */
    @Test
    void aKilledBubbleFailsShellsAndALoadRun() throws Exception {
        List<Process> started = new ArrayList<>();
        try {
            Process talker;
            Process idler;
            Process load;
            try (Served served = new Served()) {
                talker = inside(served, started);
                idler = inside(served, started);
                load = Vwip.process(
                                "load",
                                "run",
                                served.url,
                                "-n",
                                4,
                                "--warm-up",
                                0,
                                "--duration",
                                "6s",
                                "--format",
                                "json")
                        .start();
                started.add(load);
                BufferedReader progress = load.errorReader(UTF_8);
                while (!requireNonNull(progress.readLine(), "no progress was logged")
                        .startsWith("running")) {}
            }
            type(talker, THOUSAND);
            type(idler, "");

            assertThat(talker.errorReader(UTF_8).lines())
                    .anyMatch(line -> line.contains("<stdin>:2: 1000 messages were not delivered"));
            assertThat(talker.inputReader(UTF_8).lines()).noneMatch(line -> line.contains("said"));
            assertThat(talker.waitFor()).isEqualTo(1);
            assertThat(idler.errorReader(UTF_8).lines())
                    .anyMatch(line -> line.contains("the bubble did not answer the leave"));
            assertThat(idler.waitFor()).isEqualTo(3);
            assertThat(new ObjectMapper()
                            .readTree(load.getInputStream())
                            .required("failures")
                            .intValue())
                    .isEqualTo(4);
            assertThat(load.waitFor()).isEqualTo(1);
        } finally {
            started.forEach(Process::destroyForcibly);
        }
    }

    /** A shell on a pipe that has joined. */
    private static Process inside(Served served, List<Process> started) throws IOException {
        Process shell = Vwip.process("bubble", "shell", served.url).start();
        started.add(shell);
        shell.outputWriter(UTF_8).append("echo in\n").flush();
        assertThat(shell.inputReader(UTF_8).lines().anyMatch("in"::equals)).isTrue();
        return shell;
    }

    private static void type(Process shell, String lastInput) throws IOException {
        shell.outputWriter(UTF_8).append(lastInput).close();
    }
}
