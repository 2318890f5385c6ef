package dev.vwip.participant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.testkit.UdpRelay;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads and sockets, with a relay between the participant and its bubble. Times are held in virtual time. */
// A thread that has driven a simulated participant counts as an event loop, so each test gets a fresh one.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class RealSocketsTest {
    private final Network servers = Network.open();
    private final Network clients = Network.open();
    private final Bubble bubble = new Bubble(new BubbleConfig());
    private final Endpoint endpoint =
            servers.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), bubble);
    private final UdpRelay relay = new UdpRelay(endpoint.address()).roundTrip(Duration.ofMillis(100));
    private final MxpUrl far = MxpUrl.of(relay.address(), bubble.id());
    private final MxpUrl near = MxpUrl.of(endpoint.address(), bubble.id());

    RealSocketsTest() throws IOException {}

    @AfterEach
    void close() {
        clients.close();
        relay.close();
        servers.close();
    }

    @Test
    void closingTheNetworkDeliversEveryLineOfAFastSender() throws Exception {
        CountDownLatch lines = new CountDownLatch(1000);
        servers.join(near, JoinOptions.as("bob").listener(event -> {
            if (event instanceof Event.Acted) {
                lines.countDown();
            }
        }));
        Participant ada = clients.join(far, JoinOptions.as("ada"));
        relay.bandwidth(250_000, 30_000);
        IntStream.range(0, 1000).forEach(i -> ada.say("line " + i));
        clients.close();
        assertThat(lines.await(10, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void closingTheNetworkTellsWhatWasNotDelivered() throws IOException {
        Participant ada = clients.join(far, JoinOptions.as("ada"));
        relay.cut(true);
        ada.say("one");
        ada.say("two");
        assertThatThrownBy(clients::close)
                .isInstanceOf(UncheckedIOException.class)
                .hasRootCauseMessage("2 messages were not delivered");
    }

    @Test
    void aFastSenderIsMadeToWait() throws IOException {
        Heard heard = new Heard();
        Participant ada = clients.join(far, JoinOptions.as("ada").listener(heard));
        List<CompletableFuture<Void>> said = IntStream.range(0, 12)
                .mapToObj(i -> ada.sayConfirmed("x".repeat(50_000), 0))
                .toList();
        assertThat(heard.chat().size()).isGreaterThanOrEqualTo(5);
        Network.await(said.get(11));
        assertThat(heard.disconnections()).isEmpty();
    }

    @Test
    void aSenderThatTheEventLoopWaitsForIsLetGo() throws IOException {
        Object monitor = new Object();
        AtomicInteger heard = new AtomicInteger();
        Participant ada = clients.join(near, JoinOptions.as("ada"));
        ada.addListener(event -> {
            synchronized (monitor) {
                heard.incrementAndGet();
            }
        });
        synchronized (monitor) {
            ada.say("holds the loop up");
            IntStream.range(0, 3).forEach(i -> ada.say("x".repeat(140_000)));
        }
        Network.await(ada.leave());
        assertThat(heard.get()).isGreaterThanOrEqualTo(4);
    }

    @Test
    void aPlainParticipantInjectsALargeObjectAndAnotherJoinsAmongMany() throws IOException {
        relay.roundTrip(Duration.ofMillis(200));
        Participant ada = clients.join(far, JoinOptions.as("ada").plain(true));
        IntStream.range(0, 500).forEach(i -> {
            var unused = ada.inject(Attributes.named("small"));
        });
        Network.await(ada.inject(Attributes.named("large").payload(Payload.text("x".repeat(100_000)))));
        Participant bob = clients.join(far, JoinOptions.as("bob"));
        assertThat(bob.objects()).hasSize(503);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void futuresEndWhenTheSocketIsTakenAway(boolean wholeNetwork) throws IOException {
        Participant ada = new Participant(relay.address(), far, JoinOptions.as("ada"));
        Endpoint socket = clients.connect(relay.address(), ada);
        Network.await(ada.ready());
        relay.cut(true);
        CompletableFuture<Snapshot> examined = ada.examine(ada.avatarId());
        if (wholeNetwork) {
            clients.close();
        } else {
            socket.close();
        }
        assertThatThrownBy(() -> Network.await(examined)).isInstanceOf(NoAnswerException.class);
        Network.await(ada.closed());
        assertThat(ada.isConnected()).isFalse();
        assertThat(ada.neighbours()).isCompletedExceptionally();
    }
}
