package dev.vwip.blat.model;

import dev.vwip.io.BadInputException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Vectors of any width packed into arrays of floats, as a model keeps them, and the way to JOML and back. */
public final class PackedVectors {
    private PackedVectors() {}

    public static float[] mix(float[] a, double ofA, float[] b, double ofB) {
        float[] sum = new float[a.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = (float) (a[i] * ofA + b[i] * ofB);
        }
        return sum;
    }

    /** Scales each run of {@code width} numbers to length 1. One that is there to a float's precision is unchanged. */
    public static float[] unit(float[] vectors, int width) {
        float[] scaled = vectors.clone();
        for (int start = 0; start < scaled.length; start += width) {
            double length = length(vectors, start, width);
            for (int i = start; i < start + width && length > 0 && Math.abs(length - 1) > 2e-7; i++) {
                scaled[i] = (float) (vectors[i] / length);
            }
        }
        return scaled;
    }

    public static double length(float[] vectors, int start, int width) {
        double squares = 0;
        for (int i = start; i < start + width; i++) {
            squares += (double) vectors[i] * vectors[i];
        }
        return Math.sqrt(squares);
    }

    /** The point or direction of one vertex. */
    public static Vector3d vector(float[] vectors, int vertex) {
        return new Vector3d(vectors[3 * vertex], vectors[3 * vertex + 1], vectors[3 * vertex + 2]);
    }

    /** A model keeps a rotation as x, y, z and w, of any length. */
    public static Quaterniond unitQuaternion(float[] rotation) {
        return new Quaterniond(rotation[0], rotation[1], rotation[2], rotation[3]).normalize();
    }

    /** The normal of a triangle whose corners run anticlockwise; its length is twice the area. */
    public static Vector3d faceNormal(float[] positions, int a, int b, int c) {
        Vector3d first = vector(positions, a);
        return vector(positions, b).sub(first).cross(vector(positions, c).sub(first));
    }

    /** A new array, with the point that is given for each vertex. */
    public static float[] points(int vertices, IntFunction<Vector3dc> point) {
        float[] points = new float[3 * vertices];
        for (int vertex = 0; vertex < vertices; vertex++) {
            System.arraycopy(floats(point.apply(vertex)), 0, points, 3 * vertex, 3);
        }
        return points;
    }

    public static float[] transformed(Matrix4x3dc matrix, float[] points) {
        return points(points.length / 3, vertex -> matrix.transformPosition(vector(points, vertex)));
    }

    public static float[] floats(Vector3dc vector) {
        return floats(vector.x(), vector.y(), vector.z());
    }

    public static float[] floats(Quaterniond turn) {
        return floats(turn.x, turn.y, turn.z, turn.w);
    }

    public static float[] floats(double... values) {
        float[] narrow = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            narrow[i] = (float) values[i];
        }
        return narrow;
    }

    public static double largestDifference(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(i -> Math.abs((double) a[i] - b[i]))
                .max()
                .orElse(0);
    }

    public static float[] requireFinite(float[] values, String what) {
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new BadInputException(what + " has a number that is not finite");
            }
        }
        return values;
    }
}
