package dev.vwip.participant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.Ids;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A participant far from its bubble, or behind a narrow path. */
@Tag("slow")
class NarrowPathTest extends ParticipantFixture {
    private static final Duration ROUND_TRIP = Duration.ofMillis(200);

    private final Host host = host();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargeObjectIsInjectedQuickly(boolean plain) throws IOException {
        network.path(host.address()).roundTrip(ROUND_TRIP);
        Participant ada = join(host, JoinOptions.as("ada").plain(plain));
        CompletableFuture<Snapshot> injected = ada.inject(weighing(100_000));
        assertThat(millisUntil(injected)).isLessThan(2000);
        assertThat(host.holds(network.await(injected).id())).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void neitherARequestNorItsAnswerTimesOutWhileItsBytesAreMoving(boolean plain) throws IOException {
        Participant ada = join(host, JoinOptions.as("ada").plain(plain));
        pathOf(ada).roundTrip(ROUND_TRIP).bandwidth(32_000, 8000);
        CompletableFuture<Snapshot> injected = ada.inject(weighing(100_000));
        assertThat(millisUntil(injected)).isGreaterThan(25_000);
        network.run(40_000);
        CompletableFuture<Snapshot> examined =
                ada.examine(network.await(injected).id());
        assertThat(millisUntil(examined)).isGreaterThan(25_000);
        assertThat(network.await(examined).object().payload().data()).hasSize(100_000);
    }

    @Test
    void leavingDrainsForAsLongAsThereIsProgress() throws IOException {
        Participant bob = join(host, "bob");
        Participant ada = join(host, "ada");
        pathOf(ada).roundTrip(ROUND_TRIP).bandwidth(32_000, 8000);
        IntStream.range(0, 1000).forEach(i -> ada.say("line " + i));
        CompletableFuture<Void> left = ada.leave();
        assertThat(millisUntil(left)).isGreaterThan(20_000);
        done(left);
        assertThat(heard(bob).chat()).hasSize(1000);
    }

    @Test
    void otherTrafficDoesNotKeepAnUnansweredRequestAlive() throws IOException {
        ScriptedBubble bubble = scripted(ScriptedBubble.REFERENCE);
        Participant ada = join(bubble, JoinOptions.as("ada"));
        IntStream.range(0, 50).forEach(second -> network.after(1000L * second, () -> ada.say("still here")));
        assertThat(millisUntil(ada.examine(Ids.NIL))).isLessThan(16_000);
    }

    private static Attributes weighing(int bytes) {
        return new Attributes().payload(Payload.text("x".repeat(bytes)));
    }
}
