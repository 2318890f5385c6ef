package dev.vwip.world.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SpatialGridTest {
    private static final class Ball extends SpatialGrid.Item {
        final Pose at = new Pose();
        double radius;
    }

    @Property(seed = "1", tries = 50)
    void theGridFindsWhatBruteForceFinds(@ForAll long seed) {
        Random random = new Random(seed);
        SpatialGrid<Ball> grid = new SpatialGrid<>(10);
        List<Ball> balls = Stream.generate(Ball::new).limit(300).toList();
        Set<Ball> filed = new HashSet<>();
        for (int step = 0; step < 1500; step++) {
            Ball ball = balls.get(random.nextInt(balls.size()));
            ball.at.set(
                    new Vec3(random.nextFloat(-99, 99), random.nextFloat(-30, 30), random.nextFloat(-99, 99)),
                    Quat.IDENTITY);
            ball.radius = Math.pow(random.nextDouble(), 12) * 100;
            grid.file(ball, ball.at, ball.radius);
            filed.add(ball);
            if (step % 10 == 0) {
                assertThat(grid.near(ball.at, ball.radius, new ArrayList<>()))
                        .isSubsetOf(filed)
                        .containsAll(filed.stream()
                                .filter(other ->
                                        other.at.location().distance(ball.at.location()) <= ball.radius + other.radius)
                                .toList());
                grid.remove(ball);
                filed.remove(ball);
            }
        }
    }

    @Test
    void aQueryDoesNotVisitWhatIsElsewhere() {
        SpatialGrid<Ball> grid = new SpatialGrid<>(10);
        IntStream.range(0, 10_000)
                .forEach(i -> grid.file(new Ball(), new Pose().set(new Vec3(i, 0, 0), Quat.IDENTITY), 1));

        assertThat(grid.near(new Pose().set(new Vec3(505, 0, 0), Quat.IDENTITY), 10, new ArrayList<>()))
                .hasSize(30);
    }
}
