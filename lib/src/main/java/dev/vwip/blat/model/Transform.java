package dev.vwip.blat.model;

import java.util.Arrays;
import java.util.function.Function;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A node's place in its parent: scaled, then rotated, then translated. */
public record Transform(float[] translation, float[] rotation, float[] scale) {
    public static Transform of(Function<Channel.Property, float[]> parts) {
        return new Transform(
                parts.apply(Channel.Property.TRANSLATION),
                parts.apply(Channel.Property.ROTATION),
                parts.apply(Channel.Property.SCALE));
    }

    public float[] get(Channel.Property property) {
        return switch (property) {
            case TRANSLATION -> translation;
            case ROTATION -> rotation;
            case SCALE -> scale;
        };
    }

    public Transform with(Channel.Property changed, float[] value) {
        return of(property -> property == changed ? value : get(property));
    }

    public Matrix4x3d matrix() {
        return new Matrix4x3d()
                .translationRotateScale(
                        new Vector3d(translation), PackedVectors.unitQuaternion(rotation), new Vector3d(scale));
    }

    /** Splits a matrix, which loses any shear. A mirror becomes a negative x scale. */
    public static Transform decompose(Matrix4x3dc matrix) {
        Vector3d scale = matrix.getScale(new Vector3d()).mul(matrix.determinant() < 0 ? -1 : 1, 1, 1);
        Vector3d[] axes = new Vector3d[3];
        Arrays.setAll(axes, i -> matrix.getColumn(i, new Vector3d()).div(scale.get(i) == 0 ? 1 : scale.get(i)));
        // An axis that is scaled to nothing is the cross product of the other two.
        for (int i = 0; i < 3; i++) {
            if (scale.get(i) == 0) {
                axes[(i + 1) % 3].cross(axes[(i + 2) % 3], axes[i]);
            }
        }
        Quaterniond turn = new Quaterniond().setFromNormalized(new Matrix3d(axes[0], axes[1], axes[2]));
        return new Transform(
                PackedVectors.floats(matrix.getTranslation(new Vector3d())),
                canonical(turn.normalize()),
                PackedVectors.floats(scale));
    }

    /** A quaternion and its negative are one rotation. This gives the largest part, w in a tie, a plus sign. */
    private static float[] canonical(Quaterniond turn) {
        double largest = turn.w;
        for (double part : new double[] {turn.x, turn.y, turn.z}) {
            largest = part * part > largest * largest + 2.5e-7 ? part : largest;
        }
        return PackedVectors.floats(largest < 0 ? turn.set(-turn.x, -turn.y, -turn.z, -turn.w) : turn);
    }
}
