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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
            MxpUrl url = listen(network, new Bubble(new BubbleConfig()));
            network.join(url, JoinOptions.as("ear")).addListener(event -> {
                if (event instanceof Event.Acted acted) {
                    heard.add(acted.chat().orElseThrow());
                }
            });
            try (UdpRelay relay = new UdpRelay(url.resolve()).roundTrip(Duration.ofMillis(100))) {
                Vwip.Result result = shell(loop ? THOUSAND : "say " + String.join("\nsay ", lines), url(relay));

                assertThat(result.status()).as(result.err()).isZero();
                assertThat(result.out().lines().filter(line -> line.startsWith("said: ")))
                        .hasSize(1000);
                assertThat(Served.eventually(() -> heard, all -> all.size() >= 1000))
                        .isEqualTo(lines);
                assertThat(relay.mostBytesUnderWay())
                        .as("several datagrams' worth of lines were under way at once, so none waited for the last")
                        .isGreaterThan(5000);
            }
        }
    }

    /** One bubble is killed under all of them at once, since each must wait out a silence. */
    @Test
    void aKilledBubbleFailsShellsAndALoadRun() throws Exception {
        List<Process> started = new ArrayList<>();
        try {
            Process talker;
            Process idler;
            Process neighbour;
            Process load;
            try (Served served = new Served()) {
                talker = inside(started, "", served.url);
                idler = inside(started, "", served.url);
                neighbour = inside(
                        started,
                        "attach " + served.url
                                + "@1500,0,0\ninject crate\nmove crate --to 1200,0,0\nwait 1s\nexamine crate\n");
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
            type(neighbour, "wait 7s\nobjects --mine\nmove crate --to 1210,0,0\n");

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
            assertThat(neighbour.inputReader(UTF_8).lines().toList())
                    .anyMatch(line -> line.startsWith("NAME "))
                    .noneMatch(line -> line.matches("crate +\\w{8} .*|moved .*"));
            assertThat(neighbour.waitFor()).isEqualTo(1);
        } finally {
            started.forEach(Process::destroyForcibly);
        }
    }

    @Test
    void aBubbleThatEndsEverySessionFailsAShellAndALoadRun() throws Exception {
        try (Network network = Network.open()) {
            Bubble bubble = new Bubble(new BubbleConfig().name("home"));
            MxpUrl url = listen(network, bubble);
            CompletableFuture<Vwip.Result> shell = CompletableFuture.supplyAsync(
                    () -> shell("watch off\nexpect walker-4 --within 1m\ninject sign\nwait 2s", url),
                    task -> new Thread(task).start());
            CompletableFuture<Vwip.Result> load = CompletableFuture.supplyAsync(
                    () -> Vwip.run("load", "run", url, "-n", 4, "--duration", "1s"), task -> new Thread(task).start());
            Served.eventually(bubble::objects, objects -> objects.size() == 6);

            bubble.stop().join();

            assertThat(shell.get().err()).contains("guest lost home: the bubble took its leave");
            assertThat(shell.get().status()).isEqualTo(1);
            assertThat(load.get().out()).contains("disconnected: the bubble took its leave", "FAIL");
            assertThat(load.get().status()).isEqualTo(1);
        }
    }

    @Test
    void aLoadRunGivesUpOnJoinsThatNeverEnd() throws IOException {
        try (Network network = Network.open()) {
            MxpUrl url = listen(
                    network, new Bubble(new BubbleConfig().authenticator((name, secret) -> new CompletableFuture<>())));

            Vwip.Result result = Vwip.run("load", "run", url, "-n", 1000, "--join-timeout", "500ms");

            assertThat(result.err()).contains("took longer than 0.5s");
            assertThat(result.status()).isEqualTo(3);
        }
    }

    private static MxpUrl listen(Network network, Bubble bubble) throws IOException {
        return MxpUrl.of(
                network.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), bubble)
                        .address(),
                bubble.id());
    }

    /** A shell on a pipe that has joined. */
    private static Process inside(List<Process> started, String firstLines, Object... options) throws IOException {
        Process shell = Vwip.process(Stream.concat(Stream.of("bubble", "shell"), Stream.of(options))
                        .toArray())
                .start();
        started.add(shell);
        shell.outputWriter(UTF_8).append(firstLines).append("echo in\n").flush();
        assertThat(shell.inputReader(UTF_8).lines().anyMatch("in"::equals)).isTrue();
        return shell;
    }

    private static void type(Process shell, String lastInput) throws IOException {
        shell.outputWriter(UTF_8).append(lastInput).close();
    }
}
