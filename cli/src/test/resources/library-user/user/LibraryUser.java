package user;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.blat.Blat;
import dev.vwip.blat.View;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.CaptureReader;
import dev.vwip.load.LoadOptions;
import dev.vwip.load.LoadRun;
import dev.vwip.load.Scenario;
import dev.vwip.metadata.Plugins;
import dev.vwip.net.BubbleHttp;
import dev.vwip.net.LoadNetwork;
import dev.vwip.net.Network;
import dev.vwip.net.ShellHost;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.script.Script;
import dev.vwip.table.Table;
import dev.vwip.wire.MxpUrl;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Uses, through release 1's API alone, each part of the library that leans on reflection, a service, a resource or
 * native code. Its arguments are the folder testdata, the health plugin, and compressed captures.
 */
public final class LibraryUser {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    record Armour(int points) {}

    public static void main(String[] args) throws Exception {
        Path testdata = Path.of(args[0]);
        Table prop = Table.load(testdata.resolve("schemas/prop.xml"));
        codec(prop);
        bubble(testdata, prop, Path.of(args[1]));
        model(testdata.resolve("models/crate.blat.bz2"));
        for (int i = 2; i < args.length; i++) {
            try (InputStream in = Files.newInputStream(Path.of(args[i]))) {
                System.out.println("capture: "
                        + new CaptureReader().read(in, message -> {}).datagrams());
            }
        }
    }

    /** A table that is used often generates a class. */
    private static void codec(Table prop) {
        byte[] payload = prop.encode(Table.parseJson("{\"name\": \"Crate\", \"mesh\": \"crate.blat.bz2\"}"));
        for (int i = 0; i < 20_000; i++) {
            payload = prop.newState().read(payload).toBytes();
        }
        JsonNode state = prop.decode(payload);
        System.out.println("codec: " + state);
    }

    private static void bubble(Path testdata, Table prop, Path plugin) throws Exception {
        BubbleConfig config = new BubbleConfig();
        Plugins.load(plugin).forEach(config::system);
        Bubble bubble = new Bubble(config);
        try (Network network = Network.open();
                BubbleHttp http = BubbleHttp.bind(ANY_PORT)) {
            MxpUrl url = MxpUrl.of(network.listen(ANY_PORT, bubble).address(), bubble.id());
            Participant ada = network.join(url, JoinOptions.as("ada"));
            Network.await(ada.inject(Attributes.named("crate")
                    .schema(prop)
                    .set("name", "Crate")
                    .set("mesh", "crate.blat.bz2")
                    .metadata("armour", new Armour(3))));

            try (ShellHost host = ShellHost.join(new ShellHost.Settings(url, (tone, line) -> {}), "bob")) {
                String script = "expect ada health=100 --within 60s\nexpect crate name=Crate armour.points=3";
                Network.await(Script.parse(script, "script", 1, testdata).run(host));
                System.out.println("script: "
                        + host.participant()
                                .find("ada")
                                .orElseThrow()
                                .metadata()
                                .toJson());
            }

            http.serve(bubble, null);
            try (InputStream page =
                    URI.create(http.url()).resolve("/metrics").toURL().openStream()) {
                System.out.println(
                        "metrics: " + new String(page.readAllBytes(), StandardCharsets.UTF_8).contains("vwip_links 0"));
            }
            load(url);
        }
    }

    private static void load(MxpUrl url) throws Exception {
        try (LoadNetwork network = LoadNetwork.open(1)) {
            String yaml = "{duration: 1s, groups: [{name: walker, participants: 3}]}";
            InputStream in = new ByteArrayInputStream(yaml.getBytes(StandardCharsets.UTF_8));
            Scenario scenario = Scenario.read(Path.of("walk.yaml"), in).withWarmUp(Duration.ZERO);
            ByteArrayOutputStream html = new ByteArrayOutputStream();
            new LoadRun(network, url, new LoadOptions()).run(scenario).writeHtml(html);
            System.out.println(
                    "report: " + html.toString(StandardCharsets.UTF_8).contains("<style>"));
        }
    }

    private static void model(Path file) throws Exception {
        try (InputStream in = Files.newInputStream(file)) {
            ByteArrayOutputStream png = new ByteArrayOutputStream();
            Blat.read(in, "crate").writePng(png, new View(8, 8, 30, 20, null, 0), file.getParent(), warning -> {});
            System.out.println(
                    "model: " + png.toString(StandardCharsets.ISO_8859_1).substring(1, 4));
        }
    }
}
