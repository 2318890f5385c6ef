package dev.vwip.load.derive;

import dev.vwip.script.syntax.Literals;
import dev.vwip.wire.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns one object's movements into {@code walk} commands that keep only the corners, and {@code move} for a jump. */
final class RecordedPath {
    /** After a longer gap, a new walk begins. */
    static final long PAUSE_NANOS = 1_100_000_000;

    private static final double TOLERANCE_METRES = 0.2;
    private static final int MAX_CORNERS = 6;

    private final Timeline timeline;
    private final List<Vec3> corners = new ArrayList<>();

    /** The object's word in a command; empty for the avatar. */
    private final String object;

    private Vec3 start;
    private Vec3 last;

    /** The first point after the latest corner, which gives the direction of this leg. */
    private @Nullable Vec3 heading;

    private long earliestNanos;
    private long firstNanos;
    private long lastNanos;
    private int steps;
    private double metres;

    RecordedPath(Timeline timeline, String object, Vec3 start, long nanos) {
        this.timeline = timeline;
        this.object = object;
        this.start = start;
        last = start;
        earliestNanos = nanos;
    }

    void add(long nanos, Vec3 to) {
        if (steps > 0 && (paused(nanos) || changesPace(to) || corners.size() >= MAX_CORNERS)) {
            finish();
        }
        Vec3 corner = corners.isEmpty() ? start : corners.get(corners.size() - 1);
        if (heading != null && strays(corner, heading, to)) {
            corners.add(last);
            corner = last;
            heading = null;
        }
        if (heading == null && corner.distance(to) > TOLERANCE_METRES) {
            heading = to;
        }
        firstNanos = steps++ == 0 ? nanos : firstNanos;
        lastNanos = nanos;
        metres += last.distance(to);
        last = to;
    }

    private boolean paused(long nanos) {
        long gap = nanos - lastNanos;
        return gap > PAUSE_NANOS || (steps > 1 && gap > 3 * periodNanos() + PAUSE_NANOS / 10);
    }

    private long periodNanos() {
        return (lastNanos - firstNanos) / (steps - 1);
    }

    private boolean changesPace(Vec3 to) {
        double step = last.distance(to);
        double usual = metres / steps;
        return Math.max(step, usual) > 3 * Math.min(step, usual) + TOLERANCE_METRES;
    }

    /** Whether a point is off the line from a corner, or on the way back along it. */
    private boolean strays(Vec3 corner, Vec3 through, Vec3 point) {
        Vec3 leg = through.minus(corner);
        float scale = (float) (corner.distance(point) / corner.distance(through));
        Vec3 ahead = corner.plus(new Vec3(leg.x() * scale, leg.y() * scale, leg.z() * scale));
        return ahead.distance(point) > TOLERANCE_METRES || corner.distance(point) < corner.distance(last);
    }

    /** Writes the movements so far. */
    void finish() {
        // A participant repeats its last movement by itself once it is at rest.
        if (steps == 1 && !last.equals(start)) {
            var unused = timeline.add(firstNanos, move());
        } else if (steps > 1) {
            corners.add(last);
            long period = Math.max(1_000_000, periodNanos());
            var unused = timeline.add(
                    Math.max(earliestNanos, firstNanos - period),
                    (object.isEmpty() ? "" : "try ") + walk(period) + " &");
        }
        earliestNanos = Math.max(earliestNanos, lastNanos);
        start = last;
        heading = null;
        corners.clear();
        steps = 0;
        metres = 0;
    }

    private String move() {
        return Literals.words("move", object, "--to", Literals.point(last));
    }

    /** Its speed makes the straightened path take as long as the recorded one. */
    private String walk(long periodNanos) {
        double length = 0;
        for (int i = 0; i < corners.size(); i++) {
            length += corners.get(i).distance(i == 0 ? start : corners.get(i - 1));
        }
        double speed = Math.min(1e6, length / (steps * periodNanos / 1e9));
        if (speed < 0.05) {
            return "every " + Wording.time(periodNanos) + " --times " + steps + " " + move();
        }
        return Literals.words(
                "walk",
                object,
                corners.stream().map(corner -> "--to " + Literals.point(corner)).collect(Collectors.joining(" ")),
                "--speed " + Literals.decimal(speed, 2),
                "--rate " + Literals.decimal(1e9 / periodNanos, 1));
    }
}
