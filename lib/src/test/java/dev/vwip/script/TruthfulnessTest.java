package dev.vwip.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleLimits;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A script prints and ends with success only for what has happened. */
class TruthfulnessTest {
    private final SimulatedHost host = new SimulatedHost();

    TruthfulnessTest() throws IOException {}

    private List<String> heardByAnother() throws IOException {
        List<String> heard = new ArrayList<>();
        host.network.await(host.join(JoinOptions.as("ear"), Optional.empty())).addListener(event -> {
            if (event instanceof Event.Acted acted) {
                heard.add(acted.action().payload().asText().orElseThrow());
            }
        });
        return heard;
    }

    private void killBubbleAfter(long millis) {
        host.network.after(millis, () -> host.network.remove(host.address));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "repeat 1000 say line $i",
                "repeat 1000 act Wave line $i",
                "try repeat 1000 say line $i",
                "repeat 1000 say line $i &\nwait",
                "repeat 1000 {\nsay line $i\nlet x = 1\necho $i\n}\nquit"
            })
    void aThousandLinesArriveWithoutARoundTripEach(String script) throws IOException {
        List<String> heard = heardByAnother();
        host.slowDown(100);

        host.run(script);
        long took = host.elapsedMillis();
        host.network.await(host.participant().leave());
        host.network.run(15_000);

        assertThat(heard)
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 1000)
                        .mapToObj(i -> "line " + i)
                        .toList());
        assertThat(took).isBetween(100L, 12_000L);
    }

    @Test
    void saidIsPrintedOnceConfirmedAndInItsPlace() {
        host.slowDown(100);
        CompletableFuture<Void> run = host.start("echo before\nsay hello\necho after");

        host.network.run(90);
        assertThat(host.lines).containsExactly("before");
        assertThat(run).isNotDone();

        host.network.run(100);
        assertThat(host.lines).containsExactly("before", "said: hello", "after");
        assertThat(run).isCompleted();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "repeat 1000 say line $i",
                "repeat 1000 act Wave",
                "repeat 1000 say a\nwait 1h",
                "repeat 1000 say a &\nwait 1h",
                "repeat 1000 say a\nquit",
                "repeat 1000 say a\ntry wait 1h"
            })
    void whatIsNotDeliveredFailsTheScriptWithItsCount(String script) {
        killBubbleAfter(50);

        assertThatThrownBy(() -> host.run("say first\nwait 100ms\n" + script))
                .hasMessageStartingWith("test.vw:3: 1000 messages were not delivered: ")
                .hasMessageEndingWith("the bubble stopped answering");
        assertThat(host.lines)
                .filteredOn(line -> line.matches("(said|acted): .*"))
                .containsExactly("said: first");
    }

    @Test
    void aSessionsScriptFailsOnceForAllThatItLost() {
        List<Throwable> late = new ArrayList<>();
        killBubbleAfter(0);

        CompletableFuture<Void> run = new ScriptSession(host, late::add).run(SimulatedHost.parse("repeat 3 say a"));

        assertThatThrownBy(() -> host.network.await(run))
                .hasMessageStartingWith("test.vw:1: 3 messages were not delivered");
        assertThat(late).isEmpty();
    }

    @Test
    void aLossInsideTryIsCaughtThere() throws IOException {
        killBubbleAfter(0);
        host.network.after(6000, () -> host.network.add(host.address, new Bubble(new BubbleConfig().name("home"))));

        host.run(
                "fails --with '1 message was not delivered' say lost\nexpect --bubble home --within 20s\nexpect me\nsay back");

        assertThat(host.lines).contains("said: back").doesNotContain("said: lost");
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "off"})
    void theEndOfTheSessionIsToldAndFailsTheScript(String watched) {
        host.network.after(100, () -> {
            var unused = host.bubble.stop();
        });

        assertThatThrownBy(() -> host.run("watch " + watched + "\nwait 1s"))
                .hasMessageStartingWith("guest is no longer in home: the bubble took its leave");
        assertThat(host.lines).anyMatch(line -> line.startsWith("guest lost home: the bubble took its leave"));
    }

    @Test
    void aLossEndsTheTryThatItIsIn() throws IOException {
        killBubbleAfter(0);
        var unused = host.start("try every 1s say again\necho out");

        host.network.run(8000);

        assertThat(host.lines)
                .anyMatch(line -> line.matches("failed: \\d messages were not delivered: .*"))
                .contains("out");
    }

    @Test
    void anEmptyViewIsNoProofThatSomethingIsGone() throws IOException {
        var unused = heardByAnother();
        killBubbleAfter(10);

        assertThatThrownBy(() -> host.run("expect ear --gone --within 8s"))
                .hasMessage("test.vw:1: after 8s, guest is not connected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"move ear --to 1,0,0", "walk ear --to 1,0,0", "act Wave --by ear"})
    void anothersObjectCannotBeSteered(String line) throws IOException {
        var unused = heardByAnother();

        assertThatThrownBy(() -> host.run("expect ear\n" + line))
                .hasMessageContainingAll("test.vw:2: ", "unauthorized");
        assertThat(host.lines).noneMatch(told -> told.matches("(moved|walked|acted).*"));
    }

    @Test
    void aRefusedActionFailsWithTheBubblesWords() throws IOException {
        SimulatedHost strict = new SimulatedHost(
                new BubbleConfig().limits(new BubbleLimits(10, 10, 10, 100, 10, 10, 10, 1 << 20, 1 << 20)));

        assertThatThrownBy(() -> strict.run("say " + "a".repeat(200))).hasMessageContainingAll("refused", "100 bytes");
        assertThat(strict.lines).isEmpty();
    }

    @Test
    void objectsThatDiedWithANeighbourAreNeitherListedNorMoved() throws IOException {
        InetSocketAddress east = host.network.add(new Bubble(new BubbleConfig().name("east")));
        ScriptSession session = new ScriptSession(host, failure -> host.lines.add(failure.getMessage()));
        host.network.await(
                session.run(SimulatedHost.parse("attach mxp://127.0.0.1:" + east.getPort() + "@1500,0,0\n" + """
                inject crate
                move crate --to 1200,0,0
                wait 2s
                objects --mine
                """)));
        assertThat(host.lines).contains("crate was handed to east").anyMatch(line -> line.matches("crate +\\w{8} .*"));
        host.network.remove(east);
        host.lines.clear();

        host.network.await(session.run(SimulatedHost.parse("""
                walk crate --to 1300,0,0 &
                wait 7s
                objects --mine
                fails expect crate --within 1s
                fails move crate --to 1210,0,0
                wait 20s
                objects --mine
                fails --with "sees no object" move crate --to 1210,0,0
                """)));

        assertThat(host.lines)
                .contains(
                        "not listed: 1 own object that no bubble answers for", "test.vw:1: guest no longer has 'crate'")
                .anyMatch(line -> line.startsWith("crate is lost: "))
                .noneMatch(line -> line.matches("crate +\\w{8} .*|(moved|walked) .*"));
    }
}
