package example.program;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** Runs a bubble in which Ada puts down a crate, and Bob, who has never seen its schema, reads it. */
public final class Crate {
    private Crate() {}

    public static void main(String[] args) throws IOException {
        Attributes crate = Attributes.named("crate")
                .at(3, 0, 0)
                .schema(Table.load(Path.of(args[0])))
                .set("name", "Crate")
                .set("mesh", "crate.blat.bz2");
        try (Network network = Network.open()) {
            Bubble bubble = new Bubble(new BubbleConfig());
            Endpoint endpoint = network.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), bubble);
            MxpUrl url = MxpUrl.of(endpoint.address(), bubble.id());

            Network.await(network.join(url, JoinOptions.as("ada")).inject(crate));
            Participant bob = network.join(url, JoinOptions.as("bob"));
            System.out.println(bob.find("crate").orElseThrow().view());
        }
    }
}
