package dev.vwip.cli.bubble;

import static dev.vwip.cli.bubble.Served.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.cli.Vwip;
import dev.vwip.net.Network;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One bubble with users, a data folder and a JSON log, all from a configuration file. */
@Timeout(180)
class OperatingTest {
    private static final String PASSWORD = "sésame:1";

    @TempDir
    static Path scratch;

    private static Served bubble;
    private static Network network;

    @BeforeAll
    static void serve() throws Exception {
        String hash = quickHash();
        Files.write(
                scratch.resolve("users.txt"),
                List.of("janitor:daemon", "ada:participant", "eve:participant", "leaver:participant").stream()
                        .map(user -> user + ":" + hash)
                        .toList());
        Path config = Files.writeString(scratch.resolve("bubble.yaml"), """
                listen: 127.0.0.1:1
                users: users.txt
                data: world
                protect-world: true
                log-format: json
                """);
        bubble = new Served("--config", config, "--http", "127.0.0.1:0");
        network = Network.open();
    }

    private static String quickHash() throws Exception {
        byte[] salt = new byte[16];
        byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec(PASSWORD.toCharArray(), salt, 1000, 256))
                .getEncoded();
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return "$pbkdf2-sha256$i=1000$" + base64.encodeToString(salt) + "$" + base64.encodeToString(hash);
    }

    @AfterAll
    static void stop() throws IOException {
        network.close();
        bubble.close();
    }

    private static Participant join(String name) throws IOException {
        return network.join(bubble.url, JoinOptions.as(name).secret(PASSWORD));
    }

    private static Vwip.Result shell(String name, String script) throws IOException {
        Path secret = Files.writeString(scratch.resolve("secret.txt"), PASSWORD);
        return Vwip.pipe(script.getBytes(UTF_8), "bubble", "shell", bubble.url, "--as", name, "--secret-file", secret);
    }

    private static HttpResponse<String> world(String name, String password) throws Exception {
        String credentials = Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8));
        return bubble.get("/world", "Authorization", "Basic " + credentials);
    }

    @Test
    void aDaemonKicksBansAndUnbansFromARemoteShell() throws Exception {
        Participant eve = join("eve");
        Vwip.Result refused = shell("ada", "kick eve\n");
        assertThat(refused.err()).contains("only a daemon may");
        assertThat(refused.status()).isEqualTo(1);

        assertThat(shell("janitor", "kick eve too loud\nban eve spam --for 1h\n")
                        .out())
                .contains("kicked eve, which ended 1 session", "banned eve");
        Network.await(eve.closed());
        assertThatThrownBy(() -> join("eve")).hasMessageMatching(".*banned until .*: spam.*");
        assertThat(world("eve", PASSWORD).statusCode()).isEqualTo(403);
        assertThat(Vwip.run("bubble", "data", "export", scratch.resolve("world"))
                        .out())
                .contains("spam");

        assertThat(shell("janitor", "unban eve\n").status()).isZero();
        assertThat(join("eve").isConnected()).isTrue();
    }

    @Test
    void removingAUserEndsThatUsersSessionsAndNoOthers() throws Exception {
        Participant leaver = join("leaver");
        Participant ada = join("ada");

        assertThat(Vwip.run("bubble", "user", "remove", scratch.resolve("users.txt"), "leaver")
                        .status())
                .isZero();

        Network.await(leaver.closed());
        eventually(bubble::log, log -> log.contains("leaver was kicked: no longer a user"));
        assertThat(ada.isConnected()).isTrue();
    }

    @Test
    void theWorldAsksForAPasswordAndTheProbesDoNot() throws Exception {
        assertThat(bubble.get("/world").headers().firstValue("www-authenticate").orElseThrow())
                .startsWith("Basic realm=");
        assertThat(bubble.get("/%77orld?after=1").statusCode()).isEqualTo(401);
        assertThat(world("ada", "wrong").statusCode()).isEqualTo(401);
        assertThat(world("nobody", PASSWORD).statusCode()).isEqualTo(401);
        assertThat(bubble.get("/world", "Authorization", "Basic !").statusCode())
                .isEqualTo(400);
        assertThat(world("ada", PASSWORD).body()).contains("\"objects\"");
        assertThat(bubble.get("/health").statusCode()).isEqualTo(200);
    }

    @Test
    void theMetricsTimeTicksRoundTripsAndCommitsAndShowTheJvm() throws Exception {
        Participant ada = join("ada");
        Network.await(ada.inject(Attributes.named("crate").persistent(true)));

        for (String histogram : List.of("vwip_tick_seconds", "vwip_round_trip_seconds", "vwip_commit_seconds")) {
            double count = eventually(() -> metric(histogram + "_count"), seen -> seen > 0);
            assertThat(metric(histogram + "_bucket{le=\"+Inf\"}")).isGreaterThanOrEqualTo(count);
            assertThat(metric(histogram + "_sum")).isStrictlyBetween(0.0, 180 * count);
        }
        assertThat(metric("jvm_memory_used_bytes{area=\"heap\"}")).isGreaterThan(1e6);
        assertThat(bubble.get("/metrics").body()).contains("jvm_gc_collection_seconds_count", "jvm_threads_current");
    }

    private static double metric(String name) throws Exception {
        return bubble.get("/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .map(line -> Double.valueOf(line.substring(name.length())))
                .findAny()
                .orElseThrow();
    }

    @Test
    void eachLineOfTheLogIsJsonWithATimeAndALevel() throws Exception {
        join("ada");
        assertThatThrownBy(() -> join("\"x\n")).hasMessageContaining("unauthorized");

        String log = eventually(bubble::log, text -> text.contains("\\\"x") && text.endsWith("\n"));

        List<String> entries = new ArrayList<>();
        for (String line : log.lines().toList()) {
            JsonNode entry = new ObjectMapper().readTree(line);
            assertThat(Instant.parse(entry.get("time").asText()))
                    .isBetween(Instant.now().minus(Duration.ofHours(1)), Instant.now());
            entries.add(entry.get("level").asText() + " " + entry.get("message").asText());
        }
        assertThat(entries).contains("info ada joined").anyMatch(entry -> entry.matches("warn \"x.* was refused"));
    }
}
