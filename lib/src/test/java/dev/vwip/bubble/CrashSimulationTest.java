package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Users inject, count on, carry about and eject persistent objects in two linked bubbles, while those crash, their disks fill
 * and the network loses datagrams. A ledger of the answers says what must exist at the end. {@code -Dvwip.crashSeeds=N} runs more.
 */
class CrashSimulationTest {
    private static final int STEPS = 1200;

    /** What is known of one object. A request that has failed with no answer may have been carried out or not. */
    private static final class Entry {
        final UUID id;
        final String user;
        boolean injected;
        boolean ejecting;
        boolean ejected;
        int asked;
        int answered;

        Entry(UUID id, String user) {
            this.id = id;
            this.user = user;
        }
    }

    private final List<Entry> ledger = new ArrayList<>();
    private SimulatedNetwork network;
    private RandomGenerator random;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("vwip.crashSeeds", 5));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatWasAnsweredSurvivesExactlyOnce(int seed) throws IOException {
        network = new SimulatedNetwork(seed);
        random = network.random();
        List<StoredBubble> hosts = List.of(new StoredBubble(network, 1), new StoredBubble(network, 2));
        hosts.get(0).link(hosts.get(1).address, 150);
        List<Participant> users = List.of(
                hosts.get(0).join("ada"), hosts.get(0).join("bob"), hosts.get(1).join("eve"));
        network.faults(0.05, 0.02, Duration.ofMillis(20));
        for (int step = 0; step < STEPS; step++) {
            act(pick(users));
            network.run(random.nextInt(200));
            if (random.nextInt(40) == 0) {
                hurt(pick(hosts));
            }
        }
        network.heal();
        network.run(90_000);
        hosts.forEach(StoredBubble::restart);

        assertThat(ledger.stream().filter(entry -> entry.answered > 0)).hasSizeGreaterThan(3);
        ledger.forEach(entry -> check(entry, hosts));
    }

    private void hurt(StoredBubble host) {
        host.disk.halfMillis = 1 + random.nextInt(150);
        if (random.nextInt(3) == 0) {
            host.restart();
        } else if (random.nextBoolean()) {
            host.disk.full = true;
            network.after(random.nextInt(2000), () -> host.disk.full = false);
        }
    }

    private void act(Participant user) {
        List<Entry> own = ledger.stream()
                .filter(entry -> user.isPlaced(entry.id) && !entry.ejecting)
                .toList();
        int choice = random.nextInt(20);
        if (!user.isConnected()) {
            return;
        }
        if (own.isEmpty() || choice < 2) {
            Entry entry = new Entry(Ids.random(random), user.identifier());
            ledger.add(entry);
            var unused = user.inject(
                            TestBubble.crate().id(entry.id).persistent(true).metadata("count", 0))
                    .thenRun(() -> entry.injected = true);
            return;
        }
        Entry entry = pick(own);
        if (choice == 2) {
            entry.ejecting = true;
            var unused = user.eject(entry.id).thenRun(() -> entry.ejected = true);
        } else if (choice < 11) {
            int count = ++entry.asked;
            var unused = user.modify(entry.id, new Attributes().metadata("count", count))
                    .thenRun(() -> entry.answered = count);
        } else {
            user.move(entry.id, new Vec3(random.nextInt(-200, 200), 0, 0));
        }
    }

    private static void check(Entry entry, List<StoredBubble> hosts) {
        List<Row.StoredObject> copies = hosts.stream()
                .flatMap(host -> host.disk.object(entry.id).stream())
                .toList();
        assertThat(copies)
                .as("copies of %s", entry.id)
                .hasSizeBetween(entry.injected && !entry.ejecting ? 1 : 0, entry.ejected ? 0 : 1);
        for (Row.StoredObject copy : copies) {
            assertThat(copy.user()).isEqualTo(entry.user);
            assertThat(copy.state().metadata().get("count", Integer.class).orElseThrow())
                    .as("the count of %s", entry.id)
                    .isBetween(entry.answered, entry.asked);
        }
    }

    private <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }
}
