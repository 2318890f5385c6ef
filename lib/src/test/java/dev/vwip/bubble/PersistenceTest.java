package dev.vwip.bubble;

import static dev.vwip.bubble.StoredBubble.label;
import static dev.vwip.bubble.StoredBubble.labelled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PersistenceTest {
    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final StoredBubble host = new StoredBubble(network, 1);

    @Test
    void aPersistentObjectOutlivesItsOwnerAndTheBubbleAndIsGivenBack() throws IOException {
        Participant ada = host.join("ada");
        UUID crate = network.await(
                        ada.inject(TestBubble.crate().persistent(true).metadata("lid", "shut")))
                .id();
        UUID passing = network.await(ada.inject(TestBubble.crate())).id();
        network.await(ada.leave());
        assertThat(host.object(passing)).isEmpty();
        host.restart();

        Participant bob = host.join("bob");
        Snapshot seen = bob.find(crate).orElseThrow();
        assertThat(label(seen)).isEqualTo("Crate");
        assertThat(seen.metadata().get("lid", String.class)).contains("shut");
        assertThatThrownBy(() -> network.await(bob.eject(crate))).hasMessageContaining("belongs to another");

        Participant again = host.join("ada");
        assertThat(again.id()).isNotEqualTo(ada.id());
        assertThat(again.owns(crate)).isTrue();
        network.await(again.modify(crate, labelled("Mine")));
        assertThat(label(host.disk.object(crate).orElseThrow().state())).isEqualTo("Mine");
        network.await(again.eject(crate));
        assertThat(host.disk.rows).isEmpty();
    }

    @Test
    void nobodyHearsOfAChangeBeforeItIsDurableAndNothingElseWaits() throws IOException {
        Participant ada = host.join("ada");
        Participant bob = host.join("bob");
        UUID crate = host.inject(ada);
        host.disk.halfMillis = 1000;

        CompletableFuture<Void> change = ada.modify(crate, labelled("Open"));
        network.run(100);
        UUID passing = network.await(ada.inject(TestBubble.crate())).id();
        network.run(800);
        assertThat(bob.find(passing)).isPresent();
        assertThat(change).isNotDone();
        assertThat(label(bob.find(crate).orElseThrow())).isEqualTo("Crate");

        network.await(change);
        network.run(100);
        assertThat(label(bob.find(crate).orElseThrow())).isEqualTo("Open");
    }

    @Test
    void changesThatComeDuringACommitShareTheNext() throws IOException {
        Participant ada = host.join("ada");
        host.disk.halfMillis = 200;
        network.await(CompletableFuture.allOf(
                Stream.generate(() -> ada.inject(TestBubble.crate().persistent(true)))
                        .limit(100)
                        .toArray(CompletableFuture[]::new)));

        assertThat(host.disk.rows).hasSize(100);
        assertThat(host.disk.commits).isLessThanOrEqualTo(2);
    }

    @Test
    void theStoredPlaceOfAMoverIsNeverASecondOld() throws IOException {
        Participant ada = host.join("ada");
        UUID crate = host.inject(ada);
        for (int step = 4; step < 90; step++) {
            ada.move(crate, new Vec3(step, 0, 0));
            network.run(50);
            assertThat(host.disk.object(crate).orElseThrow().state().location().x())
                    .isGreaterThan(step - 10);
        }
        assertThat(host.disk.commits).as("movements are not written one by one").isLessThan(25);

        ada.move(crate, new Vec3(1, 2, 3));
        network.run(20);
        network.await(host.bubble.stop());
        assertThat(host.disk.object(crate).orElseThrow().state().location()).isEqualTo(new Vec3(1, 2, 3));
    }

    @Test
    void aFullDiskRefusesEveryKindOfChangeAndLosesNothing() throws IOException {
        Participant ada = host.join("ada");
        Participant bob = host.join("bob");
        UUID changed = host.inject(ada);
        UUID ejected = host.inject(ada);
        UUID given = host.inject(ada);
        UUID fresh = new UUID(7, 7);
        host.disk.full = true;

        for (CompletableFuture<?> request : List.of(
                ada.modify(changed, labelled("Open")),
                ada.eject(ejected),
                ada.modify(given, new Attributes().owner(bob.id())),
                ada.inject(TestBubble.crate().id(fresh).persistent(true)))) {
            assertThatThrownBy(() -> network.await(request))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("the disk is full");
        }
        assertThatThrownBy(() -> host.inject(ada)).hasMessageContaining("the disk is full");
        network.await(ada.inject(TestBubble.crate()));
        ada.move(changed, new Vec3(9, 0, 0));
        network.run(3000);
        assertThat(bob.find(fresh)).isEmpty();
        for (UUID crate : List.of(changed, ejected, given)) {
            assertThat(ada.owns(crate) && !bob.owns(crate)).isTrue();
            assertThat(List.of(
                            host.object(crate).orElseThrow(),
                            bob.find(crate).orElseThrow(),
                            ada.find(crate).orElseThrow()))
                    .allMatch(state ->
                            label(state).equals("Crate") && state.ownerId().equals(ada.id()));
        }

        host.disk.full = false;
        network.run(1500);
        network.await(ada.modify(ejected, labelled("Back")));
        assertThat(host.disk.rows.keySet()).containsExactlyInAnyOrder(changed, ejected, given);
        assertThat(host.disk.object(changed).orElseThrow().state().location().x())
                .isEqualTo(9);
        assertThat(host.disk.object(given).orElseThrow().user()).isEqualTo("ada");
        assertThat(host.log)
                .containsOnlyOnce(
                        "changes cannot be stored, and are refused: world.db: the disk is full",
                        "changes are stored again");
    }

    @Test
    void aGiftIsKeptForItsReceiver() throws IOException {
        Participant ada = host.join("ada");
        Participant bob = host.join("bob");
        UUID crate = host.inject(ada);
        network.await(ada.modify(crate, new Attributes().owner(bob.id())));
        network.await(CompletableFuture.allOf(ada.leave(), bob.leave()));
        host.restart();

        assertThat(host.join("ada").owns(crate)).isFalse();
        assertThat(host.join("bob").owns(crate)).isTrue();
    }

    @Test
    void aUsersNewestSessionHasTheObjects() throws IOException {
        Participant first = host.join("ada");
        UUID crate = host.inject(first);
        Participant second = host.join("ada");
        network.run(100);
        assertThat(List.of(first.owns(crate), second.owns(crate))).containsExactly(false, true);

        network.await(second.leave());
        network.run(100);
        network.await(first.modify(crate, labelled("Mine")));
    }

    @Test
    void aDaemonsChangeInTheOwnersAbsenceLeavesItTheOwners() throws IOException {
        StoredBubble guarded = new StoredBubble(
                network,
                2,
                () -> new BubbleConfig()
                        .authenticator((name, secret) -> CompletableFuture.completedFuture(
                                name.equals("janitor")
                                        ? Authenticator.Access.DAEMON
                                        : Authenticator.Access.PARTICIPANT)));
        Participant ada = guarded.join("ada");
        UUID crate = guarded.inject(ada);
        network.await(ada.leave());
        guarded.restart();
        network.await(guarded.join("janitor").modify(crate, labelled("Swept")));

        assertThat(guarded.disk.object(crate).orElseThrow().user()).isEqualTo("ada");
    }

    @Test
    void anObjectCanBecomePersistentAndCeaseToBe() throws IOException {
        Participant ada = host.join("ada");
        UUID crate = network.await(ada.inject(TestBubble.crate())).id();
        network.await(ada.modify(crate, new Attributes().persistent(true)));
        assertThat(host.disk.object(crate)).isPresent();
        network.await(ada.modify(crate, new Attributes().persistent(false)));
        assertThat(host.disk.rows).isEmpty();
        network.await(ada.leave());
        assertThat(host.object(crate)).isEmpty();
    }

    @Test
    void anOwnerDoesNotBringBackWhatTheBubbleNoLongerHas() throws IOException {
        Participant ada = host.join("ada");
        UUID crate = host.inject(ada);
        host.disk.rows.clear();
        host.restart();
        network.run(15_000);

        assertThat(host.object(ada.avatarId())).isPresent();
        assertThat(host.object(crate)).isEmpty();
        assertThat(ada.owns(crate)).isFalse();
    }

    @Test
    void thousandsOfObjectsAreGivenBack() throws IOException {
        Snapshot model = host.object(host.inject(host.join("ada"))).orElseThrow();
        List<UUID> ids = IntStream.range(1, 5000).mapToObj(i -> new UUID(1, i)).toList();
        ids.forEach(id -> host.disk.rows.put(
                id, new Row.StoredObject(model.with(model.object().withIdentity(id, 0, new UUID(2, 2))), "bob", null)));
        host.restart();

        Participant bob = host.join("bob");
        network.await(bob.eject(ids.get(0)));
        assertThat(ids.stream().filter(bob::owns)).hasSize(ids.size() - 1);
    }

    @Test
    void whatCannotBeKeptIsRefused() throws IOException {
        TestBubble forgetful = new TestBubble();
        Participant ada = forgetful.join("ada", 0);
        assertThatThrownBy(() -> forgetful.done(ada.inject(TestBubble.crate().persistent(true))))
                .hasMessageContaining("no data folder");

        Participant bob = host.join("bob");
        assertThatThrownBy(() -> network.await(bob.modify(bob.avatarId(), new Attributes().persistent(true))))
                .hasMessageContaining("an avatar cannot be persistent");
        assertThatThrownBy(() -> host.inject(host.join(JoinOptions.as("eve").plain(true))))
                .hasMessageContaining("need the extension");
    }

    @Test
    void aStoredBanHoldsUntilItRunsOut() throws IOException {
        Row.Ban ban = new Row.Ban(
                "eve", "spam", Instant.EPOCH.plusNanos(network.now()).plusSeconds(60));
        host.disk.rows.put(ban.key(), ban);
        host.restart();

        assertThatThrownBy(() -> host.join("eve")).isInstanceOf(RefusedException.class);
        network.run(60_000);
        assertThat(host.join("eve").isConnected()).isTrue();
    }
}
