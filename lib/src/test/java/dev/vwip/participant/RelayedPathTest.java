package dev.vwip.participant;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.net.Tls;
import dev.vwip.testkit.TestCertificate;
import dev.vwip.testkit.UdpRelay;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Slow, narrow and changing paths between real sockets. How long each takes is held in virtual time, elsewhere. */
@ParameterizedClass
@ValueSource(strings = {"mxp", "mxps"})
// A thread that has driven a simulated participant counts as an event loop, so each test gets a fresh one.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class RelayedPathTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static final int RIDERS = 60;

    private final Network servers = Network.open();
    private final Network clients = Network.open();
    private final Bubble bubble = new Bubble(new BubbleConfig());
    private final Heard heardFar = new Heard();
    private final Heard heardNear = new Heard();

    @Parameter
    String scheme;

    private UdpRelay relay;
    private Participant near;
    private int steps;

    @BeforeEach
    void serve(@TempDir Path scratch) throws Exception {
        TestCertificate own = TestCertificate.selfSigned(scratch, TestCertificate.localhost());
        servers.tls(Tls.system().presenting(own.certificate(), own.key()));
        clients.tls(Tls.system().trusting(own.certificate()));
        Endpoint endpoint = servers.listen(ANY_PORT, bubble);
        relay = new UdpRelay(scheme.equals("mxps") ? endpoint.listenSecure(ANY_PORT, 10) : endpoint.address());
        near = servers.join(
                MxpUrl.of(endpoint.address(), bubble.id()),
                JoinOptions.as("near").listener(heardNear));
    }

    @AfterEach
    void close() {
        relay.heal();
        clients.close();
        relay.close();
        servers.close();
    }

    @Test
    void longMessagesAndManyShortOnesCrossASlowPathInOrder() throws Exception {
        relay.roundTrip(Duration.ofMillis(200));
        Participant far = joinFar(JoinOptions.as("far"));
        List<String> lines = IntStream.range(0, 1000).mapToObj(i -> "line " + i).toList();

        Network.await(near.inject(weighing(200_000)));
        lines.forEach(far::say);
        await(() -> far.find("book").isPresent());
        Network.await(far.leave());

        await(() -> heardNear.chat().size() >= lines.size());
        assertThat(heardNear.chat()).isEqualTo(lines);
        assertThat(heardFar.disconnections()).isEmpty();
    }

    /** A hundred walkers are 360 kbit/s to a plain peer. */
    @Test
    void aNarrowPathAmongWalkersIsNotFlooded() throws Exception {
        List<Snapshot> walkers = injectNear(100);
        Participant far = joinFar(JoinOptions.as("far").plain(true));
        relay.roundTrip(Duration.ofMillis(50)).bandwidth(128_000, 16_000);

        walkUntilFarHasSeen(1000, walkers);
        long offered = relay.toClients().offered();
        long dropped = relay.toClients().dropped();
        CompletableFuture<Snapshot> answer = far.examine(far.avatarId());
        walkUntilFarHasSeen(1000, walkers);

        assertThat(Network.await(answer).id()).isEqualTo(far.avatarId());
        assertThat((relay.toClients().dropped() - dropped) * 20)
                .isLessThan(relay.toClients().offered() - offered);
        assertThat(heardFar.disconnections()).isEmpty();
    }

    @Test
    void movementsGoOnWhenAPathBeginsToDropLongDatagrams() throws Exception {
        // Riders all move in the same tick, and so fill datagrams. Walkers would trickle through in short ones.
        UUID cart = Network.await(near.inject(Attributes.named("cart"))).id();
        IntStream.range(0, RIDERS)
                .mapToObj(i -> near.inject(Attributes.named("rider").attachTo(cart, new Vec3(i, 0, 0), Quat.IDENTITY)))
                .toList()
                .forEach(CompletableFuture::join);
        Participant far = joinFar(JoinOptions.as("far").plain(true));
        driveUntilAStepArrivesWhole(cart);
        // The acknowledgement of the probe goes before this request, so the bubble has taken to long datagrams.
        Network.await(far.examine(cart));

        relay.mtu(1280);
        driveUntilAStepArrivesWhole(cart);

        assertThat(relay.toClients().dropped() > 0)
                .as("whether any datagram was too long")
                .isEqualTo(scheme.equals("mxp"));
        assertThat(heardFar.disconnections()).isEmpty();
    }

    private void driveUntilAStepArrivesWhole(UUID cart) throws InterruptedException {
        int first = steps + 1;
        while (heardFar.of(Heard.Moved.class).stream()
                .map(moved -> Math.round(moved.location().z()))
                .filter(step -> step >= first)
                .collect(groupingBy(step -> step, counting()))
                .values()
                .stream()
                .noneMatch(arrived -> arrived > RIDERS)) {
            assertThat(steps - first).as("steps that did not arrive whole").isLessThan(150);
            near.move(cart, new Vec3(0, 0, ++steps));
            Thread.sleep(100);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1280, 1420})
    void aPathThatSilentlyDropsLongDatagramsCarriesAJoinAndLongMessages(int mtu) throws Exception {
        relay.mtu(mtu);
        injectNear(200);
        Participant far = joinFar(JoinOptions.as("far"));
        assertThat(far.objects()).hasSize(202);

        Snapshot book = Network.await(far.inject(weighing(20_000)));

        assertThat(Network.await(far.examine(book.id())).object().payload().data())
                .hasSize(20_000);
        assertThat(heardFar.disconnections()).isEmpty();
    }

    @Test
    void aNewSourcePortCostsNeitherTheSessionNorAnObject() throws Exception {
        relay.roundTrip(Duration.ofMillis(50));
        Participant far = joinFar(JoinOptions.as("far"));
        Network.await(far.inject(Attributes.named("crate")));
        await(() -> near.find("crate").isPresent());

        relay.changeSourcePorts();
        near.say("to the old port");
        Network.await(far.sayConfirmed("from the new port", 0));

        await(() -> heardNear.chat().contains("from the new port")
                && heardFar.chat().contains("to the old port"));
        assertThat(heardFar.disconnections()).isEmpty();
        assertThat(heardNear.of(Event.Disappeared.class)).isEmpty();
    }

    private Participant joinFar(JoinOptions options) throws IOException {
        return clients.join(
                MxpUrl.parse(scheme + "://127.0.0.1:" + relay.address().getPort()), options.listener(heardFar));
    }

    private List<Snapshot> injectNear(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> near.inject(Attributes.named("walker").at(i, 0, 0)))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    private void walkUntilFarHasSeen(int movements, List<Snapshot> walkers) throws InterruptedException {
        int before = heardFar.of(Heard.Moved.class).size();
        while (heardFar.of(Heard.Moved.class).size() < before + movements) {
            step(walkers);
        }
    }

    private void step(List<Snapshot> walkers) throws InterruptedException {
        steps++;
        walkers.forEach(walker ->
                near.move(walker.id(), walker.object().location().plus(new Vec3(0, 0, steps / 10f))));
        Thread.sleep(100);
    }

    private static Attributes weighing(int bytes) {
        return Attributes.named("book").payload(Payload.text("x".repeat(bytes)));
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }
}
