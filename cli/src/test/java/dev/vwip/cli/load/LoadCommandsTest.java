package dev.vwip.cli.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.cli.Vwip;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.testkit.TestFiles;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.codec.Packets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands, on real sockets and the real clock. */
class LoadCommandsTest {
    private final Network network = Network.open();
    private final Bubble bubble =
            new Bubble(new BubbleConfig().id(UUID.fromString("bbbbbbbb-bbbb-bbbb-bbbb-bbbbbbbbbbbb")));
    private final Endpoint endpoint =
            network.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), bubble);
    private final MxpUrl url = MxpUrl.of(endpoint.address(), bubble.id());

    @TempDir
    Path folder;

    LoadCommandsTest() throws IOException {}

    @AfterEach
    void close() {
        network.close();
    }

    private static JsonNode json(String text) throws IOException {
        return new ObjectMapper().readTree(text);
    }

    private void awaitMovements(long count) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (bubble.status().counters().getOrDefault(Counter.MOVEMENTS_RECEIVED, 0L) < count) {
            assertThat(System.nanoTime() - deadline).isNegative();
            Thread.sleep(10);
        }
    }

    @Test
    void aBubbleThatStallsForASecondShowsInTheP99() throws Exception {
        CompletableFuture<Vwip.Result> running = CompletableFuture.supplyAsync(() -> Vwip.run(
                "load",
                "run",
                url,
                "--warm-up",
                "0",
                "--duration",
                "4s",
                "--format",
                "json",
                "--threshold",
                "latency.p99<500ms"));
        awaitMovements(30);
        endpoint.execute(() -> new CompletableFuture<>()
                .completeOnTimeout(0, 1, TimeUnit.SECONDS)
                .join());
        Vwip.Result result = running.get();
        JsonNode summary = json(result.out());
        assertThat(summary.at("/latency/p99_ms").doubleValue()).isGreaterThan(900);
        assertThat(summary.at("/joined").intValue()).isEqualTo(10);
        assertThat(summary.at("/thresholds/0/passed").toString()).isEqualTo("false");
        assertThat(result.status()).isEqualTo(1);
    }

    /** Both see a path that drops a fifth of the bubble's datagrams and holds the rest for 200 ms. */
    @Test
    void agreesWithAnIndependentGenerator() throws Exception {
        Path crowd = folder.resolve("crowd");
        Path source = TestFiles.shared("tools/crowd.c");
        assertThat(new ProcessBuilder(TestFiles.program("cc"), "-O2", "-o", crowd.toString(), source.toString())
                        .start()
                        .waitFor())
                .isZero();
        Endpoint slow = network.listen(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new BadPath(new Bubble(new BubbleConfig().id(bubble.id()))));
        Process peer = new ProcessBuilder(
                        crowd.toString(), String.valueOf(slow.address().getPort()), "15", "10", "3")
                .start();
        JsonNode theirs = json(new String(peer.getInputStream().readAllBytes(), UTF_8));
        JsonNode ours = json(Vwip.run(
                        "load",
                        "run",
                        MxpUrl.of(slow.address(), bubble.id()),
                        "-n",
                        15,
                        "--plain",
                        "--duration",
                        "2s",
                        "--format",
                        "json")
                .out());
        assertThat(theirs.required("delivered").doubleValue()).isBetween(0.6, 0.9);
        assertThat(ours.required("delivered").doubleValue())
                .isCloseTo(theirs.required("delivered").doubleValue(), within(0.1));
        assertThat(ours.requiredAt("/transit/p50_ms").doubleValue())
                .isCloseTo(theirs.required("p50_ms").doubleValue(), within(60.0));
    }

    @Test
    void aSignalEndsTheRunWithASummary() throws Exception {
        Process process = Vwip.process("load", "run", url, "--warm-up", "0", "--duration", "10m", "--format", "json")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            awaitMovements(50);
            assertThat(process.toHandle().destroy()).isTrue();
            JsonNode summary = json(new String(process.getInputStream().readAllBytes(), UTF_8));
            assertThat(summary.required("interrupted").booleanValue()).isTrue();
            assertThat(summary.required("updates").intValue()).isPositive();
            assertThat(process.waitFor()).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void shardsMergeIntoOneReport() throws IOException {
        Path[] files = {folder.resolve("1.json"), folder.resolve("2.json")};
        for (int i = 0; i < 2; i++) {
            Vwip.Result run = Vwip.run(
                    "load",
                    "run",
                    url,
                    "-n",
                    5,
                    "--warm-up",
                    0,
                    "--duration",
                    "500ms",
                    "--shard",
                    i + "/2",
                    "--loops",
                    2,
                    "-o",
                    files[i]);
            assertThat(run.status()).as(run.err()).isZero();
        }
        Path page = folder.resolve("all.html");
        Vwip.Result merged =
                Vwip.run("load", "merge", files[0], files[1], "--threshold", "joined==5", "--report", page);
        assertThat(merged.out()).contains("2 generators", "pass  joined==5");
        assertThat(page).content().contains("<svg");
        assertThat(merged.err()).doesNotContain("shards");
        assertThat(Vwip.run("load", "merge", files[0]).err()).contains("warning: only 1 of 2 shards is here");
        assertThat(Vwip.run("load", "merge", files[0], files[0]).err())
                .isEqualTo("vwip: " + files[0] + ": this run has been counted already\n");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            --threshold=latncy.p99<1s => unknown metric 'latncy.p99'; did you mean 'latency.p99'?
            --threshold=latency<1s => did you mean 'latency.p99'?
            --threshold=latency.p99<100 => '100' is not a time
            --threshold=delivered => is not a threshold
            --participants=0 => participants must be from 1 to 1,000,000
            --participants=2000000 => participants must be from 1 to 1,000,000
            --rate=NaN => rate must be from 0.1 to 100
            --area=0 => walkers need an area of at least 1 metre
            --duration=0 => the duration must be from 1ms to 7 days
            --loss=5 => '5' is not a share
            --delay=3s => at most 2s
            --observers=0 => --observers must be at least 1
            --shard=3/2 => I at most N
            --shard=1/11 => more shards than participants
            """)
    void aWrongOptionIsAUsageError(String option, String message) {
        assertSendsNothing(Vwip.run("load", "run", url, option), 2, message);
    }

    @Test
    void badFilesAreFoundBeforeAnythingIsSent() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("s.yaml"), "groups:\n- name: a\n  participants: 2\n  script: sya hi\n");
        assertSendsNothing(Vwip.run("load", "run", url, "--scenario", scenario), 1, scenario + ":4: ");
        assertSendsNothing(Vwip.run("load", "run", url, "--scenario", folder.resolve("no.yaml")), 3, "no such file");
        assertSendsNothing(Vwip.run("load", "run", url, "--report", folder.resolve("no/r.html")), 3, "does not exist");
    }

    private void assertSendsNothing(Vwip.Result result, int status, String message) {
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(status);
        assertThat(bubble.status().counters()).containsEntry(Counter.DATAGRAMS_RECEIVED, 0L);
    }

    /** Drops a fifth of a node's unguaranteed movement datagrams, and delays the rest. */
    private static final class BadPath implements Node {
        private record Held(long due, InetSocketAddress to, byte[] bytes) {}

        private final Node node;
        private final ArrayDeque<Held> held = new ArrayDeque<>();
        private final SplittableRandom random = new SplittableRandom(1);

        BadPath(Node node) {
            this.node = node;
        }

        @Override
        public void start(InetSocketAddress local, Runnable wake) {
            node.start(local, wake);
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
            node.receive(from, datagram, length, now);
        }

        @Override
        public long poll(long now, Outbox out) {
            long deadline = node.poll(now, (to, bytes, length, segmentBytes) -> {
                if (bytes[Packets.HEADER_BYTES] != MessageType.MOVEMENT_EVENT.code()) {
                    out.send(to, bytes, length, segmentBytes);
                } else if (random.nextInt(5) > 0) {
                    held.add(new Held(now + 200_000_000, to, Arrays.copyOf(bytes, length)));
                }
            });
            while (!held.isEmpty() && held.element().due <= now) {
                Held next = held.remove();
                out.send(next.to, next.bytes, next.bytes.length);
            }
            return held.isEmpty() ? deadline : Math.min(deadline, held.element().due);
        }
    }

    @Test
    void aRunWithVariablesGivesJunitAndAResultThatCompareJudges() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("s.yaml"), "duration: 100ms\ngroups: [{name: a, participants: $crowd}]");
        Path base = folder.resolve("base.json");
        Vwip.Result run = Vwip.run(
                "load",
                "run",
                url,
                "--scenario",
                scenario,
                "--var",
                "crowd=2",
                "--threshold",
                "a:joined==2",
                "--format",
                "junit",
                "-o",
                base);
        assertThat(run.out()).contains("name=\"a:joined==2\"", "failures=\"0\"");
        ObjectNode worse = (ObjectNode) json(Files.readString(base));
        worse.putObject("failure_reasons").put("refused", 50);
        Path next = Files.writeString(folder.resolve("new.json"), worse.toString());
        Vwip.Result compared = Vwip.run("load", "compare", base, next, "--format", "markdown");
        assertThat(compared.status()).isOne();
        assertThat(compared.out()).contains("| `failures` | 0 | 50 | - | **worse** |");
        assertThat(Vwip.run("load", "compare", next, base).status()).isZero();
        assertThat(Vwip.run("load", "compare", base, next, "--tolerance", "10").status())
                .isEqualTo(2);
        assertThat(Vwip.run("load", "merge", base, "--threshold", "b:joined==2").status())
                .isEqualTo(2);
        assertThat(Vwip.run("load", "run", url, "--start-at", "2020-01-01T00:00:00Z")
                        .status())
                .isEqualTo(2);
    }
}
