package dev.vwip.load.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ObserverTest {
    private static final long SECOND = 1_000_000_000;

    private final RecentSteps recent = new RecentSteps(1);
    private final Trail trail = new Trail(new UUID(1, 1), Vec3.ZERO, 10, recent, 0);
    private final Observer observer = new Observer(Map.of(trail.id, trail), recent, id -> false);
    private final LoadTally tally = new LoadTally();

    private static Pose at(float x) {
        return new Pose().set(new Vec3(x, 0, 0), Quat.IDENTITY);
    }

    @Test
    void aStepIsTimedTheSameWhetherItIsRecentOrNot() {
        assertThat(observer.appeared(WatchTable.key(7), trail.id, at(0), 0, tally))
                .isTrue();
        IntStream.rangeClosed(1, 10).forEach(step -> trail.add(step, 0, 0, step * SECOND));
        IntStream.rangeClosed(1, 10)
                .forEach(step -> observer.moved(WatchTable.key(7), at(step), step * SECOND + 2_000_000, tally));

        assertThat(recent.due(0, 2, at(2))).isEqualTo(RecentSteps.NOT_FOUND);
        assertThat(recent.due(0, 3, at(3))).isEqualTo(3 * SECOND);
        assertThat(tally.transit.getCountAtValue(2000)).isEqualTo(10);
        assertThat(tally.get(Count.EXPECTED)).isEqualTo(10);
    }

    @Test
    void anEventThatWasOvertakenByTheNextChangesNothing() {
        ObserverFeed sightings = new ObserverFeed(observer);
        ObjectState object = ObjectState.blank(trail.id).withIdentity(trail.id, 7, Ids.NIL);

        sightings.departed(7, 20, 0, tally);
        sightings.perceived(object, 19, 0, tally);
        assertThat(observer.moved(WatchTable.key(7), at(0), 0, tally)).isFalse();

        sightings.perceived(object, 22, 0, tally);
        sightings.departed(7, 21, 0, tally);
        assertThat(observer.moved(WatchTable.key(7), at(0), 0, tally)).isTrue();
    }

    @Property(seed = "1", tries = 30)
    void watchesAgreeWithAHashMap(@ForAll long seed) {
        Random random = new Random(seed);
        int stride = 1 << random.nextInt(8);
        WatchTable watches = new WatchTable();
        Map<Long, Integer> expected = new HashMap<>();
        for (int i = 0; i < 2000; i++) {
            long key = WatchTable.key(stride * random.nextInt(300));
            int slot = watches.find(key);
            assertThat(watches.isEmpty(slot) ? null : watches.seen(slot)).isEqualTo(expected.get(key));
            if (expected.putIfAbsent(key, i) == null) {
                watches.add(key, trail, i);
            } else if (random.nextBoolean()) {
                watches.remove(slot);
                expected.remove(key);
            }
        }
        List<Integer> drained = new ArrayList<>();
        watches.drain((each, seen) -> drained.add(seen));
        assertThat(drained).containsExactlyInAnyOrderElementsOf(expected.values());
    }

    @Property(seed = "1", tries = 30)
    void theCensusFindsWhatBruteForceFinds(@ForAll long seed) {
        Random random = new Random(seed);
        List<Trail> all = Stream.generate(() -> new Vec3(random.nextFloat(-100, 100), 0, random.nextFloat(-100, 100)))
                .limit(1 + random.nextInt(300))
                .map(start -> new Trail(Ids.random(random), start, 1, recent, RecentSteps.NO_COLUMN))
                .toList();
        PositionGrid census = new PositionGrid(all, 20);
        for (Trail eye : all) {
            Set<Trail> found = new HashSet<>();
            census.near(eye.location(), found::add);
            assertThat(found)
                    .isEqualTo(all.stream()
                            .filter(other -> other.location().distance(eye.location()) <= 18)
                            .collect(Collectors.toSet()));
        }
    }
}
