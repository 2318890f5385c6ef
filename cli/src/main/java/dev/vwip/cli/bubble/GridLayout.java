package dev.vwip.cli.bubble;

import static dev.vwip.script.syntax.Literals.decimal;

import dev.vwip.wire.Vec3;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Cubes side by side, in columns along x and rows along z, each inside a bubble. They are numbered row by row.
 *
 * @param side of a cube, in metres
 * @param range of each bubble, which reaches the corners of its cube
 */
record GridLayout(int columns, int rows, double side, double range, double awareness) {
    private static final double CORNER = Math.sqrt(3) / 2;

    /** An object stays in its bubble until it is this far past the range. */
    private static final double OVERHANG = 1.02;

    /** Lengths are whole centimetres, rounded towards more overlap. */
    static GridLayout ofSide(int columns, int rows, double side, double awareness) {
        double rounded = Math.rint(side * 100) / 100;
        return new GridLayout(columns, rows, rounded, Math.ceil(rounded * CORNER * 100) / 100, awareness);
    }

    static GridLayout ofRange(int columns, int rows, double range, double awareness) {
        double rounded = Math.rint(range * 100) / 100;
        return new GridLayout(columns, rows, Math.floor(rounded / CORNER * 100) / 100, rounded, awareness);
    }

    int size() {
        return columns * rows;
    }

    /** In the coordinates of another cell. */
    Vec3 centre(int cell, int seenFrom) {
        int east = cell % columns - seenFrom % columns;
        int south = cell / columns - seenFrom / columns;
        return new Vec3((float) (east * side), 0, (float) (south * side));
    }

    /** The earlier cells that it attaches to: all that can hold an object which one of its avatars sees. */
    List<Integer> earlierNeighbours(int cell) {
        return IntStream.range(0, cell)
                .filter(other -> centre(other, cell).distance(Vec3.ZERO) <= 2 * range * OVERHANG + awareness)
                .boxed()
                .toList();
    }

    /** Adds a cell's range and links. */
    ServeArguments place(int cell, ServeArguments arguments, IntFunction<String> urlOf) {
        ServeArguments placed = arguments.with("--range", decimal(range, 2));
        for (int other : earlierNeighbours(cell)) {
            placed = placed.adding("--link", urlOf.apply(other) + "@" + point(centre(other, cell)));
        }
        return placed;
    }

    /** For people, in the coordinates of the first cell. */
    String describe(int cell) {
        return "centre " + point(centre(cell, 0)) + " range " + decimal(range, 2);
    }

    private static String point(Vec3 at) {
        return decimal(at.x(), 2) + ",0," + decimal(at.z(), 2);
    }
}
