package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.net.AssetFetcher;
import dev.vwip.net.Network;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class ServeHttpTest {
    /** The SHA-256 of "abc", from FIPS 180. */
    private static final String ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    static Path scratch;

    private static Served bubble;

    @BeforeAll
    static void serve() throws IOException {
        Path assets = Files.createDirectory(scratch.resolve("assets"));
        Files.writeString(assets.resolve("a+b é.txt"), "abc");
        Files.writeString(scratch.resolve("outside.txt"), "private");
        bubble = new Served("--http", "127.0.0.1:0", "--assets", assets);
    }

    @AfterAll
    static void stop() throws IOException {
        try (Served served = bubble) {
            assertThat(served.log()).doesNotContain("Exception");
        }
    }

    @Test
    void aParticipantFetchesFromTheAnnouncedAddress() throws IOException {
        byte[] large = new byte[20 << 20];
        new Random(1).nextBytes(large);
        Files.write(scratch.resolve("assets/large"), large);
        try (Network network = Network.open()) {
            String announced =
                    network.join(bubble.url, JoinOptions.as("ada")).bubble().assetUrl();
            assertThat(announced).isEqualTo(bubble.http + "assets/");
            AssetFetcher fetcher = new AssetFetcher(announced, scratch.resolve("cache"));
            assertThat(fetcher.fetch("sha256:" + ABC)).hasContent("abc");
            assertThat(fetcher.fetch("a+b é.txt")).hasContent("abc");
            assertThat(Files.mismatch(fetcher.fetch("large"), scratch.resolve("assets/large")))
                    .isEqualTo(-1);
        }
    }

    @Test
    void aHashIsCachedForEverAndANameIsCheckedAgain() throws Exception {
        assertThat(bubble.get("/assets/" + ABC).headers().allValues("cache-control"))
                .containsExactly("public, max-age=31536000, immutable");
        HttpResponse<String> named = bubble.get("/assets/a+b%20%C3%A9.txt");
        assertThat(named.headers().allValues("cache-control")).containsExactly("no-cache");
        assertThat(named.headers().allValues("etag")).containsExactly('"' + ABC + '"');
        assertThat(bubble.get("/assets/a+b%20%C3%A9.txt", "If-None-Match", '"' + ABC + '"')
                        .statusCode())
                .isEqualTo(304);
        assertThat(named.headers().allValues("repr-digest"))
                .containsExactly("sha-256=:ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=:");
    }

    @Test
    void everyReplyIsDated() throws Exception {
        for (String path : List.of("/assets/" + ABC, "/health", "/absent")) {
            String date = bubble.get(path).headers().firstValue("date").orElseThrow();
            assertThat(DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from))
                    .isBetween(Instant.now().minusSeconds(300), Instant.now().plusSeconds(300));
        }
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws IOException {
        String answers = exchange(
                "HEAD /assets/" + ABC,
                "GET /assets/../outside.txt",
                "GET /assets/%2e%2e%2foutside.txt",
                "GET /assets/%zz",
                "GET /world?from=-1",
                "DELETE /world",
                "GET /absent",
                "GET /health");
        assertThat(answers.lines().filter(line -> line.startsWith("HTTP/1.1")).map(line -> line.substring(9, 12)))
                .containsExactly("200", "404", "404", "400", "400", "405", "404", "200");
        assertThat(answers).doesNotContain("\nabc", "private");
    }

    @Test
    void aLongRequestIsAnsweredAndAnOverlongOneRefused() throws IOException {
        assertThat(exchange("GET /health?" + "a".repeat(4000))).startsWith("HTTP/1.1 200 ");
        assertThat(exchange("GET /" + "a".repeat(5000))).startsWith("HTTP/1.1 400 ");
    }

    @Test
    void aLargeWorldComesInPagesThatAnEjectionDoesNotShift() throws Exception {
        try (Network network = Network.open()) {
            Participant bob = network.join(bubble.url, JoinOptions.as("bob").withoutAvatar());
            for (int i = 0; i < 600; i++) {
                Network.await(bob.inject(Attributes.named("book " + i).metadata("text", "x".repeat(15_000))));
            }
            List<String> names = new ArrayList<>();
            int pages = 0;
            for (String next = "/world"; next != null; pages++) {
                JsonNode page = new ObjectMapper().readTree(bubble.get(next).body());
                page.get("objects")
                        .forEach(object -> names.add(object.get("name").asText()));
                next = page.get("next").textValue();
                Network.await(bob.eject(UUID.fromString(page.at("/objects/0/id").asText())));
            }
            assertThat(pages).isEqualTo(2);
            assertThat(names).hasSize(600).doesNotHaveDuplicates();
        }
    }

    /** Sends all the requests at once, and reads until the server closes after the last. */
    private static String exchange(String... requests) throws IOException {
        String text = String.join(" HTTP/1.1\r\nHost: x\r\n\r\n", requests)
                + " HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n";
        try (Socket socket = new Socket(bubble.http.getHost(), bubble.http.getPort())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(text.getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        }
    }
}
