package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Counter;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private record Tally(Map<Counter, Long> counts, int injections, int reinjections) {}

    @Test
    @Tag("slow")
    void everyViewConvergesAndEveryObjectIsInOneBubble() {
        List<Tally> runs = LongStream.range(0, Long.getLong("vwip.seeds", 200))
                .parallel()
                .mapToObj(Simulation::run)
                .map(run -> new Tally(run.cluster.counts(), run.ledger.injections(), run.ledger.reinjections()))
                .toList();
        int injections = runs.stream().mapToInt(Tally::injections).sum();
        int reinjections = runs.stream().mapToInt(Tally::reinjections).sum();
        System.out.printf("%d seeds: %d injections, and %d more after faults%n", runs.size(), injections, reinjections);

        // The storm must have reached the paths that it is there to test.
        for (Counter counter : List.of(
                Counter.HANDOVERS_IN,
                Counter.HANDOVERS_REFUSED,
                Counter.TIMEOUTS,
                Counter.RESENDS,
                Counter.DUPLICATES)) {
            assertThat(runs.stream().mapToLong(run -> run.counts().get(counter)).sum())
                    .as(counter.key())
                    .isGreaterThan(runs.size());
        }
        assertThat(runs).anyMatch(run -> run.counts().get(Counter.ADDRESS_CHANGES) > 0);
        assertThat(reinjections).isBetween(runs.size(), injections / 2);
    }

    @ParameterizedTest
    @Tag("slow")
    @ValueSource(longs = {0, 1, 2})
    void aBubbleThatDiscardsWhatIsHandedToItIsCaught(long seed) {
        assertThatThrownBy(() -> Simulation.run(seed, BrokenBubble::discardingArrivals))
                .hasMessageContaining("was injected again, though no fault could have lost it");
    }

    /** Few gifts are made in a run, and a fault may excuse the loss of each. */
    @Test
    @Tag("slow")
    void aBubbleThatDestroysGiftsIsCaught() {
        assertThatThrownBy(() ->
                        LongStream.range(0, 40).forEach(seed -> Simulation.run(seed, BrokenBubble::destroyingGifts)))
                .hasMessageContaining("was lost");
    }

    @Test
    void aLateCopyOfAJoinAtARestartedBubbleIsHarmless() throws IOException {
        TestBubble stage = new TestBubble();
        List<SimulatedNetwork.Datagram> sent = new ArrayList<>();
        stage.network.onSend(sent::add);
        Participant ada = stage.join("ada", 0);
        Bubble restarted = new Bubble(new BubbleConfig().random(stage.network.random()));
        stage.network.add(stage.address, restarted);

        stage.network.transmit(sent.get(0));
        stage.network.run(10);
        ada.say("is anybody there?");
        ada.move(ada.avatarId(), new Vec3(1, 0, 0));
        stage.network.run(20_000);

        assertThat(restarted.status().counters())
                .containsEntry(Counter.REFUSED_JOINS, 1L)
                .containsEntry(Counter.UNKNOWN_TYPE, 0L)
                .containsEntry(Counter.MALFORMED, 0L)
                .containsEntry(Counter.REFUSED_INVALID, 0L);
        assertThat(restarted.objects())
                .singleElement()
                .matches(resident -> resident.object().location().x() == 1);
    }

    /** A plain owner learns where its object went only after it has come back, changed and gone again. */
    @Test
    void aLateListOfNeighboursDoesNotBringBackAnOlderState() throws IOException {
        TestBubble west = new TestBubble(new BubbleConfig().range(100));
        TestBubble east = west.neighbour(new BubbleConfig().range(100), 150);
        Participant ada = west.join(JoinOptions.as("ada").plain(true).avatar(new Attributes().at(75, 0, 0)));
        UUID crate = west.done(ada.inject(Attributes.named("old").at(75, 0, 0))).id();
        west.done(west.bubble.handOver(ada.avatarId(), east.bubble.id()));
        west.network.run(200);

        west.network.drop(
                datagram -> datagram.to().equals(west.address) && datagram.carries(MessageType.LIST_BUBBLES_REQUEST));
        west.done(west.bubble.handOver(crate, east.bubble.id()));
        west.network.run(700); // The acknowledgement went with the question, so the event must be sent again.
        west.done(east.bubble.handOver(crate, west.bubble.id()));
        west.done(ada.modify(crate, Attributes.named("new")));
        west.done(west.bubble.handOver(crate, east.bubble.id()));
        west.network.heal();
        west.network.run(15_000);

        assertThat(west.count(Counter.TIMEOUTS)).isZero();
        assertThat(east.holds(crate)).isTrue();
        assertThat(east.done(ada.examine(crate)).object().name()).isEqualTo("new");
    }

    @Test
    void aSeedRepeatsExactly() {
        assertThat(Simulation.run(7).cluster.bubbles[0].status().counters())
                .isEqualTo(Simulation.run(7).cluster.bubbles[0].status().counters());
    }
}
