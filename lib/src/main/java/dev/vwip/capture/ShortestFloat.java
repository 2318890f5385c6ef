package dev.vwip.capture;

import com.fasterxml.jackson.core.io.NumberOutput;

/**
 * Writes the shortest decimal that reads back as a float. Coordinates are most of a decoded capture, and nearly all
 * lie between 0.001 and 10,000,000. There a float times the needed power of ten is exact in a double, so the digits
 * are found with one or two multiplications. Jackson writes the rest.
 */
final class ShortestFloat {
    /** The room that {@link #write} may use. */
    static final int MAX_BYTES = 24;

    private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11};

    private ShortestFloat() {}

    /** Returns the position after the last byte written. */
    static int write(float value, byte[] target, int position) {
        int at = position;
        float size = Math.abs(value);
        if (size != 0 && !(size >= 1e-3f && size < 1e7f)) {
            byte[] text = Output.ascii(NumberOutput.toString(value, true));
            System.arraycopy(text, 0, target, at, text.length);
            return at + text.length;
        }
        target[at] = '-';
        at += Float.floatToRawIntBits(value) >>> 31;
        int whole = (int) size;
        at = NumberOutput.outputInt(whole, target, at);
        target[at++] = '.';
        if (whole == size) {
            target[at] = '0';
            return at + 1;
        }
        return fraction(size, whole, target, at);
    }

    private static int fraction(float size, int whole, byte[] target, int at) {
        // The most decimals whose step is wider than the float's own: at most one such number reads back right.
        int decimals = ((23 - Math.getExponent(size)) * 1233) >> 12;
        double scaled = size * POWERS[decimals];
        if (Math.abs(Math.rint(scaled) - scaled) * 2 >= Math.ulp(size) * POWERS[decimals]) {
            scaled = size * POWERS[++decimals];
        }
        int digits = (int) (Math.rint(scaled) - whole * POWERS[decimals]);
        for (int i = decimals - 1; i >= 0; i--, digits /= 10) {
            target[at + i] = (byte) ('0' + digits % 10);
        }
        while (target[at + decimals - 1] == '0') {
            decimals--;
        }
        return at + decimals;
    }
}
