package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.Flooder;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.Bytes;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One participant's flood beside a crowd, in virtual time. The rate is low, so that a flood is cheap to simulate. */
@Tag("slow")
class FloodTest {
    private static final int RATE = 1_000_000;

    private final TestBubble stage = new TestBubble(new BubbleConfig().fanoutBytesPerSecond(RATE));

    private Flooder flood(TestBubble at, Flooder.Kind kind) {
        Flooder flooder = new Flooder(at.address, kind, at.network.random());
        at.network.add(flooder);
        return flooder;
    }

    private static List<Participant> crowd(TestBubble at, int size) throws IOException {
        List<Participant> crowd = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            crowd.add(at.join(JoinOptions.as("p" + i).plain(i % 2 == 0).avatar(new Attributes().at(i, 0, 0))));
        }
        return crowd;
    }

    private static List<String> said(TestBubble at, Participant listener, Participant speaker) {
        return at.heard(listener, Event.Acted.class).stream()
                .filter(act -> act.action().sourceObjectId().equals(speaker.avatarId()))
                .map(act -> act.action().payload().asText().orElseThrow())
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void theOthersAreServedAndTheFlooderIsSlowedButNotStopped(Flooder.Kind kind) throws IOException {
        // Joins beside only ten others stay under the rate.
        List<Participant> crowd = crowd(stage, kind == Flooder.Kind.JOINS ? 20 : 10);
        Flooder flooder = flood(stage, kind);
        for (int round = 0; round < 40; round++) {
            long start = stage.network.now();
            crowd.get(1).say("line " + round);
            stage.network.await(crowd.get(round % 10).examine(crowd.get(0).avatarId()));
            assertThat(stage.network.now() - start).isLessThan(200_000_000);
            stage.network.run(200);
        }
        assertThat(crowd)
                .allMatch(listener -> said(stage, listener, crowd.get(1)).size() == 40);
        assertThat(stage.log).noneMatch(line -> line.startsWith("p") && !line.endsWith("joined"));
        assertThat(flooder.sessionsEnded() > 0).isEqualTo(kind == Flooder.Kind.JOINS);
        // Nine seconds and the burst, and four of debt; movements have a rate of their own, and cost more than they
        // count.
        assertThat(stage.count(Counter.BYTES_SENT)).isLessThan((kind == Flooder.Kind.MOVEMENT ? 25L : 14L) * RATE);
        assertThat(stage.count(Counter.SENDERS_SLOWED)
                        + stage.count(Counter.MOVEMENTS_POSTPONED)
                        + stage.count(Counter.LIMIT_SCHEMAS))
                .isPositive();
    }

    @Test
    void aFloodInDatagramsThatClaimToBeUnguaranteedIsHeldBackToo() throws IOException {
        crowd(stage, 10);
        RawPeer rude = stage.raw().enter(0);
        for (int i = 0; i < 5000; i++) {
            byte[] datagram = rude.datagrams(
                            new Mxp.ActionEvent("Chat", rude.avatarId, 0, Payload.text("x".repeat(200))))
                    .get(0);
            datagram[16] = 0;
            rude.transmit(datagram);
            stage.network.run(i % 5 == 0 ? 1 : 0);
        }
        assertThat(stage.count(Counter.BYTES_SENT)).isLessThan(3L * RATE);
    }

    @Test
    void aThousandLinesReachASmallWorldAtOnceAndALongerScriptLosesNothing() throws IOException {
        TestBubble usual = new TestBubble();
        List<Participant> crowd = crowd(usual, 10);
        IntStream.range(0, 1000).forEach(line -> crowd.get(1).say("line " + line));
        usual.network.run(500);
        assertThat(crowd)
                .allMatch(listener -> said(usual, listener, crowd.get(1)).size() == 1000);
        assertThat(usual.count(Counter.SENDERS_SLOWED)).isZero();

        List<Participant> slowed = crowd(stage, 10);
        List<String> lines =
                IntStream.range(0, 3000).mapToObj(line -> "line " + line).toList();
        lines.forEach(slowed.get(1)::say);
        stage.network.run(12_000);
        assertThat(stage.count(Counter.SENDERS_SLOWED)).isPositive();
        assertThat(slowed)
                .allMatch(listener -> said(stage, listener, slowed.get(1)).equals(lines));
    }

    @Test
    void aChatFloodIsSlowedToWhatADistantPlainPeerTakes() {
        TestBubble usual =
                new TestBubble(new BubbleConfig().limits(new BubbleLimits(9, 99, 99, 999, 9, 9, 9, 999_999, 2 << 20)));
        RawPeer distant = usual.raw().enter(0);
        usual.network.path(distant.address).roundTrip(Duration.ofMillis(200));
        flood(usual, Flooder.Kind.CHAT);
        usual.network.run(30_000);
        assertThat(usual.bubble.status().participants()).hasSize(2);
        assertThat(usual.count(Counter.ACTIONS_SHED)).isZero();
        assertThat(distant.all(Mxp.ActionEvent.class)).hasSizeGreaterThan(1000);
    }

    @ParameterizedTest
    @EnumSource(names = {"INJECT", "EJECT", "CHAT"})
    void aPeerOnANarrowPathKeepsItsSessionAndItsAnswers(Flooder.Kind kind) throws IOException {
        TestBubble usual = new TestBubble(new BubbleConfig()
                .fanoutBytesPerSecond(RATE)
                .limits(new BubbleLimits(9, 999_999, 999_999, 999, 9, 9, 9, 999_999, 1 << 20)));
        Participant slow = usual.join("slow", 0);
        slow.throttle(8000);
        flood(usual, kind);
        usual.network.run(15_000);
        long start = usual.network.now();
        usual.network.await(slow.examine(slow.avatarId()));
        assertThat(usual.network.now() - start).isLessThan(1_000_000_000);
        assertThat(usual.count(Counter.LIMIT_QUEUE)).isZero();
    }

    @Test
    void largeInteractionsDoNotBuryATargetOnANarrowPath() throws IOException {
        TestBubble usual = new TestBubble();
        usual.join("slow", 0).throttle(8000);
        flood(usual, Flooder.Kind.LARGE_INTERACT);
        usual.network.run(7000);
        assertThat(usual.bubble.status().participants()).hasSize(2);
        assertThat(usual.count(Counter.LIMIT_PENDING_REQUESTS)).isPositive();
    }

    @Test
    void postponedMovementsEndAtTheLastPose() throws IOException {
        TestBubble strict = new TestBubble(new BubbleConfig().fanoutBytesPerSecond(2000));
        RawPeer mover = strict.raw().enter(0);
        strict.network.run(2000);
        for (int x = 1; x <= 100; x++) {
            mover.send(new Mxp.MovementEvent(mover.seen(mover.avatarId).index(), new Vec3(x, 0, 0), Quat.IDENTITY));
            strict.network.run(5);
        }
        strict.network.run(1000);
        assertThat(strict.count(Counter.MOVEMENTS_POSTPONED)).isGreaterThan(30);
        assertThat(mover.seen(mover.avatarId).location().x()).isEqualTo(100);
    }

    @Test
    void aFloodNextDoorIsChargedForTheCrowdHere() throws IOException {
        TestBubble east = stage.neighbour(new BubbleConfig(), 100);
        crowd(east, 10);
        flood(stage, Flooder.Kind.CHAT);
        stage.network.run(4000);
        assertThat(east.count(Counter.BYTES_SENT)).isBetween(RATE / 10L, 3L * RATE);
    }

    @Test
    void oneHostCannotFillTheBubbleWithJoinsThatItNeverFinishes() throws IOException {
        TestBubble small =
                new TestBubble(new BubbleConfig().limits(new BubbleLimits(2000, 99, 99, 999, 9, 9, 9, 9999, 99_999)));
        RawPeer blind = new RawPeer(small.network, small.address, Program.PLAIN);
        small.network.remove(blind.address);
        for (int i = 0; i < 4000; i++) {
            byte[] join = blind.datagrams(new Mxp.JoinRequest(Ids.NIL, Ids.NIL, "", "", "x", "", 0, "", Program.PLAIN))
                    .get(0);
            Bytes.putI32(join, 0, 1000 + i);
            blind.transmit(join);
            small.network.run(1);
        }
        assertThat(small.bubble.status().participants()).hasSizeBetween(1000, 1600);
    }

    @Test
    void nearMovementsGoBeforeFarOnesOnANarrowPath() throws IOException {
        TestBubble usual = new TestBubble();
        RawPeer narrow = usual.raw().enter(0);
        Participant herd = usual.join("herd", 0);
        List<UUID> walkers = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            walkers.add(usual.network
                    .await(herd.inject(new Attributes().at(2 + 2 * i, 0, 0)))
                    .id());
        }
        usual.network.run(500);
        usual.network.path(narrow.address).bandwidth(64_000, 8000);
        for (int step = 1; step <= 200; step++) {
            if (step == 100) {
                narrow.forget();
            }
            for (int i = 0; i < 100; i++) {
                herd.move(walkers.get(i), new Vec3(2 + 2 * i, step / 100f, 0));
            }
            usual.network.run(100);
        }
        long near = narrow.all(Mxp.MovementEvent.class).stream()
                .filter(move -> move.location().x() <= 20)
                .count();
        long far = narrow.all(Mxp.MovementEvent.class).stream()
                .filter(move -> move.location().x() > 180)
                .count();
        assertThat(far).as("nothing starves").isPositive();
        assertThat(near).isGreaterThan(4 * far);
    }
}
