package dev.vwip.capture.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.vwip.wire.codec.Bytes;

/**
 * Writes the shortest decimal that reads back as a float. Coordinates are most of a decoded capture, and nearly all
 * lie between 0.001 and 10,000,000. There a float is exact as a fixed-point number in a long, also when it is multiplied
 * by the needed power of ten, so the digits are found with two multiplications. Jackson writes the rest, at several
 * times the cost.
 */
final class ShortestFloat {
    /** The room that {@link #write} may use. */
    static final int MAX_BYTES = 24;

    /** The bits after the fixed point. The last bit of 0.001f is the last of these. */
    private static final int POINT = 33;

    private static final long ONE = 1L << POINT;
    private static final int LEAST_BITS = Float.floatToRawIntBits(1e-3f);
    private static final int LIMIT_BITS = Float.floatToRawIntBits(1e7f);
    private static final long[] POWERS = {
        1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000, 10_000_000_000L
    };
    private static final long ZEROS = 0x3030_3030_3030_3030L;
    private static final int[] FOUR_DIGITS = fourDigits();

    private ShortestFloat() {}

    /** Takes a float's bits, and returns the position after the last byte written. */
    static int write(int bits, byte[] target, int position) {
        int size = bits & Integer.MAX_VALUE;
        if (size != 0 && (size < LEAST_BITS || size >= LIMIT_BITS)) {
            return writeRare(Float.intBitsToFloat(bits), target, position);
        }
        // Which bit of the fixed-point number is the float's last.
        int last = (size >>> 23) - (LEAST_BITS >>> 23);
        long fixed = size == 0 ? 0 : (long) ((size & 0x7f_ffff) | 0x80_0000) << last;
        long fraction = fixed & (ONE - 1);
        target[position] = '-';
        int at = whole((int) (fixed >>> POINT), target, position + (bits >>> 31));
        return fraction(fraction == 0 ? 0 : tenDecimals(fraction, last), target, at);
    }

    private static int writeRare(float value, byte[] target, int at) {
        byte[] text = NumberOutput.toString(value, true).getBytes(UTF_8);
        System.arraycopy(text, 0, target, at, text.length);
        return at + text.length;
    }

    /** The shortest fraction that reads back right, filled with zeros to ten digits. */
    private static long tenDecimals(long fraction, int last) {
        // The most decimals whose step is wider than the float's own: at most one such number reads back right.
        int decimals = ((POINT - last) * 1233) >> 12;
        long error = (fraction * POWERS[decimals]) << -POINT >> -POINT;
        // One more if it is too far off. This is the sign of a difference, since a branch here cannot be predicted.
        decimals += (int) (~(2 * Math.abs(error) - (POWERS[decimals] << last)) >>> 63);
        long scaled = fraction * POWERS[decimals];
        long nearestEven = (scaled + (ONE / 2 - 1) + (scaled >>> POINT & 1)) >>> POINT;
        return nearestEven * POWERS[10 - decimals];
    }

    /** Writes a number of up to eight digits. */
    static int whole(int value, byte[] target, int at) {
        long digits = value < 10_000 ? (long) FOUR_DIGITS[value] << 32 : eightDigits(value);
        int leadingZeros = Long.numberOfTrailingZeros(digits | 1L << 56) >> 3;
        Bytes.putI64(target, at, (digits >>> (8 * leadingZeros)) | ZEROS);
        return at + 8 - leadingZeros;
    }

    /** Writes the point, and the digits up to the last that is not zero. */
    private static int fraction(long tenDigits, byte[] target, int at) {
        int first = (int) (tenDigits / 100_000_000);
        long rest = eightDigits((int) (tenDigits - first * 100_000_000L));
        int pair = FOUR_DIGITS[first] >>> 16;
        Bytes.putI32(target, at, (pair | (int) ZEROS) << 8 | '.');
        Bytes.putI64(target, at + 3, rest | ZEROS);
        return rest == 0 && pair < 0x100 ? at + 2 : at + 11 - (Long.numberOfLeadingZeros(rest) >> 3);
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
