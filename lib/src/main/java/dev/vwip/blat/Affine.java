package dev.vwip.blat;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The top three rows of a 4 by 4 matrix that acts on column vectors, row by row. */
record Affine(double[] rows) {
    static final Affine IDENTITY = of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0);

    static Affine of(float... rows) {
        return new Affine(IntStream.range(0, 12).mapToDouble(i -> rows[i]).toArray());
    }

    double at(int row, int column) {
        return rows[4 * row + column];
    }

    /** The matrix that applies {@code first} and then this. */
    Affine times(Affine first) {
        double[] product = new double[12];
        for (int i = 0; i < 12; i++) {
            int row = i / 4;
            int column = i % 4;
            product[i] = at(row, 0) * first.at(0, column)
                    + at(row, 1) * first.at(1, column)
                    + at(row, 2) * first.at(2, column)
                    + (column == 3 ? at(row, 3) : 0);
        }
        return new Affine(product);
    }

    /** Adds {@code weight} times the image of a point to the same place in {@code into}. */
    void addPoint(float[] points, int start, double weight, float[] into) {
        for (int row = 0; row < 3; row++) {
            double image = at(row, 0) * points[start]
                    + at(row, 1) * points[start + 1]
                    + at(row, 2) * points[start + 2]
                    + at(row, 3);
            into[start + row] += (float) (weight * image);
        }
    }

    /** The matrix that keeps normals at right angles to a surface that this one moves. It keeps volumes. */
    Affine forNormals() {
        double determinant = determinant();
        double factor = determinant == 0 ? 1 : Math.signum(determinant) / Math.pow(Math.abs(determinant), 2.0 / 3);
        return new Affine(IntStream.range(0, 12)
                .mapToDouble(i -> i % 4 == 3 ? 0 : factor * cofactor(i / 4, i % 4))
                .toArray());
    }

    /** Not finite if this one flattens space. */
    Affine inverse() {
        double determinant = determinant();
        Affine linear = new Affine(IntStream.range(0, 12)
                .mapToDouble(i -> i % 4 == 3 ? 0 : cofactor(i % 4, i / 4) / determinant)
                .toArray());
        return linear.times(new Affine(new double[] {1, 0, 0, -at(0, 3), 0, 1, 0, -at(1, 3), 0, 0, 1, -at(2, 3)}));
    }

    double determinant() {
        return at(0, 0) * cofactor(0, 0) + at(0, 1) * cofactor(0, 1) + at(0, 2) * cofactor(0, 2);
    }

    private double cofactor(int row, int column) {
        return at((row + 1) % 3, (column + 1) % 3) * at((row + 2) % 3, (column + 2) % 3)
                - at((row + 1) % 3, (column + 2) % 3) * at((row + 2) % 3, (column + 1) % 3);
    }

    /** Splits this into translation, rotation and scale, which loses any shear. A mirror becomes a negative x scale. */
    Transform decompose() {
        double[] scale = new double[3];
        Arrays.setAll(scale, c -> Math.sqrt(at(0, c) * at(0, c) + at(1, c) * at(1, c) + at(2, c) * at(2, c)));
        scale[0] *= determinant() < 0 ? -1 : 1;
        Affine turn = new Affine(IntStream.range(0, 12)
                .mapToDouble(i -> i % 4 == 3 || scale[i % 4] == 0 ? 0 : rows[i] / scale[i % 4])
                .toArray());
        return new Transform(
                Vectors.floats(at(0, 3), at(1, 3), at(2, 3)),
                turn.completed(scale).quaternion(),
                Vectors.floats(scale));
    }

    /** An axis that is scaled to nothing is the cross product of the other two. */
    private Affine completed(double[] scale) {
        return new Affine(IntStream.range(0, 12)
                .mapToDouble(i -> i % 4 < 3 && scale[i % 4] == 0 ? cofactor(i / 4, i % 4) : rows[i])
                .toArray());
    }

    /** Each row below is the quaternion times one of its own parts; the largest part gives the most precise row. */
    private float[] quaternion() {
        double[][] products = {
            {1 + at(0, 0) - at(1, 1) - at(2, 2), at(0, 1) + at(1, 0), at(0, 2) + at(2, 0), at(2, 1) - at(1, 2)},
            {at(0, 1) + at(1, 0), 1 - at(0, 0) + at(1, 1) - at(2, 2), at(1, 2) + at(2, 1), at(0, 2) - at(2, 0)},
            {at(0, 2) + at(2, 0), at(1, 2) + at(2, 1), 1 - at(0, 0) - at(1, 1) + at(2, 2), at(1, 0) - at(0, 1)},
            {at(2, 1) - at(1, 2), at(0, 2) - at(2, 0), at(1, 0) - at(0, 1), 1 + at(0, 0) + at(1, 1) + at(2, 2)}
        };
        int best = 3;
        for (int i = 0; i < 3; i++) {
            best = products[i][i] > products[best][best] + 1e-6 ? i : best;
        }
        return Vectors.unit(Vectors.floats(products[best]), 4);
    }
}
