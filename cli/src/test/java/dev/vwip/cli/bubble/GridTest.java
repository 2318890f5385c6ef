package dev.vwip.cli.bubble;

import static dev.vwip.cli.bubble.Served.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.cli.Vwip;
import dev.vwip.net.Network;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

@Timeout(180)
class GridTest {
    @TempDir
    Path scratch;

    @Test
    void everyCornerOfACellIsInItsBubbleAndBubblesThatOverlapAreLinked() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            double length = Math.pow(10, 5 * random.nextDouble());
            GridLayout grid = round % 2 == 0 ? GridLayout.ofSide(4, 3, length, 1) : GridLayout.ofRange(4, 3, length, 1);
            assertThat(Math.sqrt(3) * grid.side() / 2).isBetween(grid.range() - 0.02, grid.range());
            assertThat(grid.earlierNeighbours(5)).contains(0, 1, 2, 4);
        }
        assertThat(GridLayout.ofSide(4, 1, 1000, 100).earlierNeighbours(3)).containsExactly(2);
        assertThat(GridLayout.ofSide(4, 1, 1000, 250).earlierNeighbours(3)).containsExactly(1, 2);
        assertThat(GridLayout.ofSide(3, 2, 10, 1).centre(3, 2)).isEqualTo(new Vec3(-20, 0, 10));
    }

    @Test
    void anAvatarCrossesTheGridWhichStopsInGoodOrder() throws Exception {
        Path config = Files.writeString(scratch.resolve("grid.yaml"), "name: isle\ndata: world\nlisten: 0\n");
        Path log = scratch.resolve("log");
        Process grid = Vwip.process("bubble", "grid", "--cells", "2x2", "--cell-size", 100, "--config", config)
                .redirectError(log.toFile())
                .start();
        try {
            List<String> lines = grid.inputReader(UTF_8).lines().limit(8).toList();
            assertThat(lines).as(Files.readString(log)).hasSize(8).endsWith("cell isle-3 centre 100,0,100 range 86.61");
            try (Network network = Network.open()) {
                Participant ada =
                        network.join(MxpUrl.parse(lines.get(0).replace("listening ", "")), JoinOptions.as("ada"));
                assertThat(Network.await(ada.neighbours())).hasSize(3);
                Network.await(ada.modify(ada.avatarId(), new Attributes().at(100, 0, 100)));
                eventually(() -> Files.readString(log), text -> text.contains("INFO [isle-3] ada joined"));
            }
            grid.toHandle().destroy();
            assertThat(grid.waitFor()).isZero();
            assertThat(scratch.resolve("world/3")).isNotEmptyDirectory();
        } finally {
            grid.destroyForcibly();
        }
    }

    @Test
    void aCellThatCannotStartStopsThemAll() throws IOException {
        Files.createFile(Files.createDirectory(scratch.resolve("world")).resolve("1"));

        Vwip.Result result = Vwip.run("bubble", "grid", "--listen", 0, "--data", scratch.resolve("world"));

        assertThat(result.status()).as(result.err()).isEqualTo(3);
        assertThat(result.out()).isEmpty();
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> thread.getName().equals("vwip-cell"))
                .allSatisfy(thread -> {
                    thread.join(60_000);
                    assertThat(thread.isAlive()).isFalse();
                });
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException {
        try (DatagramSocket taken = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            Vwip.Result result = Vwip.run("bubble", "grid", "--listen", taken.getLocalPort());

            assertThat(result.err()).contains(":" + taken.getLocalPort());
            assertThat(result.status()).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--cells=2, is not COLUMNSxROWS",
        "--cells=9x9, at most 64 cells",
        "--cell-size=0.1, a cell of 1 to",
        "--listen=0.0.0.0:0, the address by which participants reach",
        "--listen=65534, no room for 4 ports",
        "--image=a, needs --kubernetes",
        "--kubernetes --name=A_b, must suit Kubernetes",
        "--kubernetes --image=a\"b, must be an image's name"
    })
    void wrongOptionsAreRefused(String options, String complaint) {
        Vwip.Result result = Vwip.run((Object[]) ("bubble grid " + options).split(" "));

        assertThat(result.err()).contains(complaint);
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void anOptionForOneBubbleIsRefusedByItsLine() throws IOException {
        Path config = Files.writeString(scratch.resolve("grid.yaml"), "listen: 0\nrecord: a.pcap\n");

        assertThat(Vwip.run("bubble", "grid", "--config", config).err())
                .contains("grid.yaml:2: --record is for a single");
    }

    /** A real shell runs the pod's script, with a {@code vwip} that prints its arguments. */
    @Test
    void eachPodGetsItsOwnCommandLineWithTheUsersTextIntact() throws Exception {
        String odd = "it's $(POD_NAME) $$ `id` @name@ #: \"";
        Path config = Files.writeString(
                scratch.resolve("grid.yaml"),
                "range: 86.61\nusers: users.txt\nown-component: " + new ObjectMapper().writeValueAsString(odd));
        Vwip.Result result = Vwip.run("bubble", "grid", "--cells", "2x2", "--kubernetes", "--config", config);
        List<JsonNode> documents = new ArrayList<>();
        new Yaml().loadAll(result.out()).forEach(document -> documents.add(new ObjectMapper().valueToTree(document)));

        assertThat(documents.stream()
                        .skip(2)
                        .map(service -> service.at("/metadata/name").asText()))
                .containsExactlyElementsOf(
                        IntStream.range(0, 4).mapToObj(i -> "bubble-" + i).toList());
        assertThat(documents.get(0).at("/spec/replicas").intValue()).isEqualTo(4);
        JsonNode pod = documents.get(0).at("/spec/template/spec");
        assertThat(pod.at("/volumes/0/secret/optional").toString()).isEqualTo("false");

        Path fake = Files.writeString(scratch.resolve("vwip"), "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
        assertThat(fake.toFile().setExecutable(true)).isTrue();
        String script = pod.at("/containers/0/args/0").asText();
        ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", script.replace("$$", "$"));
        shell.environment().put("PATH", scratch.toString());
        shell.environment().put("POD_NAME", "bubble-2");
        assertThat(shell.start().inputReader(UTF_8).lines().toList())
                .startsWith("bubble", "serve")
                .contains(
                        "--name=bubble-2",
                        "--range=86.61",
                        "--users=/etc/vwip/users.txt",
                        "--own-component=" + odd,
                        "--link=mxp://bubble-0:1253@0,0,-100",
                        "--link=mxp://bubble-1:1253@100,0,-100");
    }
}
