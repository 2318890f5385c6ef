package dev.vwip.world.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.Extras;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Views against distances. Peers are numbers, and the awareness radius is 100. */
class VisibilityTest implements VisibilityListener<Integer> {
    private static final long SECOND = 1_000_000_000;

    private final World<Integer> world = new World<>(100, 1000, Long.MAX_VALUE, this);
    private final Set<List<Integer>> told = new HashSet<>();
    private final List<WorldObject<Integer>> avatars = new ArrayList<>();

    @Override
    public void appeared(Integer peer, WorldObject<Integer> object, boolean injected) {
        assertThat(told.add(List.of(peer, object.index()))).isTrue();
    }

    @Override
    public void disappeared(Integer peer, WorldObject<Integer> object, boolean ejected) {
        assertThat(told.remove(List.of(peer, object.index()))).isTrue();
    }

    @Override
    public void synchronize(Integer peer, List<WorldObject<Integer>> objects) {
        objects.forEach(object -> appeared(peer, object, false));
    }

    private WorldObject<Integer> add(UUID id, Vec3 at) {
        return world.add(
                new Snapshot(
                        ObjectState.blank(id).withIdentity(id, 0, id).withPose(at, Quat.IDENTITY), Extras.NONE, null),
                true,
                true);
    }

    private void join(Vec3 at) {
        UUID id = new UUID(1, avatars.size());
        world.addParticipant(avatars.size(), id, id);
        avatars.add(add(id, at));
    }

    private void move(WorldObject<Integer> object, Vec3 to) {
        world.move(object, new Pose().set(to, Quat.IDENTITY), 0);
    }

    /** Returns how many each strip had. */
    private List<Integer> tick() {
        List<WorldObject<Integer>> moved = new ArrayList<>();
        List<Integer> counts = new ArrayList<>();
        for (int strip = 0; strip < World.STRIPS; strip++) {
            world.takeMoved(strip, moved, object -> {});
            counts.add(moved.size());
        }
        return counts;
    }

    private static Vec3 within(Random random, float metres) {
        return new Vec3(
                random.nextFloat(-metres, metres),
                random.nextFloat(-metres, metres) / 3,
                random.nextFloat(-metres, metres));
    }

    @Property(seed = "1", tries = 20)
    void afterAnyWalkEachSeesWhatIsNearAndNothingFar(@ForAll long seed) {
        new VisibilityTest().walk(new Random(seed));
    }

    private void walk(Random random) {
        IntStream.range(0, 60).forEach(i -> join(within(random, 250).plus(new Vec3(600, 0, 0))));
        for (int round = 0; round < 20; round++) {
            avatars.forEach(avatar ->
                    move(avatar, avatar.pose().location().plus(within(random, random.nextInt(10) == 0 ? 200 : 6))));
            tick();
        }
        world.settle(10 * SECOND, Integer.MAX_VALUE, rested -> {}, object -> {});
        for (WorldObject<Integer> object : avatars) {
            List<Integer> seeing = IntStream.range(0, avatars.size())
                    .filter(peer -> told.contains(List.of(peer, object.index())))
                    .boxed()
                    .toList();
            assertThat(Arrays.stream(object.observers(), 0, object.observerCount()))
                    .containsExactlyElementsOf(seeing);
            for (int peer = 0; peer < avatars.size(); peer++) {
                double metres = avatars.get(peer)
                        .pose()
                        .location()
                        .distance(object.pose().location());
                assertThat(seeing.contains(peer) ? metres <= 110 : metres > 100)
                        .as("%s m", metres)
                        .isTrue();
            }
        }
    }

    @Test
    void aCrowdThatSetsOutTogetherIsLookedAtOverSeveralTicks() {
        IntStream.range(0, 400).forEach(i -> join(Vec3.ZERO));
        WorldObject<Integer> beacon = add(new UUID(2, 2), new Vec3(104.2f, 0, 0));

        avatars.forEach(avatar -> move(avatar, new Vec3(4.5f, 0, 0)));
        tick();
        assertThat(beacon.observerCount()).as("100,000 pairs").isEqualTo(250);

        avatars.forEach(avatar -> move(avatar, new Vec3(4.6f, 0, 0)));
        tick();
        assertThat(beacon.observerCount()).isEqualTo(400);
    }

    @Test
    void nobodyWhoHasGoneFarWaitsForALook() {
        IntStream.range(0, 400).forEach(i -> join(Vec3.ZERO));
        WorldObject<Integer> beacon = add(new UUID(2, 2), new Vec3(104.2f, 0, 0));

        avatars.forEach(avatar -> move(avatar, new Vec3(5.1f, 0, 0)));
        tick();

        assertThat(beacon.observerCount()).isEqualTo(400);
    }

    @Test
    void stripsAreEightRadiiWideWithTheCentreInOne() {
        for (float x : new float[] {-399, 399, 401, -401, 6400, 3e30f}) {
            move(add(new UUID(3, Float.floatToIntBits(x)), Vec3.ZERO), new Vec3(x, 0, 0));
        }
        assertThat(tick()).containsExactly(3, 1, 0, 0, 0, 0, 0, 2);
    }
}
