package dev.vwip.transport.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aJobThatThrowsIsToldOfOnceTheOthersHaveEnded(int broken) {
        Executor fresh = task -> new Thread(task).start();
        Workers workers = new Workers(List.of(fresh, fresh), () -> {});
        Phaser together = new Phaser(3);
        Set<Integer> ended = ConcurrentHashMap.newKeySet();

        assertThatThrownBy(() -> workers.run(3, job -> {
                    together.arriveAndAwaitAdvance();
                    if (job == broken) {
                        throw new StackOverflowError("job " + job);
                    }
                    LockSupport.parkNanos(50_000_000);
                    ended.add(job);
                }))
                .isInstanceOf(RuntimeException.class)
                .hasRootCauseMessage("job " + broken);
        assertThat(ended).hasSize(2);

        workers.run(3, ended::add);
        assertThat(ended).hasSize(3);
    }

    @Test
    void aHelperThatIsLateIsNotWaitedForAndRepeatsNothing() {
        List<Runnable> late = new ArrayList<>();
        List<String> story = new ArrayList<>();

        new Workers(List.<Executor>of(late::add), () -> story.add("flush")).run(2, job -> story.add("job " + job));
        late.get(0).run();

        assertThat(story).containsExactly("flush", "job 0", "flush", "job 1", "flush");
    }
}
