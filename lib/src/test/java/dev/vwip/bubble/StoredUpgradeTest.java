package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.rules.ObjectDraft;
import dev.vwip.rules.Requester;
import dev.vwip.rules.Rule;
import dev.vwip.rules.RuleRefusal;
import dev.vwip.rules.WorldHandle;
import dev.vwip.table.Table;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.testkit.TestFiles;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** A persistent crate becomes a hero, in one step or not at all. */
class StoredUpgradeTest {
    private static final class NoNamesakes implements Rule {
        @Override
        public void inject(Requester who, ObjectDraft object, WorldHandle world) {
            if (object.snapshot().state().path("name").asText().equals(who.name())) {
                throw new RuleRefusal("that name is yours");
            }
        }
    }

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final StoredBubble host = new StoredBubble(network, 1, () -> new BubbleConfig().rule(new NoNamesakes()));
    private final Table hero = Table.load(TestFiles.testdata("game").resolve("hero.xml"));
    private final Participant ada = host.join("ada");
    private final Participant bob = host.join("bob");
    private final UUID crate = host.inject(ada);

    StoredUpgradeTest() throws IOException {}

    private Attributes heroNamed(String name) {
        return new Attributes().schema(hero).set("name", name);
    }

    private void assertEverywhere(Table table, String name) {
        network.run(1500);
        assertThat(ada.owns(crate)).isTrue();
        for (Snapshot state : List.of(
                host.disk.object(crate).orElseThrow().state(),
                host.object(crate).orElseThrow(),
                ada.find(crate).orElseThrow(),
                bob.find(crate).orElseThrow())) {
            assertThat(state.object().typeId()).isEqualTo(table.fingerprint());
            assertThat(StoredBubble.label(state)).isEqualTo(name);
        }
    }

    @Test
    void theDiskHasOneOrTheOtherAtEveryMoment() {
        host.disk.halfMillis = 50;
        Set<UUID> stored = new HashSet<>();
        var upgrade = ada.modify(crate, heroNamed("Zed"));
        var next = ada.modify(crate, StoredBubble.labelled("Zoe"));
        for (int ms = 0; ms < 1000; ms++) {
            stored.add(host.disk.object(crate).orElseThrow().state().object().typeId());
            network.run(1);
        }

        assertThat(List.of(upgrade, next)).allSatisfy(call -> assertThat(call).isCompleted());
        assertThat(stored).containsExactlyInAnyOrder(Actor.PROP.fingerprint(), hero.fingerprint());
        assertEverywhere(hero, "Zoe");
    }

    @Test
    void aRefusedUpgradeLeavesTheObject() {
        assertThatThrownBy(() -> network.await(ada.modify(crate, heroNamed("ada"))))
                .hasMessageContaining("that name is yours");
        assertThatThrownBy(
                        () -> network.await(ada.modify(crate, heroNamed("Zed").set("coins", 7))))
                .hasMessageContaining("only the bubble writes");
        assertThatThrownBy(
                        () -> network.await(ada.modify(crate, heroNamed("Zed").mass(3))))
                .hasMessageContaining("and nothing else");
        assertThatThrownBy(() -> network.await(bob.modify(crate, heroNamed("Zed"))))
                .hasMessageContaining("belongs to another");
        host.disk.full = true;
        assertThatThrownBy(() -> network.await(ada.modify(crate, heroNamed("Zed"))))
                .hasMessageContaining("the disk is full");

        assertEverywhere(Actor.PROP, "Crate");
    }
}
