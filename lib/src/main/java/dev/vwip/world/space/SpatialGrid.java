package dev.vwip.world.space;

import static java.util.Objects.requireNonNull;

import dev.vwip.wire.Pose;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * A spatial index of spheres: hashed grids whose cells grow fourfold from level to level, each sphere in the finest
 * that it fits. A query costs what is near, whatever is elsewhere.
 */
final class SpatialGrid<T extends SpatialGrid.Item> {
    private static final int LEVELS = 12;
    private static final double MAX_CELL = 1L << 40;

    /** Where a sphere was last filed. */
    abstract static class Item {
        float filedX;
        float filedY;
        float filedZ;
        private int level = -1;
        private long cell;
        private int slot;
    }

    private final class Level {
        final Long2ObjectOpenHashMap<List<T>> cells = new Long2ObjectOpenHashMap<>();
        final double cellMetres;
        double maxRadius;

        // Most worlds are flat, so that the layers above and below these need no lookups.
        long lowestLayer = Long.MAX_VALUE;
        long highestLayer = Long.MIN_VALUE;

        Level(double cellMetres) {
            this.cellMetres = cellMetres;
        }

        long coordinate(double metres) {
            return (long) Math.max(-MAX_CELL, Math.min(MAX_CELL, Math.floor(metres / cellMetres)));
        }

        void collect(Pose at, double radius, List<T> found) {
            double reach = radius + maxRadius;
            if (Math.pow(2 * reach / cellMetres + 1, 3) > 4.0 * cells.size()) {
                cells.values().forEach(found::addAll);
                return;
            }
            long lastX = coordinate(at.x + reach);
            long firstY = Math.max(lowestLayer, coordinate(at.y - reach));
            long lastY = Math.min(highestLayer, coordinate(at.y + reach));
            long firstZ = coordinate(at.z - reach);
            long lastZ = coordinate(at.z + reach);
            for (long x = coordinate(at.x - reach); x <= lastX; x++) {
                for (long y = firstY; y <= lastY; y++) {
                    for (long z = firstZ; z <= lastZ; z++) {
                        List<T> cell = cells.get(key(x, y, z));
                        if (cell != null) {
                            found.addAll(cell);
                        }
                    }
                }
            }
        }
    }

    private final List<Level> levels = new ArrayList<>();
    private int size;

    SpatialGrid(double cellMetres) {
        for (int level = 0; level < LEVELS; level++) {
            levels.add(new Level(Math.scalb(cellMetres, 2 * level)));
        }
    }

    int size() {
        return size;
    }

    /** Adds a sphere, or moves it. */
    void file(T sphere, Pose at, double radius) {
        Item item = sphere;
        int depth = 0;
        while (depth < LEVELS - 1 && radius > levels.get(depth).cellMetres) {
            depth++;
        }
        Level level = levels.get(depth);
        long layer = level.coordinate(at.y);
        long cell = key(level.coordinate(at.x), layer, level.coordinate(at.z));
        level.lowestLayer = Math.min(level.lowestLayer, layer);
        level.highestLayer = Math.max(level.highestLayer, layer);
        if (item.level != depth || item.cell != cell) {
            remove(sphere);
            List<T> items = level.cells.computeIfAbsent(cell, unused -> new ArrayList<>(2));
            item.level = depth;
            item.cell = cell;
            item.slot = items.size();
            items.add(sphere);
            size++;
        }
        level.maxRadius = Math.max(level.maxRadius, radius);
        item.filedX = at.x;
        item.filedY = at.y;
        item.filedZ = at.z;
    }

    void remove(T sphere) {
        Item item = sphere;
        if (item.level < 0) {
            return;
        }
        Level level = levels.get(item.level);
        List<T> items = requireNonNull(level.cells.get(item.cell));
        T last = items.remove(items.size() - 1);
        if (item.slot < items.size()) {
            Item moved = last;
            moved.slot = item.slot;
            items.set(item.slot, last);
        } else if (items.isEmpty()) {
            level.cells.remove(item.cell);
        }
        level.maxRadius = level.cells.isEmpty() ? 0 : level.maxRadius;
        item.level = -1;
        size--;
    }

    /** Replaces the list's contents with every sphere that, as filed, touches the given one, and some that do not. */
    List<T> near(Pose at, double radius, List<T> found) {
        found.clear();
        for (Level level : levels) {
            if (!level.cells.isEmpty()) {
                level.collect(at, radius, found);
            }
        }
        return found;
    }

    /** Cells that collide share a list, which costs time and changes no answer. */
    private static long key(long x, long y, long z) {
        return x * 0x9e3779b97f4a7c15L + y * 0xc2b2ae3d27d4eb4fL + z * 0x165667b19e3779f9L;
    }
}
