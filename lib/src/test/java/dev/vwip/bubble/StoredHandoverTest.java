package dev.vwip.bubble;

import static dev.vwip.bubble.StoredBubble.label;
import static dev.vwip.bubble.StoredBubble.labelled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A persistent crate on its way from one store to another. */
class StoredHandoverTest {
    /** Longer than the whole of a handover takes. */
    private static final int HANDOVER_MILLIS = 50;

    enum Victim {
        SOURCE,
        TARGET,
        BOTH,
        LINK
    }

    private SimulatedNetwork network;
    private StoredBubble west;
    private StoredBubble east;
    private Participant ada;
    private UUID crate;

    private void begin() throws IOException {
        network = new SimulatedNetwork(1);
        west = new StoredBubble(network, 1);
        east = new StoredBubble(network, 2);
        west.link(east.address, 150);
        ada = west.join("ada");
        crate = network.await(ada.inject(TestBubble.crate().at(75, 0, 0).persistent(true)))
                .id();
        network.run(500);
        var unused = west.bubble.handOver(crate, east.id);
    }

    private void runUntilEastHasIt() {
        for (int millis = 0; east.disk.object(crate).isEmpty(); millis++) {
            assertThat(millis).isLessThan(HANDOVER_MILLIS);
            network.run(1);
        }
    }

    private StoredBubble holder() {
        List<StoredBubble> holders = Stream.of(west, east)
                .filter(host -> host.object(crate).isPresent())
                .toList();
        assertThat(holders).hasSize(1);
        assertThat(Stream.of(west, east).filter(host -> host.disk.object(crate).isPresent()))
                .isEqualTo(holders);
        Row.StoredObject row = holders.get(0).disk.object(crate).orElseThrow();
        assertThat(row.leavingFor()).isNull();
        assertThat(row.user()).isEqualTo("ada");
        assertThat(row.state().extras().username()).isEmpty();
        return holders.get(0);
    }

    @Test
    void itsOwnerFollowsItAndNothingIsLeftBehind() throws IOException {
        begin();
        network.run(HANDOVER_MILLIS);
        assertThat(west.disk.rows).isEmpty();

        network.await(ada.modify(crate, labelled("Open")));
        assertThat(holder()).isSameAs(east);
        assertThat(east.disk.rows).containsOnlyKeys(crate);
        assertThat(label(east.object(crate).orElseThrow())).isEqualTo("Open");
        assertThat(east.object(crate).orElseThrow().location()).isEqualTo(new Vec3(-75, 0, 0));
    }

    @ParameterizedTest
    @EnumSource
    void exactlyOneBubbleHasItWheneverTheCrashComes(Victim victim) throws IOException {
        Set<List<Boolean>> stages = new HashSet<>();
        for (int millis = 0; millis <= HANDOVER_MILLIS; millis++) {
            begin();
            network.run(millis);
            stages.add(List.of(
                    west.disk.object(crate).isPresent(), east.disk.object(crate).isPresent()));
            switch (victim) {
                case SOURCE -> west.restart();
                case TARGET -> east.restart();
                case BOTH -> List.of(west, east).forEach(StoredBubble::restart);
                case LINK -> {
                    network.partition(
                            (from, to) -> Set.of(west.address, east.address).containsAll(List.of(from, to)));
                    network.after(20_000, network::heal);
                }
            }
            network.run(45_000);

            network.await(holder().join("ada").modify(crate, labelled("Open")));
        }
        assertThat(stages).containsExactlyInAnyOrder(List.of(true, false), List.of(true, true), List.of(false, true));
    }

    @Test
    void whatTheTargetHasSinceEjectedDoesNotComeBack() throws IOException {
        begin();
        runUntilEastHasIt();
        west.crash();
        network.await(east.join("ada").eject(crate));
        east.restart();
        west.start();
        network.run(20_000);

        assertThat(Stream.of(west, east)).allMatch(host -> host.object(crate).isEmpty() && host.disk.rows.isEmpty());
    }

    @Test
    void aReceiptThatWasLeftOverDoesNotSwallowALaterCrossing() throws IOException {
        begin();
        runUntilEastHasIt();
        Map<Object, Row> receipts = new HashMap<>(east.disk.rows);
        receipts.remove(crate);
        assertThat(receipts).hasSize(1);
        network.run(1000);
        network.await(east.bubble.handOver(crate, west.id));
        network.run(1000);
        east.disk.rows.putAll(receipts);
        east.restart();
        network.run(20_000);
        network.await(west.bubble.handOver(crate, east.id));
        network.run(1000);

        assertThat(holder()).isSameAs(east);
    }

    @Test
    void itCannotBeChangedWhileTheTargetMayHaveIt() throws IOException {
        begin();
        runUntilEastHasIt();
        east.crash();
        west.restart();
        network.run(15_000);

        assertThatThrownBy(() -> network.await(ada.eject(crate)))
                .hasMessageContaining("on its way to bubble " + east.id);
        east.start();
        network.run(15_000);
        assertThat(holder()).isSameAs(east);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itStaysIfEitherDiskIsFull(boolean atSource) throws IOException {
        begin();
        StoredBubble full = atSource ? west : east;
        full.disk.full = true;
        network.run(5000);
        full.disk.full = false;
        network.run(2000);

        assertThat(holder()).isSameAs(west);
        network.await(ada.modify(crate, labelled("Open")));
    }

    @Test
    void aChangeThatWaitedForARefusedHandoverIsRefusedIfItCannotBeStored() throws IOException {
        begin();
        east.disk.halfMillis = 500;
        east.disk.full = true;
        network.run(100);
        west.disk.full = true;

        assertThatThrownBy(() -> network.await(ada.modify(crate, labelled("Open"))))
                .hasMessageContaining("the disk is full");
        assertThat(label(west.object(crate).orElseThrow())).isEqualTo("Crate");
    }

    @Test
    void aSourceWhoseDiskFillsAfterTheOfferStillLetsGo() throws IOException {
        begin();
        runUntilEastHasIt();
        west.disk.full = true;
        network.run(5000);
        assertThat(west.object(crate)).isEmpty();
        network.await(ada.eject(crate));
        west.disk.full = false;
        west.restart();
        network.run(20_000);

        assertThat(Stream.of(west, east)).allMatch(host -> host.object(crate).isEmpty() && host.disk.rows.isEmpty());
    }

    @Test
    void aNeighbourWithoutAStoreRefusesIt() throws IOException {
        begin();
        network.run(1000);
        Bubble forgetful = new Bubble(new BubbleConfig().random(network.random()));
        network.await(east.bubble.attach(network.add(forgetful), forgetful.id(), new Vec3(2000, 0, 0)));

        assertThatThrownBy(() -> network.await(east.bubble.handOver(crate, forgetful.id())))
                .hasMessageContaining("refused");
        network.run(1000);
        assertThat(holder()).isSameAs(east);
    }
}
