package dev.vwip.web.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.net.BubbleHttp;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Vec3;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code /client.js} in Node. */
class GatewayClientTest {
    private static ServedBubble west(InetSocketAddress address) throws IOException {
        return new ServedBubble(
                new BubbleConfig()
                        .authenticator((name, secret) -> CompletableFuture.completedFuture(
                                secret.equals("sesame") ? Access.PARTICIPANT : Access.DENIED)),
                BubbleHttp.bind(address).login(true));
    }

    @Test
    void itKeepsAViewThroughARestartAndAHandoverAndLetsNodeEnd(@TempDir Path scratch) throws Exception {
        String node = TestFiles.program("node");
        Path tour = scratch.resolve("tour.mjs");
        Files.copy(Path.of(getClass().getResource("client-tour.js").toURI()), tour);
        Process client;
        BufferedReader output;
        InetSocketAddress address;
        try (ServedBubble first = west(ServedBubble.ANY_PORT)) {
            address = new InetSocketAddress(first.uri().getHost(), first.uri().getPort());
            client = new ProcessBuilder(
                            node, "--experimental-websocket", "--no-warnings", tour.toString(), first.http.url())
                    .redirectErrorStream(true)
                    .start();
            CompletableFuture.delayedExecutor(90, TimeUnit.SECONDS).execute(client.toHandle()::destroy);
            output = client.inputReader();
            assertThat(output.lines().takeWhile(line -> !line.equals("restart")))
                    .isEmpty();
        }

        try (ServedBubble second = west(address);
                ServedBubble east = new ServedBubble(new BubbleConfig().name("east"))) {
            second.bubble
                    .attach(east.endpoint.address(), east.bubble.id(), new Vec3(1500, 0, 0))
                    .join();

            assertThat(output.lines()).containsExactly("done");
            assertThat(client.waitFor()).isZero();
        }
    }
}
