package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.scenario;
import static dev.vwip.load.SimulatedPlatform.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.Participant;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run fails when something went wrong, however late, and only then. */
class FailedRunTest {
    private SimulatedPlatform platform = new SimulatedPlatform();

    private void letInOnly(int count) {
        AtomicInteger asked = new AtomicInteger();
        platform = new SimulatedPlatform(new BubbleConfig()
                .authenticator((name, secret) -> asked.incrementAndGet() <= count
                        ? CompletableFuture.completedFuture(Access.PARTICIPANT)
                        : new CompletableFuture<>()));
    }

    @Test
    void joinsThatNeverEndCostOneWait() throws IOException {
        letInOnly(3);
        long start = platform.nowNanos();

        LoadResult result = platform.prepare(new LoadOptions().joinTimeout(Duration.ofSeconds(3)))
                .run(walkers(1000, 1));

        assertThat(Duration.ofNanos(platform.nowNanos() - start)).isLessThan(Duration.ofSeconds(11));
        assertThat(result.value("participants")).isEqualTo(1000);
        assertThat(result.value("joined")).isEqualTo(3);
        assertThat(result.value("failures")).isEqualTo(997);
        assertThat(result.run.total().failures.keySet())
                .anyMatch(reason -> reason.endsWith("took longer than 3s"))
                .contains("not tried, after 25 joins had got no answer");
        assertThat(platform.sockets).isZero();
    }

    @Test
    void aFirstJoinThatNeverEndsIsAnError() {
        letInOnly(0);

        assertThatThrownBy(() -> platform.prepare(new LoadOptions().joinTimeout(Duration.ofSeconds(2)))
                        .run(walkers(5, 1)))
                .isInstanceOf(NoAnswerException.class)
                .hasMessageEndingWith("took longer than 2s");
    }

    /** In a range of 10 m the walkers might be handed over, so they are whole participants. */
    private static SimulatedPlatform with(boolean lightBots) {
        return new SimulatedPlatform(new BubbleConfig().range(lightBots ? 1000 : 10));
    }

    /** Does something this long before the end of a run of 1 s and 5 s, which begins when the joins are over. */
    private LoadResult runWith(LoadOptions options, Scenario scenario, long millisBeforeEnd, Runnable mishap)
            throws IOException {
        AtomicBoolean planned = new AtomicBoolean();
        return platform.prepare(options.progress(progress -> {
                    if (!progress.phase().equals("joining") && !planned.getAndSet(true)) {
                        platform.network.after(5000 - millisBeforeEnd, mishap);
                    }
                }))
                .run(scenario);
    }

    static Stream<Arguments> lateMoments() {
        return Stream.of(true, false)
                .flatMap(light -> Stream.of(0, 1500)
                        .flatMap(delay -> Stream.of(3000, 1000, 0).map(before -> Arguments.of(light, delay, before))));
    }

    private static LoadOptions delayed(int millis) {
        return new LoadOptions().impairment(new Impairment(0, Duration.ofMillis(millis), Duration.ZERO));
    }

    @ParameterizedTest
    @MethodSource("lateMoments")
    void aBubbleThatIsKilledNearTheEndFailsEveryParticipant(boolean light, int delay, int before) throws IOException {
        platform = with(light);

        LoadResult result =
                runWith(delayed(delay), walkers(5, 5), before, () -> platform.network.remove(platform.address));

        assertThat(platform.lightSockets).isEqualTo(light ? 4 : 0);
        assertThat(result.value("failures"))
                .as("%s", result.run.total().failures)
                .isEqualTo(5);
        assertThat(result.passed()).isFalse();
        assertThat(platform.sockets).isZero();
    }

    @ParameterizedTest
    @MethodSource("lateMoments")
    void aBubbleThatEndsEverySessionFailsEveryParticipant(boolean light, int delay, int before) throws IOException {
        platform = with(light);

        LoadResult result = runWith(delayed(delay), walkers(5, 5), before, () -> {
            var unused = platform.bubble.stop();
        });

        assertThat(result.value("failures")).isGreaterThanOrEqualTo(5);
        assertThat(result.run.total().failures.keySet())
                .anyMatch(reason -> reason.contains("the bubble took its leave"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBubbleThatForgetsEverySessionFailsEveryParticipant(boolean light) throws IOException {
        platform = with(light);

        LoadResult result = runWith(
                new LoadOptions(),
                walkers(5, 5),
                1000,
                () -> platform.network.add(platform.address, new Bubble(new BubbleConfig())));

        assertThat(result.value("failures")).isEqualTo(5);
    }

    @Test
    void aBubbleThatIsKilledWhileTheLastOnesLeaveFailsThem() throws IOException {
        platform.network.after(3100, () -> platform.network.remove(platform.address));

        LoadResult result = platform.run(scenario("""
                stages: [{duration: 2s, target: 100%}, {duration: 2s, target: 0}]
                groups: [{name: a, participants: 8}]
                """));

        assertThat(result.value("failures")).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"true, 0, 2000", "false, 0, 2000", "true, 0.2, 20", "false, 0.2, 20"})
    void aSlowOrLossyPathAloneIsNoFailure(boolean light, double loss, int delay) throws IOException {
        platform = with(light);
        Impairment path = new Impairment(loss, Duration.ofMillis(delay), Duration.ZERO);

        LoadResult result = platform.prepare(new LoadOptions().impairment(path)).run(walkers(40, 2));

        assertThat(result.run.total().failures).isEmpty();
        assertThat(platform.bubble.status().participants()).as("all have left").isEmpty();
    }

    private static Scenario lastWords() throws IOException {
        return scenario("""
                warm-up: 1s
                duration: 5s
                groups:
                  - name: a
                    participants: 1
                    script: |
                      wait 5.9s
                      repeat 500 say line $i
                """);
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 1000})
    void whatAScriptSaidLastStillArrives(int delay) throws IOException {
        AtomicInteger heard = new AtomicInteger();
        platform.network.add(new Participant(
                platform.address,
                MxpUrl.of(platform.address, platform.bubble.id()),
                JoinOptions.as("ear").listener(event -> heard.addAndGet(event instanceof Event.Acted ? 1 : 0))));

        LoadResult result = platform.prepare(delayed(delay)).run(lastWords());
        platform.network.run(1000);

        assertThat(result.run.total().failures).isEmpty();
        assertThat(heard).hasValue(500);
    }

    @Test
    void whatAScriptSaidInVainIsCounted() throws IOException {
        LoadResult result =
                runWith(new LoadOptions(), lastWords(), 500, () -> platform.network.remove(platform.address));

        assertThat(result.value("failures"))
                .as("%s", result.run.total().failures)
                .isEqualTo(500 + 1);
    }

    /** The bubble still has the first session, and its avatar, when the second JOIN comes. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aJoinThatBreaksHalfWayIsTriedAgain(boolean light) throws IOException {
        platform = with(light);
        Set<InetSocketAddress> injecting = new LinkedHashSet<>();
        long healedAt = platform.nowNanos() + 5_200_000_000L;
        platform.network.drop(datagram -> {
            if (datagram.carries(MessageType.INJECT_REQUEST)) {
                injecting.add(datagram.from());
            }
            return platform.nowNanos() < healedAt && injecting.stream().skip(1).anyMatch(datagram.to()::equals);
        });

        LoadResult result = platform.run(walkers(3, 1));

        assertThat(result.value("joined")).as("%s", result.run.total().failures).isEqualTo(3);
        assertThat(result.run.total().failures).containsOnlyKeys("disconnected: the bubble stopped answering");
    }
}
