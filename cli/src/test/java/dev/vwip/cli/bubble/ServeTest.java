package dev.vwip.cli.bubble;

import static dev.vwip.cli.bubble.Served.eventually;
import static dev.vwip.testkit.TestFiles.program;
import static dev.vwip.testkit.TestFiles.testdata;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.cli.Vwip;
import dev.vwip.net.Network;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.table.Table;
import dev.vwip.testkit.PluginJars;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class ServeTest {
    private final Network network = Network.open();

    @TempDir
    Path scratch;

    @AfterEach
    void closeNetwork() {
        network.close();
    }

    private static Attributes crate() throws IOException {
        return Attributes.named("crate")
                .at(3, 0, 0)
                .schema(Table.load(testdata("schemas/prop.xml")))
                .set("name", "Old crate")
                .set("mesh", "crate.blat.bz2");
    }

    @ParameterizedTest
    @CsvSource({"offload, session.pcap, 1", "nio, session.pcapng, 1", "offload, session.pcap, 3"})
    void aSchemaReachesASecondParticipantAndTheRecording(String transport, String file, int threads) throws Exception {
        try (Served bubble =
                new Served("--record", scratch.resolve(file), "--transport", transport, "--threads", threads)) {
            Network.await(network.join(bubble.url, JoinOptions.as("ada")).inject(crate()));
            Participant bob = network.join(bubble.url, JoinOptions.as("bob\033").rejoin(false));
            Snapshot seen =
                    eventually(() -> bob.find("crate"), Optional::isPresent).orElseThrow();
            assertThat(seen.state().get("name").asText()).isEqualTo("Old crate");
            assertThat(bubble.stop()).isZero();
            assertThat(bubble.log().replaceAll("(?m)^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z ", "TIME "))
                    .startsWith("TIME INFO ada joined\nTIME INFO bob\\u001b joined\n");
        }
        Vwip.Result decoded = Vwip.run("capture", "decode", scratch.resolve(file), "--format", "jsonl");
        assertThat(decoded.status()).isZero();
        assertThat(decoded.out())
                .contains("\"state\":{\"name\":\"Old crate\",\"mesh\":\"crate.blat.bz2\"}", "LEAVE_REQUEST");
    }

    @Test
    void anObjectIsHandedFromOneProcessToAnother() throws Exception {
        try (Served east = new Served("--range", 100, "--http", 0);
                Served west = new Served("--range", 100, "--http", 0, "--link", east.url + "@150,0,0")) {
            eventually(() -> east.get("/metrics").body(), metrics -> metrics.contains("vwip_links 1.0"));
            Participant ada = network.join(west.url, JoinOptions.as("ada"));
            UUID crate =
                    Network.await(ada.inject(crate().metadata("weight", 12))).id();
            ada.move(crate, new Vec3(120, 0, 0));
            assertThat(eventually(() -> residents(east), names -> !names.isEmpty()))
                    .containsExactly(
                            "{\"position\":[-30.0,0.0,0.0],\"weight\":12,\"name\":\"Old crate\",\"mesh\":\"crate.blat.bz2\"}");
            assertThat(eventually(() -> residents(west), names -> names.size() == 1)
                            .get(0))
                    .contains("\"username\":\"ada\"");
            Network.await(ada.modify(crate, new Attributes().set("name", "Far crate")));
            assertThat(residents(east).get(0)).contains("Far crate");
            assertThat(west.get("/metrics").body()).contains("\nvwip_handovers_out_total 1.0\n");
        }
    }

    /** The metadata of the objects that live in the bubble. */
    private static List<String> residents(Served bubble) throws Exception {
        JsonNode objects =
                new ObjectMapper().readTree(bubble.get("/world").body()).get("objects");
        return objects.valueStream()
                .filter(object -> object.get("local").asBoolean())
                .map(object -> object.get("metadata").toString())
                .toList();
    }

    @Test
    void onlyUsersJoinAndOnlyADaemonEjectsAnothersObject() throws Exception {
        Path users = Files.copy(testdata("frozen/users.txt"), scratch.resolve("users"));
        try (Served bubble = new Served("--users", users)) {
            assertRefused(bubble, "ada", "sweep");
            assertRefused(bubble, "eve", "apple");
            byte[] typed = "apple\r\n".getBytes(StandardCharsets.UTF_8);
            assertThat(Vwip.pipe(typed, "bubble", "user", "add", users, "eve").out())
                    .isEqualTo("added eve (participant)\n");
            Participant eve = join(bubble, "eve", "apple");
            UUID crate = Network.await(join(bubble, "ada", "lovelace").inject(crate()))
                    .id();
            assertThatThrownBy(() -> Network.await(eve.eject(crate))).isInstanceOf(RefusedException.class);
            Network.await(join(bubble, "janitor", "sweep").eject(crate));
            assertThat(Vwip.run("bubble", "user", "remove", users, "janitor").status())
                    .isZero();
            assertRefused(bubble, "janitor", "sweep");
            assertThat(Vwip.run("bubble", "user", "list", users).out())
                    .isEqualTo("ada\tparticipant\nBjörn: the second\tparticipant\neve\tparticipant\n");
            Files.delete(users);
            assertRefused(bubble, "ada", "lovelace");
        }
    }

    private Participant join(Served bubble, String name, String password) throws IOException {
        return network.join(bubble.url, JoinOptions.as(name).secret(password));
    }

    private void assertRefused(Served bubble, String name, String password) {
        assertThatThrownBy(() -> join(bubble, name, password)).isInstanceOf(RefusedException.class);
    }

    @Test
    void aPluginsMetadataReachesObserversAlthoughAnotherThrows() throws Exception {
        Path health = PluginJars.health(Files.createDirectory(scratch.resolve("health")));
        Path faulty = PluginJars.custom(scratch, """
                public String name() { return "faulty"; }
                public void update(Entity entity, Tick tick) { throw new IllegalStateException("oops"); }
                """);
        try (Served bubble = new Served("--plugin", faulty, "--plugin", health)) {
            Participant ada = network.join(bubble.url, JoinOptions.as("ada"));
            Participant bob = network.join(bubble.url, JoinOptions.as("bob"));
            eventually(() -> health(bob, ada.avatarId()), points -> points == 100);
            ada.move(ada.avatarId(), new Vec3(0, -1, 0));
            eventually(() -> health(bob, ada.avatarId()), points -> points < 98);
            assertThat(health(ada, bob.avatarId())).isEqualTo(100);
            assertThat(bubble.log()).containsPattern("metadata system 'faulty' failed on .*oops");
        }
    }

    private static int health(Participant observer, UUID avatar) {
        return observer.find(avatar)
                .map(object -> object.view().path("health").asInt())
                .orElse(0);
    }

    @Test
    void theGatewayIsToldOfSchemasOriginsAndUsers() throws Exception {
        Path users = Files.createFile(scratch.resolve("users"));
        Files.copy(
                testdata("schemas/prop.xml"),
                Files.createDirectory(scratch.resolve("things")).resolve("prop.xml"));
        try (Served bubble = new Served(
                "--http", 0, "--schemas", scratch, "--users", users, "--allow-origin", "https://game.example")) {
            assertThat(bubble.get("/info", "Origin", "https://game.example").body())
                    .contains("\"login\":true", "\"name\":\"things/prop.xml\"");
            assertThat(bubble.get("/info", "Origin", "https://other.example").statusCode())
                    .isEqualTo(403);
        }
    }

    @Test
    void aLimitRefusesAndIsCounted() throws Exception {
        try (Served bubble = new Served("--max-objects-per-participant", 1, "--http", 0)) {
            Participant ada = network.join(bubble.url, JoinOptions.as("ada"));
            assertThatThrownBy(() -> Network.await(ada.inject(crate()))).isInstanceOf(RefusedException.class);
            assertThat(bubble.get("/metrics").body())
                    .contains("# TYPE vwip_limit_objects_total counter\nvwip_limit_objects_total 1.0\n");
            assertThat(bubble.get("/health").body())
                    .isEqualTo("{\"status\":\"ok\",\"participants\":1,\"links\":0,\"objects\":1}");
        }
    }

    @Test
    void aPortInUseIsOneLineAndSparesTheRecording() throws IOException {
        Path recording = Files.writeString(scratch.resolve("session.pcap"), "the other bubble's");
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (DatagramSocket udp = new DatagramSocket(0, loopback);
                ServerSocket tcp = new ServerSocket(0, 1, loopback)) {
            for (Vwip.Result result : List.of(
                    Vwip.run("bubble", "serve", "--listen", udp.getLocalPort(), "--record", recording),
                    Vwip.run("bubble", "serve", "--listen", 0, "--link-port", udp.getLocalPort()),
                    Vwip.run("bubble", "serve", "--listen", 0, "--http", tcp.getLocalPort()))) {
                assertThat(result.err()).matches("vwip: cannot .* on 127.0.0.1:\\d+: Address already in use\n");
                assertThat(result.status()).isEqualTo(3);
                assertThat(result.out()).isEmpty();
            }
        }
        assertThat(recording).hasContent("the other bubble's");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --listen=localhost            | is not HOST:PORT
            --range=NaN                   | is not a number of metres
            --id=1-2-3-4-5                | is not a UUID
            --link=mxp://127.0.0.1@1,2    | is not URL@X,Y,Z
            --link=127.0.0.1@1,2,3        | is not of the form mxp://
            --allow-link=127.0.0.1/33     | is not an IP address
            --max-objects=0               | is not a whole number
            --assets=.                    | --assets needs --http
            --schemas=.                   | --schemas needs --http
            --allow-origin=*              | --allow-origin needs --http
            --allow-origin=game.example   | is not an origin
            --threads=0                   | --threads must be from 1 to 64
            --threads=65                  | --threads must be from 1 to 64
            --record=-                    | --record needs a file
            """)
    void aWrongOptionIsExplained(String option, String complaint) {
        Vwip.Result result = Vwip.run("bubble", "serve", option);
        assertThat(result.err()).contains(complaint).doesNotContain("Exception").hasLineCount(2);
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void theTransportInUseIsNamedAfterTheAddresses() throws IOException {
        Path script = Files.writeString(scratch.resolve("quit.vw"), "quit");
        Vwip.Result result =
                Vwip.run("bubble", "serve", "--listen", 0, "--http", 0, "--transport", "nio", "--script", script);
        assertThat(result.out()).matches("listening mxp:.*\nserving http:.*\ntransport nio(; the kernel capped .*)?\n");
    }

    @Test
    void aHostWithOnlyLoopbackGetsNoWarning() throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "network namespaces are Linux's");
        List<String> alone = List.of(
                program("unshare"),
                "--net",
                "--map-root-user",
                "sh",
                "-c",
                program("ip") + " link set lo up && exec \"$@\"",
                "sh");
        assumeTrue(new ProcessBuilder(alone).start().waitFor() == 0, "this user may not make a network namespace");
        Path script = Files.writeString(scratch.resolve("quit.vw"), "quit");
        ProcessBuilder serve =
                Vwip.process("bubble", "serve", "--http", 0, "--script", script).redirectErrorStream(true);
        serve.command(Stream.concat(alone.stream(), serve.command().stream()).toList());
        // Netty logs as it does in the archive, which has no SLF4J.
        serve.command(serve.command().stream()
                .map(word -> word.replaceAll("[^:]*slf4j[^:]*", "none"))
                .toList());

        Process process = serve.start();

        assertThat(process.inputReader().lines())
                .anyMatch(line -> line.endsWith(" INFO server joined"))
                .noneMatch(line -> line.contains("io.netty"));
        assertThat(process.waitFor()).isZero();
    }
}
