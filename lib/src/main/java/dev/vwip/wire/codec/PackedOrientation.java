package dev.vwip.wire.codec;

import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;

/**
 * Unit quaternions in few bits, the lowest first.
 *
 * <pre>
 * about Y alone   0 | yaw in 512ths of a turn (9)                                           10 bits
 * any other       1 | which of x, y, z, w is largest (2) | the other three, 9 bits each     30 bits
 * </pre>
 */
final class PackedOrientation {
    /** What {@link #pack} gives for a quaternion that is not of unit length. */
    static final int UNFIT = -1;

    private static final float STEPS = (float) (255 * Math.sqrt(2));

    /** For each yaw, its quaternion's y and w. */
    private static final float[] YAWS = yaws();

    private PackedOrientation() {}

    private static float[] yaws() {
        float[] yaws = new float[2 * 512];
        for (int step = 0; step < 512; step++) {
            Quat yaw = Quat.yaw(step * Math.PI / 256);
            yaws[2 * step] = yaw.y();
            yaws[2 * step + 1] = yaw.w();
        }
        return yaws;
    }

    static int bits(int packed) {
        return (packed & 1) == 0 ? 10 : 30;
    }

    static int pack(Pose p) {
        float squared = p.qx * p.qx + p.qy * p.qy + p.qz * p.qz + p.qw * p.qw;
        if (!(Math.abs(squared - 1) < 0.002f)) {
            return UNFIT;
        }
        if (p.qx * p.qx + p.qz * p.qz < 1e-6f) {
            return ((int) Math.round(Math.atan2(p.qy, p.qw) * 512 / Math.PI) & 511) << 1;
        }
        int largest = 0;
        for (int i = 1; i < 4; i++) {
            largest = Math.abs(component(p, i)) > Math.abs(component(p, largest)) ? i : largest;
        }
        float scale = Math.copySign(STEPS / (float) Math.sqrt(squared), component(p, largest));
        int packed = 1 | largest << 1;
        for (int i = 1; i < 4; i++) {
            packed |= (Math.round(component(p, largest + i) * scale) + 255) << (9 * i - 6);
        }
        return packed;
    }

    /** Bits beyond the rotation's own are ignored. */
    static void unpack(int packed, Pose p) {
        if ((packed & 1) != 0) {
            unpackAny(packed, p);
            return;
        }
        p.qx = 0;
        p.qy = YAWS[packed & 1022];
        p.qz = 0;
        p.qw = YAWS[(packed & 1022) + 1];
    }

    private static void unpackAny(int packed, Pose p) {
        float a = ((packed >>> 3 & 511) - 255) / STEPS;
        float b = ((packed >>> 12 & 511) - 255) / STEPS;
        float c = ((packed >>> 21 & 511) - 255) / STEPS;
        set(p, packed >>> 1 & 3, (float) Math.sqrt(Math.max(0, 1 - a * a - b * b - c * c)), a, b, c);
    }

    private static float component(Pose p, int i) {
        return switch (i & 3) {
            case 0 -> p.qx;
            case 1 -> p.qy;
            case 2 -> p.qz;
            default -> p.qw;
        };
    }

    /** Sets the four components, going round x, y, z, w from the given one. */
    private static void set(Pose p, int first, float a, float b, float c, float d) {
        p.qx = first == 0 ? a : first == 1 ? d : first == 2 ? c : b;
        p.qy = first == 0 ? b : first == 1 ? a : first == 2 ? d : c;
        p.qz = first == 0 ? c : first == 1 ? b : first == 2 ? a : d;
        p.qw = first == 0 ? d : first == 1 ? c : first == 2 ? b : a;
    }
}
