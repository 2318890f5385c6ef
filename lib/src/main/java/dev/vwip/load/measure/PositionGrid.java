package dev.vwip.load.measure;

import dev.vwip.wire.Vec3;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Where a run's moving objects were at one moment, by the generator's own account. It never changes. */
final class PositionGrid {
    static final PositionGrid EMPTY = new PositionGrid(List.of(), 0);

    /** A bubble may round its radius, and both sides have moved since, so the outer tenth is left to the bubble. */
    private static final double SURE_SHARE = 0.9;

    private final double radius;
    private final Trail[] trails;

    /** A hash table of square cells: where each bucket's objects start in {@code trails}, and their x and z. */
    private final int[] starts;

    private final float[] places;

    PositionGrid(Collection<Trail> all, double sightMetres) {
        radius = sightMetres * SURE_SHARE;
        List<Trail> found = radius > 0 ? List.copyOf(all) : List.of();
        List<Vec3> locations = found.stream().map(Trail::location).toList();
        trails = new Trail[found.size()];
        places = new float[2 * trails.length];
        starts = new int[Integer.highestOneBit(trails.length + 1) + 1];
        locations.forEach(at -> starts[bucket(cell(at.x()), cell(at.z()))]++);
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        for (int i = 0; i < trails.length; i++) {
            Vec3 at = locations.get(i);
            int place = --starts[bucket(cell(at.x()), cell(at.z()))];
            trails[place] = found.get(i);
            places[2 * place] = at.x();
            places[2 * place + 1] = at.z();
        }
    }

    int size() {
        return trails.length;
    }

    /** Visits the objects that were near {@code eye}, some perhaps twice. */
    void near(Vec3 eye, Consumer<Trail> visitor) {
        int x = cell(eye.x() - radius);
        int z = cell(eye.z() - radius);
        for (int corner = 0; corner < 4; corner++) {
            int bucket = bucket(x + corner / 2, z + corner % 2);
            for (int i = starts[bucket]; i < starts[bucket + 1]; i++) {
                double dx = places[2 * i] - eye.x();
                double dz = places[2 * i + 1] - eye.z();
                if (dx * dx + dz * dz <= radius * radius) {
                    visitor.accept(trails[i]);
                }
            }
        }
    }

    /** Goes by where the object is now. */
    boolean isInSight(Vec3 eye, Trail trail) {
        return !trail.hasEnded() && trail.location().distance(eye) <= radius;
    }

    /** A circle of sight touches two cells along each axis. */
    private int cell(double metres) {
        return (int) Math.floor(metres / (2 * radius));
    }

    private int bucket(int x, int z) {
        return (((x * 0x9e3779b9) >>> 8) + z) & (starts.length - 2);
    }
}
