package dev.vwip.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssetFetcherTest {
    private static final String ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    private static final String EMPTY = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    private static final String OTHER = "0".repeat(64);

    @TempDir
    Path cache;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer bubble;
    private HttpServer elsewhere;
    private AssetFetcher fetcher;

    @BeforeEach
    void start() throws IOException {
        bubble = server();
        elsewhere = server();
        fetcher = new AssetFetcher(url(bubble) + "/assets/", cache);
    }

    @AfterEach
    void stop() {
        bubble.stop(0);
        elsewhere.stop(0);
    }

    private HttpServer server() throws IOException {
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        return server;
    }

    private static String url(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        requests.add(path);
        switch (path) {
            case "/assets/old crate+1" -> redirect(exchange, "/assets/" + ABC);
            case "/assets/away" -> redirect(exchange, url(elsewhere) + "/assets/" + ABC);
            case "/assets/up" -> redirect(exchange, "../metrics");
            case "/assets/loop" -> redirect(exchange, "loop");
            case "/assets/tagged", "/assets/mistagged" -> {
                byte[] hash = HexFormat.of().parseHex(path.contains("mis") ? OTHER : ABC);
                exchange.getResponseHeaders()
                        .add(
                                "Repr-Digest",
                                "md5=:AA==:, sha-256=:" + Base64.getEncoder().encodeToString(hash) + ":");
                send(exchange, 3).close();
            }
            case "/assets/opaque" -> {
                exchange.getResponseHeaders().add("ETag", '"' + EMPTY + '"');
                send(exchange, 3).close();
            }
            case "/assets/absent" -> exchange.sendResponseHeaders(404, -1);
            case "/assets/stalls" -> send(exchange, 10).getResponseBody().flush();
            case "/assets/chunked" -> send(exchange, 0).close();
            default -> send(exchange, 3).close();
        }
    }

    private static HttpExchange send(HttpExchange exchange, int declared) throws IOException {
        exchange.sendResponseHeaders(200, declared);
        exchange.getResponseBody().write("abc".getBytes(UTF_8));
        return exchange;
    }

    private static void redirect(HttpExchange exchange, String location) throws IOException {
        exchange.getResponseHeaders().add("Location", location);
        exchange.sendResponseHeaders(302, -1);
        exchange.close();
    }

    @Test
    void asksForAHashOnceAndForANameEachTime() throws IOException {
        assertThat(fetcher.fetch("old crate+1")).hasContent("abc").hasFileName(ABC);
        assertThat(fetcher.fetch("sha256:" + ABC)).hasContent("abc");
        assertThat(fetcher.fetch("old crate+1")).hasContent("abc");
        assertThat(requests).containsExactly("/assets/old crate+1", "/assets/" + ABC, "/assets/old crate+1");
    }

    @Test
    void anETagIsNotTakenForAHash() throws IOException {
        assertThat(fetcher.fetch("opaque")).hasContent("abc").hasFileName(ABC);
        Files.createFile(cache.resolve(EMPTY));
        assertThat(fetcher.fetch("opaque")).as("with that hash in the cache").hasContent("abc");
    }

    @Test
    void checksANameAgainstItsDigestAndDownloadsItOnce() throws IOException {
        assertThatThrownBy(() -> fetcher.fetch("mistagged")).hasMessageEndingWith(ABC + ", not " + OTHER);
        assertThat(fetcher.fetch("tagged")).hasContent("abc");
        assertThat(fetcher.withMaxBytes(1).fetch("tagged"))
                .as("too large to have been read again")
                .hasContent("abc");
    }

    @Test
    void replacesADamagedCacheEntry() throws IOException {
        Files.writeString(cache.resolve(ABC), "abd");
        assertThat(fetcher.fetch("sha256:" + ABC)).hasContent("abc");
    }

    @Test
    void keepsNothingWithTheWrongHash() {
        assertThatThrownBy(() -> fetcher.fetch("sha256:" + OTHER))
                .isInstanceOf(BadInputException.class)
                .hasMessageEndingWith("the content has SHA-256 " + ABC + ", not " + OTHER);
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void staysAtTheAssetAddressUnlessTold() throws IOException {
        for (String value : List.of("away", "up", url(elsewhere) + "/assets/a", url(bubble) + "/assets/%2e%2e/a")) {
            assertThatThrownBy(() -> fetcher.fetch(value)).hasMessageContaining("outside the bubble's asset address");
        }
        assertThatThrownBy(() -> fetcher.fetch("../metrics")).hasMessageContaining("is not an asset");
        assertThat(requests).containsExactly("/assets/away", "/assets/up");
        assertThat(fetcher.allowingAnyAddress().fetch("away")).hasContent("abc");
    }

    @Test
    void boundsSizeTimeAndRedirects() {
        for (String value : List.of("declared", "chunked")) {
            assertThatThrownBy(() -> fetcher.withMaxBytes(2).fetch(value)).hasMessageEndingWith("limit of 2 bytes");
        }
        assertThatThrownBy(() -> fetcher.fetch("loop")).hasMessage("loop: more than 5 redirects");
        assertThatThrownBy(() -> fetcher.withTimeout(Duration.ofMillis(500)).fetch("stalls"))
                .isInstanceOf(IOException.class)
                .hasMessageEndingWith("in time");
        assertThat(cache).isEmptyDirectory();
    }

    @Test
    void saysWhatIsMissing() {
        assertThatThrownBy(() -> fetcher.fetch("absent")).hasMessageEndingWith("/assets/absent: no such asset");
        assertThatThrownBy(() -> new AssetFetcher("", cache)).hasMessage("the bubble announces no asset address");
    }
}
