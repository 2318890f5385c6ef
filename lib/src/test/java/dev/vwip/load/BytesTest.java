package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.scenario;
import static dev.vwip.load.SimulatedPlatform.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.wire.MessageType;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** What a crowd of 300 costs. Virtual time makes that the same on every machine. */
class BytesTest {
    private static final int CROWD = 300;

    private final SimulatedPlatform simulation = new SimulatedPlatform();
    private final Scenario crowd = walkers(CROWD, 2).withWarmUp(Duration.ofMillis(1500));

    @Test
    void anObjectIsLearntInAHundredBytesAndAStepInThreeAndAHalf() throws IOException {
        AtomicBoolean walking = new AtomicBoolean();
        AtomicLong joining = new AtomicLong();
        simulation.network.onSend(datagram -> {
            walking.compareAndSet(false, datagram.carries(MessageType.MOVEMENT_EVENT));
            joining.addAndGet(
                    !walking.get() && datagram.from().equals(simulation.address) ? datagram.bytes().length : 0);
        });

        LoadResult result = run(crowd);

        assertThat(joining.get() / (CROWD * CROWD)).isBetween(30L, 99L);
        assertThat(result.value("bytes_per_update")).isLessThan(3.5);
        assertThat(result.value("delivered")).isEqualTo(1);
    }

    @Test
    void anErraticStepTakesMoreButUnderFourAndAHalf() throws IOException {
        LoadResult result = run(crowd.withErraticWalks());

        assertThat(result.value("bytes_per_update")).isBetween(3.5, 4.5);
        assertThat(result.value("delivered")).isEqualTo(1);
    }

    @Test
    void aGroupSaysWhetherItIsErratic() throws IOException {
        assertThat(scenario("groups: [{name: a, participants: 1, erratic: Yes}, {name: b, participants: 1}]")
                        .groups())
                .extracting(Group::erratic)
                .containsExactly(true, false);
        assertThatThrownBy(() -> scenario("groups: [{name: a, participants: 1, erratic: very}]"))
                .hasMessageContaining("'very' is not true or false");
    }

    private LoadResult run(Scenario scenario) throws IOException {
        return simulation.prepare(new LoadOptions().observers(20)).run(scenario);
    }
}
