package dev.vwip.web.gateway;

import static dev.vwip.web.gateway.JsonSocket.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.http.Download;
import dev.vwip.http.OriginPolicy;
import dev.vwip.net.BubbleHttp;
import dev.vwip.net.Tls;
import dev.vwip.testkit.TestCertificate;
import dev.vwip.tls.CertificateCheck;
import dev.vwip.tls.TlsSettings;
import dev.vwip.wire.SecureAddress;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Who may reach the gateway and the pages, and how. */
@Timeout(90)
class GatewayAccessTest {
    private static final String HANDSHAKE =
            "Connection: keep-alive, Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";

    @AutoClose
    private final ServedBubble served = new ServedBubble(
            new BubbleConfig(), BubbleHttp.bind(ServedBubble.ANY_PORT).allowOrigin("HTTPS://Game.example:443/"));

    GatewayAccessTest() throws IOException {}

    /** The lines of the reply's head. */
    private List<String> ask(String methodAndPath, String host, String... headers) throws IOException {
        try (Socket socket = new Socket(served.uri().getHost(), served.uri().getPort())) {
            String more = String.join(
                    "", List.of(headers).stream().map(header -> header + "\r\n").toList());
            socket.getOutputStream()
                    .write((methodAndPath + " HTTP/1.1\r\nHost: " + host + "\r\n" + more + "\r\n")
                            .getBytes(ISO_8859_1));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList();
        }
    }

    private int status(String path, String host, String... headers) throws IOException {
        return Integer.parseInt(ask("GET " + path, host, headers).get(0).substring(9, 12));
    }

    @Test
    void onlyItsOwnPagesAndTheNamedOnesGetAWebSocket() throws IOException {
        String own = served.uri().getAuthority();

        assertThat(status("/ws", own, HANDSHAKE)).isEqualTo(101);
        assertThat(status("/ws?v=1", own, HANDSHAKE, "Origin: http://" + own)).isEqualTo(101);
        assertThat(status("/ws", "[::1]:80", HANDSHAKE, "Origin: http://[::1]:80"))
                .isEqualTo(101);
        assertThat(status("/ws", own, HANDSHAKE, "Origin: https://game.example"))
                .isEqualTo(101);
        for (String origin : List.of(
                "http://other.example",
                "http://game.example",
                "https://game.example.org",
                "null",
                "http://127.0.0.1:1")) {
            assertThat(status("/ws", own, HANDSHAKE, "Origin: " + origin))
                    .as(origin)
                    .isEqualTo(403);
        }
        assertThat(status("/ws", own)).isEqualTo(426);
    }

    @Test
    void aForeignHostNameDoesNotMakeAPageOneOfItsOwn() throws IOException {
        for (String host : List.of("other.example", "localhost.other.example", "127.0.0.1.other.example")) {
            assertThat(status("/ws", host, HANDSHAKE, "Origin: http://" + host))
                    .as(host)
                    .isEqualTo(403);
            assertThat(status("/info", host)).as(host).isEqualTo(403);
            assertThat(status("/world", host, "User-Agent: Mozilla/5.0"))
                    .as(host)
                    .isEqualTo(403);
            assertThat(status("/world", host, "User-Agent: curl"))
                    .as("a program behind a proxy")
                    .isEqualTo(200);
            assertThat(status("/metrics", host, "User-Agent: Mozilla/5.0"))
                    .as(host)
                    .isEqualTo(403);
            assertThat(status("/metrics", host, "User-Agent: Prometheus"))
                    .as(host)
                    .isEqualTo(200);
        }
        assertThat(status("/world", "LocalHost:8080")).isEqualTo(200);
        assertThat(status("/world", "game.example")).isEqualTo(200);
    }

    @Test
    void aNamedOriginMayReadTheOtherRoutes() throws IOException {
        for (String request : List.of("GET /world", "GET /client.js", "GET /info", "OPTIONS /world")) {
            assertThat(ask(request, "localhost", "Origin: https://game.example"))
                    .contains("HTTP/1.1 200 OK", "access-control-allow-origin: https://game.example", "vary: Origin");
            assertThat(ask(request, "localhost", "Origin: https://other.example"))
                    .contains("HTTP/1.1 403 Forbidden")
                    .noneMatch(line -> line.startsWith("access-control"));
        }
    }

    @Test
    void whatIsNoOriginIsRefused() {
        for (String typed : List.of("game.example", "https://game.example/play", "https://*.example", "")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> OriginPolicy.normalise(typed))
                    .withMessageContaining("is not an origin");
        }
    }

    @Test
    void aUserWhoComesByWssIsASecurePeer(@TempDir Path scratch) throws Exception {
        TestCertificate own = TestCertificate.selfSigned(scratch, TestCertificate.localhost());
        Tls tls = Tls.system().presenting(own.certificate(), own.key());
        HttpClient client = Download.client(new TlsSettings(null, CertificateCheck.read(own.certificate()), List.of()));
        try (ServedBubble secure = new ServedBubble(new BubbleConfig(), BubbleHttp.bind(ServedBubble.ANY_PORT, tls))) {
            assertThat(secure.uri()).hasScheme("wss");

            JsonSocket ada = new JsonSocket(client.newWebSocketBuilder(), secure.uri()).join("ada", "");

            ada.ok("{'op':'say','text':'%s'}", "long ".repeat(2000));
            assertThat(ada.event("say").path("text").asText()).hasSize(10_000);
            assertThat(secure.bubble.status().participants().get(0).address()).isInstanceOf(SecureAddress.class);
        }
    }

    @Test
    void aUserIsInTheBubblesRecording() throws IOException {
        ByteArrayOutputStream capture = new ByteArrayOutputStream();
        served.recorder.record(CaptureWriter.pcap(capture));

        served.join("ada").ok("{'op':'say','text':'on record'}");

        served.recorder.finish();
        List<String> types = new ArrayList<>();
        new CaptureReader()
                .read(
                        new ByteArrayInputStream(capture.toByteArray()),
                        message -> types.add(message.message().getClass().getSimpleName()));
        assertThat(types).contains("JoinRequest", "JoinResponse", "ActionEvent");
    }

    @Test
    void aPrivatePropertyReachesOnlyItsOwner() {
        JsonSocket early = served.join("early");
        JsonSocket ada = served.connect().join("ada", ",'schema':'people/hero.xml','state':{'diary':'secret one'}");
        JsonSocket eye = served.connect().join("eye", ",'watch':true");

        ada.ok("{'op':'modify','state':{'diary':'secret two','mood':'angry'}}");

        assertThat(ada.event("change").at("/object/state/diary").asText()).isEqualTo("secret two");
        for (JsonSocket other : List.of(early, eye)) {
            assertThat(other.event("change").at("/object/state")).isEqualTo(json("{'gold':0,'mood':'angry'}"));
            other.ok("{'op':'examine','object_id':'%s'}", ada.avatarId());
        }
        ada.ok("{'op':'leave'}");
        for (JsonSocket other : List.of(early, eye)) {
            other.event("disappear", "ada");
            assertThat(other.received.toString()).doesNotContain("secret");
        }
    }
}
