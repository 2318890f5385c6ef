package dev.vwip.wire.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class KnownPosesTest {
    private final KnownPoses known = new KnownPoses();
    private final GridPose pose = new GridPose();

    private record Noted(long sent, List<Integer> numbers) {}

    @Test
    void keepsTheLatestPoseOfEveryObjectInReachAndForgetsOthers() {
        SplittableRandom random = new SplittableRandom(1);
        Map<Integer, Noted> expected = new HashMap<>();
        for (int step = 0; step < 20_000; step++) {
            long now = step / 4;
            // Indexes drift upward through 0, and some are far apart.
            int index = (step / 10 - 500 + random.nextInt(100)) << (random.nextInt(8) == 0 ? 16 : 0);
            Noted earlier = expected.get(index);
            if (earlier != null && KnownPoses.isInReach(earlier.sent, now)) {
                int at = known.find(index);
                assertThat(known.has(at)).isTrue();
                known.get(at, pose);
                assertThat(new Noted(known.sent(at), numbers())).isEqualTo(earlier);
            }
            long sent = now - random.nextInt(20);
            pose.x = random.nextInt();
            pose.y = random.nextInt();
            pose.z = random.nextInt();
            pose.rotation = random.nextInt();
            known.put(known.find(index), index, pose, sent);
            expected.merge(index, new Noted(sent, numbers()), (old, next) -> next.sent >= old.sent ? next : old);
        }
        assertThat(known.size()).isLessThan(expected.size() / 2);
    }

    @Test
    void aFloodOfObjectsAtOneTimeIsForgotten() {
        for (int index = 1; index <= 1_000_000; index++) {
            known.put(known.find(index), index, pose, 0);
        }
        assertThat(known.size()).isLessThan(200_000);
        assertThat(known.has(known.find(1))).isFalse();
    }

    private List<Integer> numbers() {
        return List.of(pose.x, pose.y, pose.z, pose.rotation);
    }
}
