package dev.vwip.load;

import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.random.RandomGenerator;

/** A walk in straight lines between random points of a group's square. */
final class RandomWalk {
    private final Group group;
    private final RandomGenerator random;
    private double x;
    private double z;
    private double goalX;
    private double goalZ;
    private Quat heading = Quat.IDENTITY;

    RandomWalk(Group group, RandomGenerator random) {
        this.group = group;
        this.random = random;
        x = goalX = anywhere();
        z = goalZ = anywhere();
    }

    Vec3 location() {
        return new Vec3((float) x, 0, (float) z).plus(group.center());
    }

    Quat heading() {
        return heading;
    }

    /** Takes one step of full length, turning first if the goal is nearer than that. */
    void step() {
        double stride = Math.min(group.speed() / group.rate(), group.area() / 4);
        while (toGoal() < stride) {
            goalX = anywhere();
            goalZ = anywhere();
            heading = Quat.yaw(Math.atan2(x - goalX, z - goalZ));
        }
        double share = stride / toGoal();
        x += (goalX - x) * share;
        z += (goalZ - z) * share;
    }

    private double toGoal() {
        return Math.sqrt((goalX - x) * (goalX - x) + (goalZ - z) * (goalZ - z));
    }

    private double anywhere() {
        return (random.nextDouble() - 0.5) * group.area();
    }
}
