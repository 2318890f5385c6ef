package dev.vwip.capture.history;

import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;

/** When two poses count as the same. The extension carries movements to the nearest centimetre and degree. */
public final class PoseTolerance {
    private static final double NEAR_METRES = 0.02;
    private static final double NEAR_COSINE = Math.cos(Math.toRadians(1));

    private PoseTolerance() {}

    static boolean isNear(Pose a, Pose b) {
        return a.distanceSquared(b.x, b.y, b.z) <= NEAR_METRES * NEAR_METRES
                && isNear(a.orientation(), b.orientation());
    }

    public static boolean isNear(Vec3 a, Vec3 b) {
        return a.distance(b) <= NEAR_METRES;
    }

    public static boolean isNear(Quat a, Quat b) {
        return a.equals(b) || Math.abs(dot(a, b)) > NEAR_COSINE * Math.sqrt(dot(a, a) * dot(b, b));
    }

    private static double dot(Quat a, Quat b) {
        return (double) a.x() * b.x() + (double) a.y() * b.y() + (double) a.z() * b.z() + (double) a.w() * b.w();
    }
}
