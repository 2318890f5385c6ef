package dev.vwip.load.bots;

import dev.vwip.load.Group;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import java.util.random.RandomGenerator;

/**
 * A walk in straight lines between random points of a group's square. An erratic one has a new goal and a new speed at
 * each step. It is its own pose.
 */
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
        if (group.erratic()) {
            stride *= random.nextDouble(0.25, 1.75);
            double heading = random.nextDouble(2 * Math.PI);
            headFor(inside(east, stride * Math.sin(heading)), inside(south, stride * Math.cos(heading)));
        }
        while (!group.erratic() && toGoal() < stride) {
            headFor(anywhere(), anywhere());
        }
        double share = stride / toGoal();
        east += (goalEast - east) * share;
        south += (goalSouth - south) * share;
        place();
    }

    private void headFor(double newEast, double newSouth) {
        goalEast = newEast;
        goalSouth = newSouth;
        set(location(), Quat.yaw(Math.atan2(east - goalEast, south - goalSouth)));
    }

    /** A step that would leave the square goes the other way. */
    private double inside(double from, double step) {
        return Math.abs(from + step) <= group.area() / 2 ? from + step : from - step;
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
