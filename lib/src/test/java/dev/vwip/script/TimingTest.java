package dev.vwip.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TimingTest {
    private final SimulatedHost host = new SimulatedHost();

    TimingTest() throws IOException {}

    @Test
    void lateTimersDoNotAddUp() throws IOException {
        host.lagMillis = 30;
        host.run("repeat 3 {\nwait 100ms\nmove --by 1,0,0\n}\nevery 100ms --times 3 move --by 1,0,0");
        assertThat(host.movements)
                .containsExactly("1,0,0@100", "2,0,0@200", "3,0,0@300", "4,0,0@300", "5,0,0@400", "6,0,0@500");
        assertThat(host.elapsedMillis()).isEqualTo(530);
    }

    @Test
    void roundsThatAStallHeldUpKeepTheirDueTimes() throws IOException {
        host.network.partition((from, to) -> host.elapsedMillis() < 1000);
        host.run("every 200ms --for 800ms examine me");
        assertThat(host.requests).containsExactly("examine@0", "examine@200", "examine@400", "examine@600");
        assertThat(host.elapsedMillis()).isGreaterThan(1000);
    }

    @Test
    void aTimerRunsUntilItsChatIsConfirmedAndLeavesOutWhatWasRefused() throws IOException {
        host.survives = true;
        host.run("as bob inject crate\nexpect crate\ntimer nap wait 300ms\ntimer refused eject crate");
        assertThat(host.timers).containsExactly("nap=300");
        host.slowDown(200);
        host.run("timer chat say hello");
        assertThat(host.timers).last().asString().matches("chat=2\\d\\d");
        assertThatThrownBy(() -> SimulatedHost.parse("timer $i wait 1s")).hasMessageContaining("takes no variables");
    }

    @Test
    void walksRoundACornerAtAnEvenSpeed() throws IOException {
        host.lagMillis = 700;
        host.run("walk --to 3,0,0 --to 3,0,-2 --speed 4 --rate 2\nmetadata get me direction");
        assertThat(host.movements).containsExactly("2,0,0@500", "3,0,-1@1000", "3,0,-2@1500");
        assertThat(host.lines).endsWith("[0.0,0.0,-1.0]");
    }

    @Test
    void loopsUntilTheTimeIsUp() throws IOException {
        host.run("walk --to 2,0,0 --to 0,0,0 --loop --speed 1 --rate 1 --for 5.5s");
        assertThat(host.movements)
                .containsExactly("1,0,0@1000", "2,0,0@2000", "1,0,0@3000", "0,0,0@4000", "1,0,0@5000", "1.5,0,0@5500");
    }

    @Test
    void theSeedDecidesWalksAndValues() throws IOException {
        String script =
                "echo $(point(10)) $(random(0, 1))\nwalk --random --area 4 --around 100,0,0 --speed 1000 --for 2s";
        SimulatedHost same = new SimulatedHost();
        SimulatedHost other = new SimulatedHost();
        other.seed = 2;
        assertThat(host.run(script)).isEqualTo(same.run(script)).doesNotContainAnyElementsOf(other.run(script));
        assertThat(host.movements).hasSize(20).isEqualTo(same.movements);
        assertThat(host.participant().find("guest").orElseThrow().location().distance(new Vec3(100, 0, 0)))
                .isLessThan(2.83);
    }

    @Test
    void cancellingStopsTheScriptAndItsJobs() {
        CompletableFuture<Void> run = host.start("walk --random &\nrepeat move --by 0,1,0");
        host.network.run(250);
        run.cancel(false);
        int sent = host.movements.size();
        host.network.run(1000);
        assertThat(host.movements).hasSizeGreaterThan(1000).hasSize(sent);
    }

    @Test
    void aLongLoopNeedsNoStack() throws IOException {
        assertThat(host.run("let n = 0\nrepeat 50000 try let n = $(n + 1)\necho $n"))
                .containsExactly("50000");
    }

    @Test
    void waitAloneWaitsForTheJobsThatAreLeft() throws IOException {
        host.run("wait 1h &\nrepeat 2 {\nwait 1s\necho $i\n} &\nstop 1\njobs\nwait\necho done");
        assertThat(host.lines)
                .containsExactly("started job 1", "started job 2", "JOB  COMMAND", "2    repeat 2 {", "1", "2", "done");
    }

    @Test
    void aJobsFailureFailsTheScript() {
        assertThatThrownBy(() -> host.run("try {\nwait 1s\n}\neject ghost &\nwait 1h"))
                .hasMessage("test.vw:4: guest sees no object 'ghost'; did you mean 'guest'?");
    }

    @Test
    void aHostMayGoOnAfterARefusal() throws IOException {
        String script = "examine 00000000-0000-4000-8000-000000000001\nexamine me";
        host.bare = true;
        assertThatThrownBy(() -> host.run(script)).hasMessageStartingWith("test.vw:1: EXAMINE was refused");
        host.survives = true;
        assertThat(host.run(script)).isEmpty();
        assertThat(host.requests).hasSize(3);
    }
}
