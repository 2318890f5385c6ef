package dev.vwip.load;

import dev.vwip.wire.Vec3;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Where a run's moving objects were at one moment, by the generator's own account. It never changes. */
final class Census {
    static final Census EMPTY = new Census(List.of(), 0);

    /** A bubble may round its radius, and both sides have moved since, so the outer tenth is left to the bubble. */
    private static final double SURE_SHARE = 0.9;

    private record Cell(long x, long z) {}

    private record Mark(Trail trail, Vec3 location) {}

    private final Map<Cell, List<Mark>> cells = new HashMap<>();
    private final double radius;
    private int size;

    Census(Collection<Trail> trails, double sightMetres) {
        radius = sightMetres * SURE_SHARE;
        for (Trail trail : radius > 0 ? trails : List.<Trail>of()) {
            Vec3 location = trail.location();
            cells.computeIfAbsent(cellOf(location), cell -> new ArrayList<>()).add(new Mark(trail, location));
            size++;
        }
    }

    int size() {
        return size;
    }

    /** Visits the objects that a participant at {@code eye} ought to see. */
    void inSight(Vec3 eye, Consumer<Trail> visitor) {
        Cell middle = cellOf(eye);
        for (int i = 0; i < 9; i++) {
            for (Mark mark : cells.getOrDefault(new Cell(middle.x + i % 3 - 1, middle.z + i / 3 - 1), List.of())) {
                if (mark.location.distance(eye) <= radius && isInSight(eye, mark.trail)) {
                    visitor.accept(mark.trail);
                }
            }
        }
    }

    /** Goes by where the object is now. */
    boolean isInSight(Vec3 eye, Trail trail) {
        return !trail.hasEnded() && trail.location().distance(eye) <= radius;
    }

    private Cell cellOf(Vec3 location) {
        return new Cell((long) Math.floor(location.x() / radius), (long) Math.floor(location.z() / radius));
    }
}
