package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Corrections, and the speed limit that causes most of them. */
class CorrectionTest {
    private static BubbleConfig config() {
        return new BubbleConfig()
                .authenticator((name, secret) -> CompletableFuture.completedFuture(
                        name.equals("janitor") ? Authenticator.Access.DAEMON : Authenticator.Access.PARTICIPANT));
    }

    private static Vec3 x(float x) {
        return new Vec3(x, 0, 0);
    }

    private static Vec3 where(TestBubble at, UUID id) {
        return at.bubble.objects().stream()
                .map(BubbleStatus.Resident::object)
                .filter(object -> object.id().equals(id))
                .findFirst()
                .orElseThrow()
                .location();
    }

    private static Vec3 own(Participant participant) {
        return participant.find(participant.avatarId()).orElseThrow().location();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void movementsOnTheirWayDoNotUndoACorrection(boolean byMovement) throws IOException {
        TestBubble at = new TestBubble(config());
        Participant ada = at.join("ada", 100);
        Participant janitor = at.join("janitor", 0);
        at.network.faults(0.2, 0.1, Duration.ofMillis(150));
        for (int round = 1; round <= 20; round++) {
            float floor = 10 * round;
            boolean corrected = false;
            for (int step = 0; step < 200; step++) {
                ada.move(ada.avatarId(), own(ada).plus(x(0.01f)));
                if (step == 20 && byMovement) {
                    janitor.move(ada.avatarId(), new Vec3(0, floor, 0));
                } else if (step == 20) {
                    var unused = janitor.modify(ada.avatarId(), new Attributes().at(0, floor, 0));
                }
                at.network.run(20);
                boolean there = where(at, ada.avatarId()).y() == floor;
                assertThat(there || !corrected)
                        .as("round %d, step %d", round, step)
                        .isTrue();
                corrected = there;
            }
            assertThat(own(ada).y()).isEqualTo(floor);
        }
        at.network.heal();
        at.network.run(3000);
        assertThat(where(at, ada.avatarId())).isEqualTo(own(ada));
        assertThat(own(ada).x()).isPositive();
    }

    @Test
    void theOwnerHearsOfItAndMovesOnAtOnce() throws IOException {
        TestBubble at = new TestBubble(config());
        Participant ada = at.join("ada", 0);
        Participant janitor = at.join("janitor", 0);
        List<Vec3> heard = new ArrayList<>();
        ada.addListener(new ParticipantListener() {
            @Override
            public void onEvent(Event event) {}

            @Override
            public void onCorrected(Snapshot object) {
                heard.add(object.location());
                ada.move(object.id(), object.location().plus(x(1)));
            }
        });
        ada.move(ada.avatarId(), x(100));
        at.network.run(50);
        at.done(janitor.modify(ada.avatarId(), new Attributes().at(5, 0, 0)));
        at.network.run(500);

        assertThat(heard).containsExactly(x(5));
        assertThat(where(at, ada.avatarId())).isEqualTo(x(6));
    }

    @Test
    void aPlainOwnerIsToldByAMovementAndBelievedOnlyAfterThat() throws IOException {
        TestBubble at = new TestBubble(config());
        RawPeer raw = at.raw().enter(100);
        Participant janitor = at.join("janitor", 0);
        int index = raw.seen(raw.avatarId).index();
        raw.acknowledges = false;
        at.done(janitor.modify(raw.avatarId, new Attributes().at(5, 0, 0)));
        raw.send(new Mxp.MovementEvent(index, x(101), Quat.IDENTITY));
        at.network.run(500);
        assertThat(where(at, raw.avatarId)).isEqualTo(x(5));

        raw.acknowledges = true;
        at.network.run(3000);
        assertThat(raw.all(Mxp.MovementEvent.class)).contains(new Mxp.MovementEvent(index, x(5), Quat.IDENTITY));
        raw.send(new Mxp.MovementEvent(index, x(6), Quat.IDENTITY));
        at.network.run(100);
        assertThat(where(at, raw.avatarId)).isEqualTo(x(6));
    }

    @Test
    void aWalkerAtTheLimitPassesThroughJitterLossAndAStall() throws IOException {
        TestBubble at = new TestBubble(config().maxSpeed(5));
        Participant ada = at.join("ada", 0);
        at.network.faults(0.1, 0.05, Duration.ofMillis(300));
        for (int step = 1; step <= 1200; step++) {
            boolean stalled = step % 400 > 370;
            at.network.drop(datagram -> stalled);
            ada.move(ada.avatarId(), x(step * 0.25f));
            at.network.run(50);
        }
        at.network.heal();
        at.network.run(3000);

        assertThat(where(at, ada.avatarId())).isEqualTo(x(300));
        assertThat(at.count(Counter.REFUSED_TOO_FAST)).isZero();
    }

    @Test
    void aRunnerGetsNoFurtherThanTheLimitAndItsBurstAllow() throws IOException {
        TestBubble at = new TestBubble(config().maxSpeed(5));
        Participant ada = at.join("ada", 0);
        for (int step = 1; step <= 400; step++) {
            ada.move(ada.avatarId(), own(ada).plus(x(0.5f)));
            at.network.run(50);
        }

        assertThat(where(at, ada.avatarId()).x()).isBetween(100f, 5 * 22 * 1.01f);
    }

    @Test
    void aTeleportIsPutBackWhetherItIsAMovementOrAChangeButADaemonsIsNot() throws IOException {
        TestBubble at = new TestBubble(config().maxSpeed(5));
        Participant ada = at.join("ada", 1);
        Participant janitor = at.join("janitor", 0);
        ada.move(ada.avatarId(), x(3e38f));
        at.network.run(100);
        assertThat(own(ada)).isEqualTo(x(1));

        assertThatThrownBy(() -> at.done(ada.modify(ada.avatarId(), new Attributes().at(12, 0, 0))))
                .hasMessageEndingWith("nothing moves faster than 5 m/s in this bubble");
        janitor.move(janitor.avatarId(), x(200));
        at.network.run(3000);

        assertThat(own(ada)).isEqualTo(where(at, ada.avatarId())).isEqualTo(x(1));
        assertThat(where(at, janitor.avatarId())).isEqualTo(x(200));
        assertThat(at.count(Counter.REFUSED_TOO_FAST)).isEqualTo(2);
    }

    @Test
    void anAvatarThatIsEjectedAndInjectedFarAwayIsPutBack() throws IOException {
        TestBubble at = new TestBubble(config().maxSpeed(5));
        Participant ada = at.join("ada", 1);
        UUID pivot =
                at.done(ada.inject(Attributes.named("pivot").at(100, 0, 0))).id();
        for (Attributes far : List.of(
                Attributes.named("ada").at(100, 0, 0),
                Attributes.named("ada").attachTo(pivot, Vec3.ZERO, Quat.IDENTITY))) {
            at.done(ada.eject(ada.avatarId()));
            at.done(ada.inject(far.id(ada.avatarId())));
            at.network.run(3000);

            assertThat(where(at, ada.avatarId())).isEqualTo(own(ada)).isEqualTo(x(1));
        }
    }

    @Test
    void anAvatarSavesUpNoDistanceByBeingEjected() throws IOException {
        TestBubble at = new TestBubble(config().maxSpeed(5));
        Participant ada = at.join("ada", 0);
        for (int hop = 0; hop < 5; hop++) {
            Vec3 next = where(at, ada.avatarId()).plus(x(9));
            at.done(ada.eject(ada.avatarId()));
            at.done(ada.inject(Attributes.named("ada").id(ada.avatarId()).at(next)));
        }

        assertThat(where(at, ada.avatarId())).isEqualTo(x(9));
    }

    @Test
    void aRiderGainsNothingByChangingToAFreshCart() throws IOException {
        TestBubble at = new TestBubble(config().maxSpeed(5));
        Participant ada = at.join("ada", 0);
        for (int hop = 0; hop < 5; hop++) {
            Vec3 here = where(at, ada.avatarId());
            UUID cart = at.done(ada.inject(Attributes.named("cart").at(here))).id();
            at.done(ada.modify(ada.avatarId(), new Attributes().attachTo(cart, Vec3.ZERO, Quat.IDENTITY)));
            ada.move(cart, here.plus(x(9)));
            at.network.run(100);
        }

        assertThat(where(at, ada.avatarId())).isEqualTo(x(9));
    }

    @Test
    void neitherAnOffsetNorATurnOfTheParentGetsRoundTheLimit() throws IOException {
        TestBubble at = new TestBubble(config().maxSpeed(5));
        Participant ada = at.join("ada", 0);
        UUID pivot =
                at.done(ada.inject(Attributes.named("pivot").at(100, 0, 0))).id();

        assertThatThrownBy(() ->
                        at.done(ada.modify(ada.avatarId(), new Attributes().attachTo(pivot, Vec3.ZERO, Quat.IDENTITY))))
                .hasMessageContaining("faster");
        at.done(ada.modify(ada.avatarId(), new Attributes().attachTo(pivot, x(-100), Quat.IDENTITY)));
        ada.move(pivot, x(100), Quat.yaw(Math.PI));
        at.network.run(1000);

        assertThat(where(at, ada.avatarId())).isEqualTo(Vec3.ZERO);
    }
}
