package dev.vwip.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;

/** Real bubbles and a real generator on a network in virtual time. */
final class SimulatedPlatform implements Platform {
    final SimulatedNetwork network = new SimulatedNetwork(1);
    final Bubble bubble;
    final InetSocketAddress address;
    int sockets;
    int lightSockets;

    /** How far the clock has run on since the turn of the event loop began. */
    long aheadNanos;

    /** Stands in for a gateway. */
    Function<TextSocket.Listener, TextSocket> gateway;

    SimulatedPlatform() {
        this(new BubbleConfig());
    }

    SimulatedPlatform(BubbleConfig config) {
        bubble = new Bubble(config.random(network.random()));
        address = network.add(bubble);
    }

    static Scenario walkers(int count, int seconds) {
        return Scenario.walkers().withParticipants(count).withDuration(Duration.ofSeconds(seconds));
    }

    static Scenario scenario(String yaml) throws IOException {
        return Scenario.read(Path.of("test.yaml"), new ByteArrayInputStream(yaml.getBytes(UTF_8)));
    }

    static Scenario scenario(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Scenario.read(file, in);
        }
    }

    static String json(LoadResult result) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        result.writeJson(out);
        return out.toString(UTF_8);
    }

    static LoadResult result(String json) throws IOException {
        return LoadResult.read("r.json", new ByteArrayInputStream(json.getBytes(UTF_8)));
    }

    LoadRun prepare(LoadOptions options) {
        return new LoadRun(this, MxpUrl.of(address, bubble.id()), options);
    }

    LoadResult run(Scenario scenario) throws IOException {
        return prepare(new LoadOptions()).run(scenario);
    }

    @Override
    public long nowNanos() {
        return network.now() + aheadNanos;
    }

    @Override
    public void sleep(long nanos) {
        network.run((nanos + 999_999) / 1_000_000);
    }

    @Override
    public Function<TextSocket.Listener, TextSocket> webSocketsTo(URI url) {
        return gateway;
    }

    @Override
    public Runnable connectOnly(InetSocketAddress peer, Node node) {
        lightSockets++;
        return connect(peer, node);
    }

    @Override
    public Runnable connect(InetSocketAddress peer, Node node) {
        InetSocketAddress local = network.add(node);
        sockets++;
        return () -> {
            sockets--;
            network.remove(local);
        };
    }
}
