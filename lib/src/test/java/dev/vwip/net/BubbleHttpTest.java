package dev.vwip.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.asset.AssetStore;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestCertificate;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class BubbleHttpTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Network network = Network.open();
    private final Bubble bubble = new Bubble(new BubbleConfig().name("west"));
    private final BubbleHttp http = BubbleHttp.bind(ANY_PORT);
    private final MxpUrl url = MxpUrl.of(network.listen(ANY_PORT, bubble).address(), bubble.id());

    @TempDir
    Path scratch;

    BubbleHttpTest() throws IOException {}

    @BeforeEach
    void serve() throws IOException {
        Files.writeString(Files.createDirectory(scratch.resolve("assets")).resolve("a.txt"), "abc");
        http.serve(bubble, AssetStore.open(scratch.resolve("assets")));
    }

    @AfterEach
    void close() {
        http.close();
        network.close();
    }

    private HttpResponse<String> get(String path, String tag) throws Exception {
        return CLIENT.send(
                HttpRequest.newBuilder(URI.create(http.url() + path))
                        .header("If-None-Match", tag)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private JsonNode json(String path) throws Exception {
        return new ObjectMapper().readTree(get(path, "none").body());
    }

    @Test
    void thePagesTellOfParticipantsLinksAndObjects() throws Exception {
        Bubble east = new Bubble(new BubbleConfig().name("east"));
        bubble.attach(network.listen(ANY_PORT, east).address(), east.id(), new Vec3(1500, 0, 0))
                .get();
        Participant ada = network.join(url, JoinOptions.as("ada"));
        ada.inject(Attributes.named("crate").metadata("weight", 12)).get();

        JsonNode world = json("/world");

        assertThat(world.at("/bubble/name").asText()).isEqualTo("west");
        assertThat(world.at("/links/0/center")).hasToString("[1500.0,0.0,0.0]");
        assertThat(world.at("/participants/0/avatar_id").asText())
                .isEqualTo(ada.avatarId().toString());
        assertThat(world.get("objects").findValuesAsText("weight")).containsExactly("12");
        assertThat(world.get("next").isNull()).isTrue();
        assertThat(json("/world?from=1").get("objects")).containsExactly(world.at("/objects/1"));
        assertThat(json("/world?after=" + ada.find("ada").orElseThrow().object().index())
                        .get("objects"))
                .containsExactly(world.at("/objects/1"));
        assertThat(json("/world?from=2147483647").get("objects")).isEmpty();
        assertThat(json("/health")).hasToString("{\"status\":\"ok\",\"participants\":1,\"links\":1,\"objects\":2}");
        assertThat(get("/metrics", "none").body()).contains("\nvwip_objects 2.0\n", "\nvwip_limit_objects_total 0.0\n");
    }

    @Test
    void aTableIsServedByItsFingerprintHereAndWhereItsObjectIsAGhost() throws Exception {
        Table prop = Table.load(TestFiles.testdata("schemas/prop.xml"));
        String path = "/schemas/" + prop.fingerprint();
        Bubble east = new Bubble(new BubbleConfig().name("east"));
        InetSocketAddress eastAddress = network.listen(ANY_PORT, east).address();
        bubble.attach(eastAddress, east.id(), new Vec3(100, 0, 0)).get();
        assertThat(get(path, "none").statusCode()).isEqualTo(404);
        assertThat(get("/schemas/prop.xml", "none").statusCode()).isEqualTo(404);

        network.join(MxpUrl.of(eastAddress, east.id()), JoinOptions.as("ada"))
                .inject(Attributes.named("crate")
                        .schema(prop)
                        .set("name", "Crate")
                        .set("mesh", "c.blat"))
                .get();
        assertThat(east.table(prop.fingerprint())).contains(prop);
        while (bubble.status().objects() < 2) {
            Thread.sleep(10);
        }

        HttpResponse<byte[]> reply = CLIENT.send(
                HttpRequest.newBuilder(URI.create(http.url() + path)).build(), HttpResponse.BodyHandlers.ofByteArray());
        assertThat(reply.body()).isEqualTo(prop.toBytes());
        assertThat(reply.headers().firstValue("cache-control").orElseThrow()).contains("immutable");
    }

    @Test
    void aWrongAddressIsRefused() throws Exception {
        assertThat(get("/", "none").statusCode()).isEqualTo(200);
        assertThat(get("/absent", "none").statusCode()).isEqualTo(404);
        assertThat(get("/assets/absent", "none").statusCode()).isEqualTo(404);
        assertThat(get("/world?from=-1", "none").statusCode()).isEqualTo(400);
        assertThat(get("/world?from=x", "none").statusCode()).isEqualTo(400);
    }

    @Test
    void anAssetIsFetchedAndNotSentAgainToWhoHasIt() throws Exception {
        Path fetched = new AssetFetcher(http.assetUrl(), scratch.resolve("cache")).fetch("a.txt");

        assertThat(fetched).hasContent("abc");
        assertThat(get("/assets/a.txt", "\"" + fetched.getFileName() + "\"").statusCode())
                .isEqualTo(304);
    }

    @Test
    void httpsServesLargeAssetsToWhoTrustsItsCertificateAndHttpToLoopback() throws Exception {
        TestCertificate own = TestCertificate.selfSigned(scratch, TestCertificate.localhost());
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        Files.write(scratch.resolve("assets/large"), large);
        try (BubbleHttp https = BubbleHttp.bind(ANY_PORT, Tls.system().presenting(own.certificate(), own.key()))) {
            https.serve(bubble, AssetStore.open(scratch.resolve("assets")));
            assertThat(https.assetUrl()).startsWith("https://localhost:");
            AssetFetcher fetcher = new AssetFetcher(https.assetUrl(), scratch.resolve("cache"));

            assertThatThrownBy(() -> fetcher.withTls(Tls.system()).fetch("large"))
                    .hasMessageContaining("its certificate is not trusted");
            assertThat(Files.readAllBytes(fetcher.withTls(Tls.system().trusting(own.certificate()))
                            .fetch("large")))
                    .isEqualTo(large);
            assertThat(new AssetFetcher(https.assetUrl().replace("https", "http"), scratch.resolve("cache"))
                            .fetch("a.txt"))
                    .hasContent("abc");
        }
    }

    @Test
    void aPortInUseIsNamed() {
        int port = URI.create(http.url()).getPort();
        assertThatThrownBy(() -> BubbleHttp.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port)))
                .hasMessageStartingWith("cannot serve HTTP on 127.0.0.1:" + port);
    }
}
