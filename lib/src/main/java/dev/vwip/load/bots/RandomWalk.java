package dev.vwip.load.bots;

import dev.vwip.load.Group;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import java.util.random.RandomGenerator;

/** A walk in straight lines between random points of a group's square. It is its own pose. */
final class RandomWalk extends Pose {
    private final Group group;
    private final RandomGenerator random;

    // From the square's centre.
    private double east;
    private double south;
    private double goalEast;
    private double goalSouth;

    RandomWalk(Group group, RandomGenerator random) {
        this.group = group;
        this.random = random;
        east = goalEast = anywhere();
        south = goalSouth = anywhere();
        place();
    }

    /** Takes one step of full length, turning first if the goal is nearer than that. */
    void step() {
        double stride = Math.min(group.speed() / group.rate(), group.area() / 4);
        while (toGoal() < stride) {
            goalEast = anywhere();
            goalSouth = anywhere();
            set(location(), Quat.yaw(Math.atan2(east - goalEast, south - goalSouth)));
        }
        double share = stride / toGoal();
        east += (goalEast - east) * share;
        south += (goalSouth - south) * share;
        place();
    }

    private void place() {
        x = (float) east + group.center().x();
        y = group.center().y();
        z = (float) south + group.center().z();
    }

    private double toGoal() {
        return Math.sqrt((goalEast - east) * (goalEast - east) + (goalSouth - south) * (goalSouth - south));
    }

    private double anywhere() {
        return (random.nextDouble() - 0.5) * group.area();
    }
}
