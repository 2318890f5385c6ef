package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.testkit.SimulatedNetwork.HostPath;
import dev.vwip.transport.Counter;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Participants behind long, narrow and changing paths, in virtual time. */
@Tag("slow")
class SlowPathTest {

    /** A participant, its path and what it has heard. */
    private final class Remote implements ParticipantListener {
        final List<Event> events = new ArrayList<>();
        final Map<UUID, Integer> movements = new HashMap<>();
        final Participant self;
        final HostPath path;

        Remote(String name, boolean plain, Consumer<HostPath> shape) throws IOException {
            JoinOptions options =
                    JoinOptions.as(name).plain(plain).random(network.random()).listener(this);
            self = new Participant(site.address, MxpUrl.of(site.address, site.bubble.id()), options);
            path = network.path(network.add(self));
            shape.accept(path);
            network.await(self.ready());
        }

        @Override
        public void onEvent(Event event) {
            events.add(event);
        }

        @Override
        public void onMovement(UUID objectId, Pose pose) {
            movements.merge(objectId, 1, Integer::sum);
        }

        int movementsIn(long millis) {
            movements.clear();
            network.run(millis);
            return movements.values().stream().mapToInt(count -> count).sum();
        }

        long answerMillis() throws IOException {
            long start = network.now();
            network.await(self.examine(self.avatarId()));
            return millisSince(start);
        }

        List<String> chat() {
            return events.stream()
                    .flatMap(event -> event instanceof Event.Acted action ? action.chat().stream() : null)
                    .toList();
        }
    }

    private TestBubble site = new TestBubble();
    private SimulatedNetwork network = site.network;
    private final List<UUID> walkers = new ArrayList<>();

    /** A round trip of 200 ms, with the 4 that every simulated path has. */
    private static void far(HostPath path) {
        path.roundTrip(Duration.ofMillis(196));
    }

    private long millisSince(long start) {
        return (network.now() - start) / 1_000_000;
    }

    private long millisUntil(BooleanSupplier done) {
        long start = network.now();
        while (!done.getAsBoolean() && millisSince(start) < 60_000) {
            network.run(5);
        }
        return millisSince(start);
    }

    /** Walkers at 10 Hz, each 2 m further away than the last. They step together or one after another. */
    private void walk(int count, boolean together) throws IOException {
        Participant owner = site.join(JoinOptions.as("owner").withoutAvatar());
        for (int i = 0; i < count; i++) {
            UUID id = network.await(owner.inject(Attributes.named("w" + i).at(2 * i, 0, 0)))
                    .id();
            walkers.add(id);
            int place = i;
            network.after(
                    together ? 1000 - network.now() / 1_000_000 % 1000 : i * 37 % 100, () -> step(owner, id, place, 1));
        }
        network.run(1100);
    }

    private void step(Participant owner, UUID id, int place, int number) {
        owner.move(id, new Vec3(2 * place, 0, number % 50 * 0.1f));
        network.after(100, () -> step(owner, id, place, number + 1));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBubbleThatStallsDoesNotTakeItsPeersPathsForNarrow(boolean plain) throws IOException {
        walk(100, false);
        Remote watcher = new Remote("watcher", plain, path -> {});
        network.run(1000);
        StallingNode stalling = new StallingNode(site.bubble);
        network.remove(site.address);
        network.add(site.address, stalling);

        for (int stall = 0; stall < 12; stall++) {
            stalling.stallUntil(network.now() + 300_000_000);
            network.run(303);
        }
        network.run(200);

        assertThat(watcher.movementsIn(2000)).isGreaterThan(1980);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEmptyWorldIsJoinedOneRoundTripAfterTheInject(boolean plain) throws IOException {
        long start = network.now();
        new Remote("ada", plain, SlowPathTest::far);
        assertThat(millisSince(start)).isBetween(400L, 420L);
    }

    @ParameterizedTest
    @CsvSource({"true, 1200", "false, 800"})
    void fiveHundredObjectsArriveInAFewRoundTrips(boolean plain, long millisFromTheInject) throws IOException {
        Participant owner = site.join(JoinOptions.as("owner").withoutAvatar());
        for (int i = 0; i < 500; i++) {
            network.await(owner.inject(Attributes.named("o" + i).at(i / 10f, 0, 0)));
        }
        long start = network.now();
        Remote ada = new Remote("ada", plain, SlowPathTest::far);
        assertThat(millisSince(start) - 200).isLessThanOrEqualTo(millisFromTheInject + 20);
        assertThat(ada.self.objects()).hasSize(501);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoHundredKilobytesCrossTwoLongPathsInTwoSeconds(boolean plain) throws IOException {
        Remote ada = new Remote("ada", plain, SlowPathTest::far);
        Remote bob = new Remote("bob", plain, SlowPathTest::far);
        var unused = ada.self.inject(Attributes.named("big").payload(Payload.text("x".repeat(200_000))));
        long millis = millisUntil(() -> bob.self.find("big").isPresent());
        assertThat(millis).isLessThan(2000);
    }

    @ParameterizedTest
    @CsvSource({"0, 2000", "0.02, 4000"})
    void aThousandLinesOfChatArriveInOrder(double loss, long millis) throws IOException {
        Remote ada = new Remote("ada", false, SlowPathTest::far);
        Remote bob = new Remote("bob", false, SlowPathTest::far);
        network.faults(loss, 0, Duration.ZERO);
        List<String> lines = IntStream.range(0, 1000).mapToObj(i -> "line " + i).toList();
        lines.forEach(ada.self::say);
        long took = millisUntil(() -> bob.chat().size() == 1000);
        assertThat(took).isLessThan(millis);
        assertThat(bob.chat()).isEqualTo(lines);
    }

    @ParameterizedTest
    @CsvSource({
        "32, 3000, true",
        "32, 3000, false",
        "32, 64000, true",
        "32, 64000, false",
        "64, 3000, true",
        "64, 3000, false",
        "128, 3000, true",
        "128, 16000, true",
        "128, 16000, false",
        "256, 1600, true",
        "256, 6000, true",
        "256, 6000, false",
        "256, 500000, true"
    })
    void aNarrowPathLosesLittleAndStillCarriesAnswers(int kilobits, int queueBytes, boolean plain) throws IOException {
        walk(100, false);
        Remote ada = new Remote(
                "ada", plain, path -> path.roundTrip(Duration.ofMillis(40)).bandwidth(kilobits * 1000L, queueBytes));
        long slowest = 0;
        long start = network.now();
        ada.movements.clear();
        for (int i = 0; i < 40; i++) {
            slowest = Math.max(slowest, ada.answerMillis());
            network.run(500);
        }
        double seconds = millisSince(start) / 1000.0;
        int near = walkers.subList(0, 10).stream()
                .mapToInt(id -> ada.movements.getOrDefault(id, 0))
                .sum();
        int far = walkers.subList(90, 100).stream()
                .mapToInt(id -> ada.movements.getOrDefault(id, 0))
                .sum();
        double perSecond =
                ada.movements.values().stream().mapToInt(count -> count).sum() / seconds;
        assertThat(ada.path.toClients().dropped())
                .isLessThan(ada.path.toClients().offered() / 20);
        assertThat(slowest).isLessThan(1000);
        assertThat(perSecond * 42).as("half of the path carries movements").isGreaterThan(kilobits * 1000 / 16.0);
        assertThat(near).isGreaterThanOrEqualTo(far).isPositive();
        assertThat(ada.events).noneMatch(Event.Disconnected.class::isInstance);
    }

    @ParameterizedTest
    @ValueSource(ints = {3000, 200_000})
    void aPathThatNarrowsIsFollowedDownAndUpAgain(int queueBytes) throws IOException {
        walk(100, false);
        Remote ada = new Remote("ada", true, path -> path.roundTrip(Duration.ofMillis(40)));
        assertThat(ada.movementsIn(5000)).isGreaterThan(4950);

        ada.path.bandwidth(128_000, queueBytes);
        network.run(10_000);
        long dropped = ada.path.toClients().dropped();
        assertThat(ada.answerMillis()).isLessThan(500);
        assertThat(ada.movementsIn(5000)).isBetween(1000, 1900);
        assertThat(ada.path.toClients().dropped() - dropped).isLessThan(5);

        ada.path.heal();
        network.run(10_000);
        assertThat(ada.movementsIn(5000)).isGreaterThan(4950);
    }

    /** At a loss of a fifth, one minute's share is anything from 1% to 17% by chance, so twenty are taken together. */
    @ParameterizedTest
    @CsvSource({"0.05, 0, 1, 1", "0.1, 0, 1, 1", "0, 100, 1, 1", "0.05, 50, 1, 1", "0.2, 0, 10, 20"})
    void randomLossAndJitterAreNotTakenForCongestion(double loss, int jitterMillis, int percentThinned, int seeds)
            throws IOException {
        long thinned = 0;
        long sent = 0;
        for (int seed = 1; seed <= seeds; seed++) {
            site = new TestBubble(seed);
            network = site.network;
            walk(100, false);
            Remote ada = new Remote("ada", true, path -> path.roundTrip(Duration.ofMillis(40)));
            network.faults(loss, 0, Duration.ofMillis(jitterMillis));
            network.run(60_000);
            thinned += site.count(Counter.MOVEMENTS_THINNED);
            sent += site.count(Counter.MOVEMENTS_SENT);
            assertThat(ada.events).noneMatch(Event.Disconnected.class::isInstance);
        }
        assertThat(thinned).isLessThan(sent * percentThinned / 100);
    }

    @Test
    void aLongerRouteIsNotTakenForCongestionForLong() throws IOException {
        walk(100, false);
        Remote ada = new Remote("ada", true, path -> {});
        network.run(2000);
        ada.path.roundTrip(Duration.ofMillis(300));
        network.run(15_000);
        assertThat(ada.movementsIn(5000)).isGreaterThan(4950);
    }

    @ParameterizedTest
    @CsvSource({"1280, true", "1280, false", "1420, true", "1420, false"})
    void aPathThatDropsLargeDatagramsGetsSmallOnes(int mtu, boolean plain) throws IOException {
        walk(120, true);
        Remote ada = new Remote("ada", plain, path -> path.mtu(mtu));
        network.await(ada.self.inject(Attributes.named("big").payload(Payload.text("x".repeat(20_000)))));
        assertThat(ada.self.objects()).hasSize(122);
        network.run(150 - network.now() / 1_000_000 % 100);
        assertThat(ada.movementsIn(10_000)).isEqualTo(12_000);
        assertThat(site.count(Counter.NARROW_PATHS)).isEqualTo(plain ? 1 : 0);
    }

    @Test
    void largeDatagramsAreUsedWhileTheyArrive() throws IOException {
        walk(120, true);
        List<Integer> sizes = new ArrayList<>();
        Remote ada = new Remote("ada", true, path -> {});
        network.run(500);
        network.onDelivery(datagram -> sizes.add(
                datagram.from().equals(site.address) && datagram.carries(MessageType.MOVEMENT_EVENT)
                        ? datagram.bytes().length
                        : 0));
        network.run(500);
        assertThat(sizes).contains(1446);

        ada.path.mtu(1280);
        network.run(3500);
        assertThat(ada.movementsIn(1000)).isEqualTo(1200);
    }

    @Test
    void theLargestDatagramCanBeSet() throws IOException {
        site = new TestBubble(new BubbleConfig().datagramBytes(600));
        network = site.network;
        network.onSend(datagram -> assertThat(datagram.from().equals(site.address) ? datagram.bytes().length : 0)
                .isLessThanOrEqualTo(600));
        walk(120, true);
        Remote ada = new Remote("ada", false, path -> {});
        Remote bob = new Remote("bob", false, path -> {});
        bob.self.transmit(bob.self.avatarId(), "voice", 0, new byte[1200]);
        assertThat(ada.movementsIn(1000)).isEqualTo(1200);
        assertThat(ada.events).anyMatch(Event.Telemetry.class::isInstance);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPeerKeepsItsSessionWhenItsNatGivesItANewPort(boolean speaks) throws IOException {
        walk(1, false);
        Remote bob = new Remote("bob", false, path -> {});
        Remote ada = new Remote("ada", false, SlowPathTest::far);
        network.run(1000);
        bob.events.clear();
        ada.path.changeSourcePorts();
        network.run(100);
        ada.movements.clear();
        if (speaks) {
            ada.self.say("still here");
        }
        assertThat(100 + millisUntil(() -> !ada.movements.isEmpty())).isLessThan(1000);
        network.run(10_000);
        assertThat(bob.chat()).hasSize(speaks ? 1 : 0);
        assertThat(bob.events).allMatch(Event.Acted.class::isInstance);
        assertThat(site.count(Counter.ADDRESS_CHANGES)).isEqualTo(1);
    }
}
