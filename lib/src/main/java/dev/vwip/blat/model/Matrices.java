package dev.vwip.blat.model;

import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;

/** JOML's matrices as BLAT and Assimp store them: the top three rows of a 4 by 4 matrix, row by row. */
public final class Matrices {
    public static final Matrix4x3dc IDENTITY = new Matrix4x3d();

    private Matrices() {}

    public static Matrix4x3dc ofRows(float[] m) {
        return new Matrix4x3d(m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10], m[3], m[7], m[11]);
    }

    public static float[] rows(Matrix4x3dc matrix) {
        return PackedVectors.floats(matrix.getTransposed(new double[12]));
    }
}
