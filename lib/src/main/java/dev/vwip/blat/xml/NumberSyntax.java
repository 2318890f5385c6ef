package dev.vwip.blat.xml;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Numbers as BLAT spells them, which is as XML Schema's {@code float} does, less INF and NaN. */
public final class NumberSyntax {
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan.*|inf|infinity|1\\.#.*)");

    private NumberSyntax() {}

    /** Returns the nearest float: infinite if the text is too large or names a non-number, NaN if it is no number. */
    public static float parse(char[] text, int length) {
        try {
            if (hasNoLetterButE(text, length)) {
                return NumberInput.parseFloat(text, 0, length, true);
            }
        } catch (NumberFormatException outOfOrder) {
            return Float.NaN;
        }
        return NOT_FINITE.matcher(new String(text, 0, length)).matches() ? Float.POSITIVE_INFINITY : Float.NaN;
    }

    /** The parser takes Java's spellings too, such as {@code 0x1p3} and {@code 1d}. */
    private static boolean hasNoLetterButE(char[] text, int length) {
        for (int i = 0; i < length; i++) {
            if (text[i] > '9' && text[i] != 'e' && text[i] != 'E') {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns a whole number, held within a billion of zero, or {@link Integer#MIN_VALUE} if the text is not one. The
     * libraries' parsers of integers take other scripts' digits, and cannot tell a large number from a malformed one.
     */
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

    public static String format(float[] values) {
        return IntStream.range(0, values.length)
                .mapToObj(i -> format(values[i]))
                .collect(Collectors.joining(" "));
    }
}
