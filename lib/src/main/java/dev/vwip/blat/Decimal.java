package dev.vwip.blat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Numbers as BLAT spells them, which is as XML Schema's {@code float} does, less INF and NaN. */
final class Decimal {
    private static final double[] POWERS =
            IntStream.rangeClosed(0, 22).mapToDouble(n -> Math.pow(10, n)).toArray();
    private static final Pattern GRAMMAR = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan.*|inf|infinity|1\\.#.*)");

    private Decimal() {}

    /** Returns the nearest float: infinite if the text is too large or names a non-number, NaN if it is no number. */
    static float parse(char[] text, int length) {
        float plain = parsePlain(text, length);
        if (!Float.isNaN(plain)) {
            return plain;
        }
        String token = new String(text, 0, length);
        if (GRAMMAR.matcher(token).matches()) {
            return Float.parseFloat(token);
        }
        return NOT_FINITE.matcher(token).matches() ? Float.POSITIVE_INFINITY : Float.NaN;
    }

    /** Up to 15 digits and a point: one exact division, unless that lands halfway between two floats. Else NaN. */
    private static float parsePlain(char[] text, int length) {
        int start = text[0] == '-' ? 1 : 0;
        int point = -1;
        long digits = 0;
        for (int i = start; i < length; i++) {
            char c = text[i];
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
            } else if (c == '.' && point < 0) {
                point = i;
            } else {
                return Float.NaN;
            }
        }
        int count = length - start - (point < 0 ? 0 : 1);
        if (count == 0 || count > 15) {
            return Float.NaN;
        }
        double value = digits / POWERS[point < 0 ? 0 : length - 1 - point];
        boolean halfway = (Double.doubleToRawLongBits(value) & 0x1fff_ffff) == 0x1000_0000;
        return halfway ? Float.NaN : (float) (start == 1 ? -value : value);
    }

    /** Returns a whole number, held within a billion of zero, or {@link Integer#MIN_VALUE} if the text is not one. */
    static int parseWhole(char[] text, int length) {
        int start = text[0] == '-' || text[0] == '+' ? 1 : 0;
        long value = 0;
        for (int i = start; i < length; i++) {
            if (text[i] < '0' || text[i] > '9') {
                return Integer.MIN_VALUE;
            }
            value = Math.min(value * 10 + (text[i] - '0'), 1_000_000_000);
        }
        return start == length ? Integer.MIN_VALUE : (int) (text[0] == '-' ? -value : value);
    }

    /** The fewest digits that parse to the same float, which Java 17's own conversion does not always give. */
    static String format(float value) {
        if (value == 0) {
            return "0";
        }
        BigDecimal digits = new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < 9) {
            return digits.toPlainString();
        }
        return digits.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }

    static String format(float[] values) {
        return IntStream.range(0, values.length)
                .mapToObj(i -> format(values[i]))
                .collect(Collectors.joining(" "));
    }
}
