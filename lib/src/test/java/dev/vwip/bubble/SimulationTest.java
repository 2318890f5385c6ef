package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.transport.Counter;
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
    void aLateCopyOfAJoinAtARestartedBubbleIsHarmless() {
        assertThat(Simulation.run(6723).cluster.count(Counter.REFUSED_JOINS)).isPositive();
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
