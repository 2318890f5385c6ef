package dev.vwip.web.gateway;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.RecordingNode;
import dev.vwip.net.BubbleHttp;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;

/** A bubble on real sockets, with its gateway. */
final class ServedBubble implements AutoCloseable {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    static final HttpClient CLIENT = HttpClient.newHttpClient();
    static final Table HERO = Table.parse("hero.xml", """
            <vwipschema target="entity" id="urn:example:hero" version="1.0">
              <struct name="slot"><property nid="1"><name>item</name><type max-length="32">string</type></property></struct>
              <property nid="1"><name>gold</name><doc>Coins.</doc><type>uint64</type><default>0</default></property>
              <property nid="2"><name>mood</name><type values="calm angry">enum</type><default>calm</default></property>
              <optional><property nid="3"><name>bag</name><type of="slot">list</type></property></optional>
              <optional><property nid="4" visibility="owner"><name>diary</name><type>string</type></property></optional>
            </vwipschema>
            """.getBytes(StandardCharsets.UTF_8));

    final Network network = Network.open();
    final Bubble bubble;
    final RecordingNode recorder;
    final Endpoint endpoint;
    final BubbleHttp http;

    ServedBubble(BubbleConfig config) throws IOException {
        this(config, BubbleHttp.bind(ANY_PORT));
    }

    ServedBubble(BubbleConfig config, BubbleHttp http) throws IOException {
        this.http = http;
        bubble = new Bubble(config);
        recorder = new RecordingNode(bubble);
        endpoint = network.listen(ANY_PORT, recorder);
        http.schema("prop.xml", Table.load(TestFiles.testdata("schemas/prop.xml")))
                .schema("people/hero.xml", HERO)
                .serve(bubble, null, endpoint);
    }

    URI uri() {
        return URI.create(http.url().replace("http", "ws") + "/ws");
    }

    JsonSocket connect() {
        return new JsonSocket(CLIENT.newWebSocketBuilder(), uri());
    }

    JsonSocket join(String name) {
        return connect().join(name, "");
    }

    Participant joinByUdp(String name) throws IOException {
        return network.join(MxpUrl.of(endpoint.address(), bubble.id()), JoinOptions.as(name));
    }

    @Override
    public void close() {
        bubble.stop().completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
        http.close();
        network.close();
    }
}
