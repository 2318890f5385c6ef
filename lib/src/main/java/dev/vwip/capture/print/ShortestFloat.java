package dev.vwip.capture.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.vwip.wire.codec.Bytes;

/**
 * Writes the shortest decimal that reads back as a float. Coordinates are most of a decoded capture, and nearly all
 * lie between 0.001 and 10,000,000. There a float times the needed power of ten is exact in a double, so the digits
 * are found with one or two multiplications. Jackson writes the rest; with Jackson alone, {@code decode} of the
 * benchmark's capture takes 4.0 s of CPU in place of 2.5 s.
 */
final class ShortestFloat {
    /** The room that {@link #write} may use. */
    static final int MAX_BYTES = 24;

    private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10};
    private static final long ZEROS = 0x3030_3030_3030_3030L;
    private static final int[] FOUR_DIGITS = fourDigits();

    private ShortestFloat() {}

    /** Returns the position after the last byte written. */
    static int write(float value, byte[] target, int position) {
        float size = Math.abs(value);
        if (size != 0 && !(size >= 1e-3f && size < 1e7f)) {
            return writeRare(value, target, position);
        }
        target[position] = '-';
        int whole = (int) size;
        int at = whole(whole, target, position + (Float.floatToRawIntBits(value) >>> 31));
        target[at] = '.';
        target[at + 1] = '0';
        return whole == size ? at + 2 : fraction(tenDecimals(size, whole), target, at + 1);
    }

    private static int writeRare(float value, byte[] target, int at) {
        byte[] text = NumberOutput.toString(value, true).getBytes(UTF_8);
        System.arraycopy(text, 0, target, at, text.length);
        return at + text.length;
    }

    /** The shortest fraction that reads back right, filled with zeros to ten digits. */
    private static long tenDecimals(float size, int whole) {
        // The most decimals whose step is wider than the float's own: at most one such number reads back right.
        int exponent = (Float.floatToRawIntBits(size) >>> 23) - 127;
        int decimals = ((23 - exponent) * 1233) >> 12;
        double scaled = size * POWERS[decimals];
        double halfStep = Float.intBitsToFloat((exponent + 127 - 24) << 23) * POWERS[decimals];
        // One more if it is too far off. This is the sign of a difference, since a branch here cannot be predicted.
        decimals += (int) (~Double.doubleToRawLongBits(Math.abs(Math.rint(scaled) - scaled) - halfStep) >>> 63);
        return (long) ((Math.rint(size * POWERS[decimals]) - whole * POWERS[decimals]) * POWERS[10 - decimals]);
    }

    private static int whole(int value, byte[] target, int at) {
        long digits = eightDigits(value);
        int leadingZeros = Long.numberOfTrailingZeros(digits | 1L << 56) >> 3;
        Bytes.putI64(target, at, (digits >>> (8 * leadingZeros)) | ZEROS);
        return at + 8 - leadingZeros;
    }

    private static int fraction(long tenDigits, byte[] target, int at) {
        int first = (int) (tenDigits / 100_000_000);
        long rest = eightDigits((int) (tenDigits - first * 100_000_000L));
        int pair = FOUR_DIGITS[first] >>> 16;
        Bytes.putU16(target, at, pair | (int) ZEROS);
        Bytes.putI64(target, at + 2, rest | ZEROS);
        return rest == 0 && pair < 0x100 ? at + 1 : at + 10 - (Long.numberOfLeadingZeros(rest) >> 3);
    }

    /** A digit a byte, the first in the lowest. */
    private static long eightDigits(int value) {
        return FOUR_DIGITS[value / 10_000] | (long) FOUR_DIGITS[value % 10_000] << 32;
    }

    private static int[] fourDigits() {
        int[] table = new int[10_000];
        for (int i = 1; i < table.length; i++) {
            table[i] = (table[i / 10] >>> 8) | (i % 10) << 24;
        }
        return table;
    }
}
