package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork.Datagram;
import dev.vwip.transport.Counter;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.PacketReader;
import java.io.IOException;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who gets short batches, and that a loss costs no more than it does with whole ones. */
class ShortMovementTest {
    private final TestBubble stage = new TestBubble();
    private final Random random = new Random(1);
    private final AtomicInteger shortBatches = new AtomicInteger();
    private Participant walker;
    private Participant watcher;
    private Vec3 at = Vec3.ZERO;

    @BeforeEach
    void meet() throws IOException {
        walker = stage.join("walker", 0);
        watcher = stage.join("watcher", 0);
        stage.network.onSend(datagram -> shortBatches.addAndGet(isShort(datagram) ? 1 : 0));
    }

    @Test
    void underRandomLossEveryBatchThatArrivesIsPlaced() {
        AtomicInteger dropped = new AtomicInteger();
        stage.network.drop(datagram -> datagram.carries(MessageType.MOVEMENT_BATCH_EVENT)
                && random.nextDouble() < 0.05
                && dropped.incrementAndGet() > 0);

        int missed = 1000 - walk(1000, watcher);

        assertThat(missed).isBetween(30, dropped.get());
        assertThat(watcher.counters().get(Counter.MOVEMENTS_UNPLACED)).isZero();
        assertThat(shortBatches).hasValueGreaterThan(2 * 800);
    }

    @Test
    void afterAnOutageOneStepIsLostAndNoneIsMisplaced() {
        for (int outage = 0; outage < 5; outage++) {
            assertThat(walk(23, watcher)).isGreaterThanOrEqualTo(22);
            stage.network.drop(datagram -> datagram.carries(MessageType.MOVEMENT_BATCH_EVENT));
            walk(10, watcher);
            stage.network.heal();
        }

        assertThat(watcher.counters().get(Counter.MOVEMENTS_UNPLACED)).isBetween(1L, 4L);
    }

    @Test
    void oneWhoJoinsLaterOrComesIntoSightMissesNothing() throws IOException {
        Participant far = stage.join(
                JoinOptions.as("far").avatar(new Attributes().at(-80, 0, 0).awareness(20)));
        walk(20, watcher);
        Participant late = stage.join("late", 0);
        assertThat(walk(20, late)).isEqualTo(20);

        assertThat(far.find(walker.avatarId())).isEmpty();
        far.move(far.avatarId(), at);
        stage.network.run(80);
        assertThat(walk(20, far)).isEqualTo(20);
        assertThat(far.counters().get(Counter.MOVEMENTS_UNPLACED)).isZero();
    }

    @Test
    void aPeerWithVersion1GetsNeitherShortForm() {
        RawPeer old = stage.rawExtended().enter(0);
        stage.network.onDelivery(datagram -> assertThat(datagram.to().equals(old.address)
                        && (isShort(datagram) || datagram.carries(MessageType.PACKED_PERCEPTION_EVENT)))
                .isFalse());

        walk(40, watcher);

        assertThat(old.story())
                .filteredOn(MessageType.MOVEMENT_BATCH_EVENT::equals)
                .hasSize(40);
        assertThat(old.story()).contains(MessageType.ENTITY_PERCEPTION_EVENT);
        assertThat(shortBatches).hasPositiveValue();
    }

    /** Returns how many steps the observer saw. Whatever it holds must be a place where the walker has been. */
    private int walk(int steps, Participant observer) {
        int seen = 0;
        for (int step = 0; step < steps; step++) {
            Vec3 before = held(observer);
            float back = at.x() > 20 ? -40 : 0;
            at = at.plus(new Vec3(back + random.nextFloat(0.05f, 0.3f), 0, random.nextFloat(-0.2f, 0.2f)));
            walker.move(walker.avatarId(), at);
            stage.network.run(100);
            if (!held(observer).equals(before)) {
                assertThat(held(observer).distance(at)).isLessThan(0.01);
                seen++;
            }
        }
        return seen;
    }

    private Vec3 held(Participant observer) {
        return observer.find(walker.avatarId()).orElseThrow().location();
    }

    private static boolean isShort(Datagram datagram) {
        PacketReader frame = datagram.read();
        return frame.nextFrame()
                && frame.type() == MessageType.MOVEMENT_BATCH_EVENT
                && frame.bytes()[frame.dataOffset()] == 0;
    }
}
