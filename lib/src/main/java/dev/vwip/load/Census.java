package dev.vwip.load;

import dev.vwip.wire.Vec3;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Where a run's moving objects were at one moment, by the generator's own account. It never changes. */
final class Census {
    static final Census EMPTY = new Census(List.of(), 0);

    /** A bubble may round its radius, and both sides have moved since, so the outer tenth is left to the bubble. */
    private static final double SURE_SHARE = 0.9;

    private final double radius;
    /** A hash table of square cells, chained through {@code next}. Entries are indexes plus one. */
    private final int[] buckets;

    private final int[] next;
    private final Trail[] trails;
    private final float[] xs;
    private final float[] zs;

    Census(Collection<Trail> all, double sightMetres) {
        radius = sightMetres * SURE_SHARE;
        trails = radius > 0 ? all.toArray(Trail[]::new) : new Trail[0];
        buckets = new int[4 * Integer.highestOneBit(trails.length + 1)];
        next = new int[trails.length];
        xs = new float[trails.length];
        zs = new float[trails.length];
        for (int i = 0; i < trails.length; i++) {
            file(i, trails[i].location());
        }
    }

    private void file(int i, Vec3 location) {
        int bucket = bucket(location, 0, 0);
        xs[i] = location.x();
        zs[i] = location.z();
        next[i] = buckets[bucket];
        buckets[bucket] = i + 1;
    }

    int size() {
        return trails.length;
    }

    /** Visits the objects that were near {@code eye}, some perhaps twice. */
    void near(Vec3 eye, Consumer<Trail> visitor) {
        for (int cell = 0; cell < 9; cell++) {
            for (int i = buckets[bucket(eye, cell % 3 - 1, cell / 3 - 1)] - 1; i >= 0; i = next[i] - 1) {
                double dx = xs[i] - eye.x();
                double dz = zs[i] - eye.z();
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

    private int bucket(Vec3 location, int cellsAlongX, int cellsAlongZ) {
        int x = (int) Math.floor(location.x() / radius) + cellsAlongX;
        int z = (int) Math.floor(location.z() / radius) + cellsAlongZ;
        return ((x * 0x9e3779b9 + z * 0x85ebca6b) >>> 8) & (buckets.length - 1);
    }
}
