package dev.vwip.blat;

import java.util.stream.IntStream;

/** Arithmetic on short vectors and on quaternions, which are x, y, z, w. */
final class Vectors {
    private Vectors() {}

    static float[] mix(float[] a, double ofA, float[] b, double ofB) {
        float[] sum = new float[a.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = (float) (a[i] * ofA + b[i] * ofB);
        }
        return sum;
    }

    /** The quaternion of a turn about an axis. With no axis it is no turn. */
    static float[] turn(float[] axis, double radians) {
        double length = length(axis, 0, 3);
        double sine = Math.sin(radians / 2) / length;
        return length == 0
                ? new float[] {0, 0, 0, 1}
                : floats(axis[0] * sine, axis[1] * sine, axis[2] * sine, Math.cos(radians / 2));
    }

    /** Turns at a constant rate, the short way round. */
    static float[] slerp(float[] from, float[] to, double part) {
        float[] a = unit(from, from.length);
        float[] b = unit(to, to.length);
        double cosine = (double) a[0] * b[0] + (double) a[1] * b[1] + (double) a[2] * b[2] + (double) a[3] * b[3];
        double sign = cosine < 0 ? -1 : 1;
        double angle = Math.acos(Math.min(1, Math.abs(cosine)));
        if (angle < 1e-4) {
            return mix(a, 1 - part, b, sign * part);
        }
        return mix(
                a, Math.sin((1 - part) * angle) / Math.sin(angle), b, sign * Math.sin(part * angle) / Math.sin(angle));
    }

    /** Scales each run of {@code width} numbers to length 1. One that is there to a float's precision is unchanged. */
    static float[] unit(float[] vectors, int width) {
        float[] scaled = vectors.clone();
        for (int start = 0; start < scaled.length; start += width) {
            double length = length(vectors, start, width);
            for (int i = start; i < start + width && length > 0 && Math.abs(length - 1) > 2e-7; i++) {
                scaled[i] = (float) (vectors[i] / length);
            }
        }
        return scaled;
    }

    static double length(float[] vectors, int start, int width) {
        double squares = 0;
        for (int i = start; i < start + width; i++) {
            squares += (double) vectors[i] * vectors[i];
        }
        return Math.sqrt(squares);
    }

    /** The normal of a triangle whose corners run anticlockwise; its length is twice the area. */
    static double[] faceNormal(float[] positions, int a, int b, int c) {
        double[] u = new double[3];
        double[] v = new double[3];
        for (int i = 0; i < 3; i++) {
            u[i] = (double) positions[3 * b + i] - positions[3 * a + i];
            v[i] = (double) positions[3 * c + i] - positions[3 * a + i];
        }
        return new double[] {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    }

    static float[] floats(double... values) {
        float[] narrow = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            narrow[i] = (float) values[i];
        }
        return narrow;
    }

    static double largestDifference(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(i -> Math.abs((double) a[i] - b[i]))
                .max()
                .orElse(0);
    }
}
