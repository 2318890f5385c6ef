package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.participant.NoAnswerException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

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
}
