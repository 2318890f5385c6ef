package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;

/**
 * Packs a unit quaternion as the index of its largest component and the other three, which lie within the square root
 * of a half of zero. The count of steps is even, so that zero is exact.
 */
public final class SmallestThree {
    private static final double BOUND = Math.sqrt(0.5);

    private SmallestThree() {}

    public static long steps(int bits) {
        return (1L << bits) - 2;
    }

    public static void pack(float[] rotation, long steps, long[] codes, int at) {
        int largest = 0;
        double squares = 0;
        for (int i = 0; i < 4; i++) {
            largest = Math.abs(rotation[i]) > Math.abs(rotation[largest]) ? i : largest;
            squares += (double) rotation[i] * rotation[i];
        }
        if (!(squares > 0 && Double.isFinite(squares))) {
            throw new BadInputException("a rotation needs a finite length that is not zero");
        }
        double middle = steps / 2.0;
        double scale = Math.copySign(middle / BOUND / Math.sqrt(squares), rotation[largest]);
        codes[at] = largest;
        for (int i = 0; i < 3; i++) {
            codes[at + 1 + i] = (long) (rotation[i < largest ? i : i + 1] * scale + middle + 0.5);
        }
    }

    public static void unpack(long[] codes, int at, long steps, float[] rotation) {
        int largest = (int) codes[at];
        double scale = 2 * BOUND / steps;
        double squares = 0;
        for (int i = 0; i < 3; i++) {
            double component = (codes[at + 1 + i] - steps / 2) * scale;
            rotation[i < largest ? i : i + 1] = (float) component;
            squares += component * component;
        }
        rotation[largest] = (float) Math.sqrt(Math.max(0, 1 - squares));
    }
}
