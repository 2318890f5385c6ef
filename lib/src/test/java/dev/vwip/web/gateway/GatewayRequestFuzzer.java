package dev.vwip.web.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.MxpUrl;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Gives a joined user's ops one request on each line. */
public final class GatewayRequestFuzzer {
    private GatewayRequestFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        var unused = accepted(data);
    }

    static int accepted(byte[] data) {
        SimulatedNetwork network = new SimulatedNetwork(1);
        InetSocketAddress home = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1253);
        Bubble bubble = new Bubble(new BubbleConfig().random(network.random()));
        Participant user = new Participant(
                home, MxpUrl.of(home, bubble.id()), JoinOptions.as("ada").random(network.random()));
        network.add(home, bubble);
        network.add(new InetSocketAddress(InetAddress.getLoopbackAddress(), 9), user);
        network.run(100);
        SchemaCatalog schemas = new SchemaCatalog(Map.of("hero", ServedBubble.HERO), bubble::table);
        GatewayOps ops = new GatewayOps(
                user,
                new MoveBatch(new ObjectNumbers(), new TextCache()),
                new Answers(),
                new CorrectionCount(),
                name -> schemas.find(GatewayRequest.text(name), fingerprint -> Optional.empty()),
                () -> CompletableFuture.<JsonNode>completedFuture(NullNode.instance));
        int accepted = 0;
        for (String line : new String(data, UTF_8).lines().toList()) {
            try {
                GatewayRequest request = new GatewayRequest(line);
                var op = GatewayOps.ALL.get(request.get("op", GatewayRequest::text));
                if (op != null) {
                    var unused = op.apply(ops, request);
                    accepted++;
                }
            } catch (BadInputException | UncheckedIOException refused) {
                continue;
            }
            network.run(20);
            user.objects().forEach(object -> WorldJson.object(object, 1));
        }
        return accepted;
    }
}
