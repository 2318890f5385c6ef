package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SimulationTest {
    @Test
    void everyViewConvergesAndEveryObjectIsInOneBubble() {
        List<Cluster> clusters = LongStream.range(0, Long.getLong("vwip.seeds", 200))
                .parallel()
                .mapToObj(Simulation::run)
                .map(run -> run.cluster)
                .toList();

        // The storm must have reached the paths that it is there to test.
        for (Counter counter : List.of(
                Counter.HANDOVERS_IN,
                Counter.HANDOVERS_REFUSED,
                Counter.TIMEOUTS,
                Counter.RESENDS,
                Counter.DUPLICATES)) {
            assertThat(clusters.stream()
                            .mapToLong(cluster -> cluster.count(counter))
                            .sum())
                    .as(counter.key())
                    .isGreaterThan(clusters.size());
        }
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

    /** In this seed, a plain owner learns where its object went only after it has come back, changed and gone again. */
    @Test
    void aLateListOfNeighboursDoesNotBringBackAnOlderState() {
        assertThat(Simulation.run(5113).cluster.count(Counter.HANDOVERS_IN)).isGreaterThanOrEqualTo(3);
    }

    @Test
    void aSeedRepeatsExactly() {
        assertThat(Simulation.run(7).cluster.bubbles[0].status().counters())
                .isEqualTo(Simulation.run(7).cluster.bubbles[0].status().counters());
    }
}
