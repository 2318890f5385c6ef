package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.scenario;
import static dev.vwip.load.SimulatedPlatform.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.load.measure.Count;
import dev.vwip.load.report.TextReport;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.testkit.TestFiles;
import dev.vwip.transport.Counter;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run reports, against figures that can be worked out by hand. */
class LoadRunTest {
    private final SimulatedPlatform simulation = new SimulatedPlatform();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void countsEachMovementOnceForEachOtherParticipant(boolean plain) throws IOException {
        LoadResult result = simulation
                .prepare(new LoadOptions().plain(plain))
                .run(walkers(8, 3).withWarmUp(Duration.ZERO));
        assertThat(result.value("joined")).isEqualTo(8);
        assertThat(result.run.total().get(Count.MOVEMENTS)).isEqualTo(8 * 10 * 3);
        assertThat(result.value("updates")).isEqualTo(8 * 10 * 3 * 7);
        assertThat(result.value("delivered")).isEqualTo(1);
        assertThat(result.run.conditions().extended()).isEqualTo(!plain);
        assertThat(result.passed()).isTrue();
        assertThat(simulation.sockets).isZero();
        assertThat(simulation.bubble.objects()).isEmpty();
    }

    @Test
    void aLonePlainMovementIsSixtyBytes() throws IOException {
        LoadResult result = simulation
                .prepare(new LoadOptions().plain(true))
                .run(walkers(2, 3).withRate(1));
        assertThat(result.value("bytes_per_update")).isEqualTo(18 + 10 + 32);
    }

    @Test
    void othersMovementsCountOnlyForTheBytes() throws IOException {
        Participant other = new Participant(
                simulation.address, MxpUrl.of(simulation.address, simulation.bubble.id()), JoinOptions.as("other"));
        simulation.network.add(other);
        IntStream.range(1, 6)
                .forEach(i -> simulation.network.after(
                        1500 + 100L * i, () -> other.move(other.avatarId(), new Vec3(i, 0, 0))));
        LoadResult result = simulation
                .prepare(new LoadOptions().plain(true))
                .run(scenario("groups: [{name: a, participants: 1, speed: 0}]"));
        assertThat(result.value("updates")).isZero();
        assertThat(result.run.total().get(Count.FOREIGN_UPDATES)).isEqualTo(5);
        assertThat(result.value("bytes_per_update")).isEqualTo(60);
    }

    @Test
    void lossAndDelayApplyInEachDirection() throws IOException {
        Impairment path = new Impairment(0.1, Duration.ofMillis(40), Duration.ofMillis(10));
        // With about one seed in four, a run of losses is taken for congestion, which holds movements back for a while.
        LoadResult result =
                simulation.prepare(new LoadOptions().seed(2).impairment(path)).run(walkers(10, 20));
        assertThat(result.value("delivered")).isCloseTo(0.9 * 0.9, within(0.02));
        assertThat(result.value("transit.min")).isBetween(80.0, 90.0);
        assertThat(result.value("transit.p99")).isBetween(95.0, 115.0);
        assertThat(result.value("latency.p90"))
                .as("a lost movement waits for the next")
                .isBetween(180.0, 215.0);
        assertThat(result.value("resends")).isPositive();
    }

    @Test
    void whatMovesWhileAJoinersViewIsOnItsWayIsNoLoss() throws IOException {
        Impairment slow = new Impairment(0, Duration.ofMillis(60), Duration.ZERO);
        LoadResult result =
                simulation.prepare(new LoadOptions().impairment(slow)).run(scenario("""
                stages: [{duration: 3s, target: 100%}, {duration: 1s, target: 100%}]
                groups: [{name: a, participants: 30}]
                """));
        assertThat(result.value("delivered")).isEqualTo(1);
        assertThat(result.value("latency.max")).isBetween(120.0, 130.0);
    }

    @Test
    void aMovementOfTheWarmUpDoesNotCountWhenItArrivesLater() throws IOException {
        Impairment slow = new Impairment(0, Duration.ofMillis(250), Duration.ZERO);
        LoadResult result =
                simulation.prepare(new LoadOptions().impairment(slow)).run(walkers(10, 2));
        assertThat(result.value("updates_per_s")).isEqualTo(10 * 9 * 10);
        assertThat(result.value("delivered")).isEqualTo(1);
    }

    @Test
    void aSecondOfSilenceShowsInTheLatencyOfWhatWasNeverSent() throws IOException {
        simulation.network.after(3000, () -> simulation.network.drop(datagram -> true));
        simulation.network.after(4000, simulation.network::heal);
        LoadResult result = simulation.run(walkers(10, 10));
        assertThat(result.value("delivered")).isCloseTo(0.9, within(0.005));
        assertThat(result.value("latency.p99")).isBetween(890.0, 1020.0);
        assertThat(result.value("transit.p99")).isLessThan(20);
        assertThat(result.warnings()).isEmpty();
    }

    @Test
    void aBubbleThatDiesTakesDeliveryWithIt() throws IOException {
        simulation.network.after(5000, () -> simulation.network.remove(simulation.address));
        LoadResult result = simulation.run(walkers(5, 20).withWarmUp(Duration.ZERO));
        assertThat(result.value("delivered")).isBetween(0.24, 0.29);
        assertThat(result.run.total().failures).containsEntry("disconnected: the bubble stopped answering", 5L);
        assertThat(result.passed()).isFalse();
    }

    @Test
    void onlyThoseInSightAreExpected() throws IOException {
        LoadResult result = new SimulatedPlatform(new BubbleConfig().awareness(20)).run(walkers(40, 10));
        assertThat(result.value("delivered")).isEqualTo(1);
        assertThat(result.value("updates")).isBetween(40 * 100 * 2.0, 40 * 100 * 12.0);
    }

    @Test
    void whatTheBubbleWithholdsWithinSightIsLost() throws IOException {
        LoadRun run = new SimulatedPlatform(new BubbleConfig().awareness(20)).prepare(new LoadOptions().sight(250));
        LoadResult result = run.run(walkers(40, 20).withWarmUp(Duration.ZERO));
        assertThat(result.run.total().get(Count.EXPECTED)).isBetween(40 * 39 * 170L, 40 * 39 * 200L);
        assertThat(result.value("delivered")).isLessThan(0.3);
    }

    @Test
    void aThresholdWithNoSamplesFails() throws IOException {
        LoadResult result = simulation.run(walkers(1, 1));
        for (String text :
                List.of("latency.p99<100ms", "delivered>=0", "response.inject.max>0", "bytes_per_update<9")) {
            assertThat(result.withThresholds(List.of(Threshold.parse(text))).passed())
                    .as(text)
                    .isFalse();
        }
        assertThat(result.passed()).isTrue();
    }

    @Test
    void nobodyJoiningIsAnError() {
        LoadRun wrong = new LoadRun(simulation, MxpUrl.of(simulation.address, new UUID(1, 1)), new LoadOptions());
        assertThatThrownBy(() -> wrong.run(walkers(5, 1))).isInstanceOf(RefusedException.class);
        simulation.network.remove(simulation.address);
        assertThatThrownBy(() -> simulation.run(walkers(1, 600))).isInstanceOf(NoAnswerException.class);
        assertThat(simulation.sockets).isZero();
    }

    @Test
    void stagesRampEachGroupInProportion() throws IOException {
        List<List<String>> seen = new ArrayList<>();
        for (int millis : new int[] {1900, 5000, 8500}) {
            simulation.network.after(
                    millis,
                    () -> seen.add(simulation.bubble.objects().stream()
                            .map(resident -> resident.object().name())
                            .sorted()
                            .toList()));
        }
        LoadResult result = simulation.run(scenario("""
                stages: [{duration: 4s, target: 100%}, {duration: 2s, target: 6}, {duration: 2s, target: 1}, {duration: 1s, target: 1}]
                groups: [{name: a, participants: 4}, {name: b, participants: 2}]
                """));
        assertThat(seen)
                .containsExactly(
                        List.of("a-1", "a-2", "b-1"),
                        List.of("a-1", "a-2", "a-3", "a-4", "b-1", "b-2"),
                        List.of("a-1"));
        assertThat(result.value("delivered")).isEqualTo(1);
        assertThat(result.run.timeline().points()).hasSize(9);
    }

    @Test
    void aResponseIsTimedFromWhenItsRequestWasDue() throws IOException {
        Scenario hurried = scenario("""
                groups:
                  - {name: a, participants: 1, script: every 100ms --times 10 examine me}
                """);
        Impairment slow = new Impairment(0, Duration.ofMillis(100), Duration.ZERO);
        LoadResult result =
                simulation.prepare(new LoadOptions().impairment(slow)).run(hurried);
        assertThat(result.run.total().response("examine").getTotalCount()).isEqualTo(10);
        assertThat(result.value("response.examine.min")).isBetween(200.0, 215.0);
        assertThat(result.value("response.examine.max"))
                .as("ten round trips, less nine periods")
                .isBetween(1100.0, 1250.0);
        assertThat(result.value("lag.max")).isLessThan(1);
    }

    @Test
    void aScriptThatFailsNamesItsLineAndFailsTheRun() throws IOException {
        LoadResult result = simulation.run(scenario("""
                duration: 2s
                groups:
                  - name: a
                    participants: 3
                    script: |
                      wait 1s
                      eject nothing
                """));
        assertThat(result.run.total().failures.keySet()).allMatch(reason -> reason.startsWith("test.yaml:7: "));
        assertThat(result.value("failures")).isEqualTo(3);
        assertThat(result.passed()).isFalse();
        assertThat(result.withThresholds(List.of(Threshold.parse("failures<=3")))
                        .passed())
                .isTrue();
    }

    @Test
    void objectsThatAScriptMovesAreMeasuredToo() throws IOException {
        LoadResult result = simulation.run(scenario("""
                duration: 5s
                groups:
                  - name: a
                    participants: 3
                    script: |
                      inject ball
                      wait 1s
                      walk ball --random --for 2s
                """));
        assertThat(result.value("updates")).isEqualTo(3 * 20 * 2);
        assertThat(result.value("delivered")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"crowd", "chat-room", "churn"})
    void theShippedScenariosPass(String name) throws IOException {
        assertPasses(simulation.run(shipped(name).withParticipants(20)));
    }

    @Test
    void theShippedBorderCrossingCrosses() throws IOException {
        SimulatedPlatform west = new SimulatedPlatform(new BubbleConfig().range(100));
        Bubble east = new Bubble(new BubbleConfig().range(100));
        west.network.add(east);
        west.network.await(east.attach(west.address, west.bubble.id(), new Vec3(-180, 0, 0)));
        assertPasses(west.run(shipped("border-crossing").withParticipants(9)));
        assertThat(east.status().counters().get(Counter.HANDOVERS_IN)).isGreaterThanOrEqualTo(6 * 3);
    }

    private static Scenario shipped(String name) throws IOException {
        return scenario(TestFiles.ROOT.resolve("testdata/scenarios/" + name + ".yaml"));
    }

    private static void assertPasses(LoadResult result) {
        assertThat(result.run.thresholds()).isNotEmpty();
        assertThat(result.passed()).as(TextReport.of(result.run)).isTrue();
    }

    @Test
    void aStoppedRunKeepsWhatItMeasured() throws IOException {
        LoadRun run = simulation.prepare(new LoadOptions());
        simulation.network.after(3500, run::stop);
        LoadResult result = run.run(walkers(4, 600));
        assertThat(result.run.conditions().seconds()).isCloseTo(2.5, within(0.1));
        assertThat(result.value("updates_per_s")).isCloseTo(4 * 3 * 10, within(5.0));
        assertThat(result.warnings()).containsExactly("the run was stopped early");
    }

    @Test
    void findsTheLargestCrowdThatPasses() throws IOException {
        Scenario scenario = walkers(4, 1).withThresholds(List.of(Threshold.parse("updates_per_s<1400")));
        List<Integer> tried = new ArrayList<>();
        LoadResult result =
                simulation.prepare(new LoadOptions()).findMax(scenario, 100, trial -> tried.add(trial.participants()));
        assertThat(tried).containsExactly(4, 8, 16, 12, 14, 13);
        assertThat(result.run.largestCrowd()).as("12 x 11 x 10 is under 1,400").isEqualTo(12);
        assertThat(result.value("joined")).isEqualTo(12);
    }

    @Test
    void aSearchThatNothingPassesFails() throws IOException {
        Scenario scenario = walkers(8, 1).withThresholds(List.of(Threshold.parse("latency.max<0")));
        LoadResult result = simulation.prepare(new LoadOptions()).findMax(scenario, 100, trial -> {});
        assertThat(result.run.trials()).extracting(Trial::participants).containsExactly(8, 4, 2);
        assertThat(result.passed()).isFalse();
    }

    @Test
    void shardsAreDisjointAndAddUp() throws IOException {
        Scenario scenario =
                scenario("{duration: 2s, groups: [{name: a, participants: 4}, {name: b, participants: 3}]}");
        List<String> names = new ArrayList<>();
        List<LoadResult> results = new ArrayList<>();
        for (String shard : List.of("1/2", "2/2")) {
            simulation.network.after(
                    1000,
                    () -> simulation
                            .bubble
                            .objects()
                            .forEach(it -> names.add(it.object().name())));
            results.add(simulation
                    .prepare(new LoadOptions().shard(Shard.parse(shard)))
                    .run(scenario));
        }
        LoadResult sum =
                SimulatedPlatform.result(SimulatedPlatform.json(results.get(0))).merge(results.get(1));
        assertThat(names).containsExactlyInAnyOrder("a-1", "a-2", "a-3", "a-4", "b-1", "b-2", "b-3");
        assertThat(sum.value("participants")).isEqualTo(7);
        assertThat(sum.run.total().latency().getTotalCount()).isEqualTo((4 * 3 + 3 * 2) * 20);
        assertThat(sum.run.timeline().points())
                .extracting(point -> point.present)
                .containsExactly(7L, 7L);
        assertThatThrownBy(() -> sum.merge(results.get(0))).hasMessage("this run has been counted already");
    }
}
