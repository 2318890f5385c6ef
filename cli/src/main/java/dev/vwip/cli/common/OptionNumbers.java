package dev.vwip.cli.common;

import java.math.BigDecimal;
import java.util.OptionalInt;

/** Reads the numbers in options. The caller says what was expected. */
public final class OptionNumbers {
    private OptionNumbers() {}

    /** Empty unless the text is a whole number from {@code least} to {@code most}. */
    public static OptionalInt whole(String text, int least, int most) {
        try {
            int number = Integer.parseInt(text);
            return number < least || number > most ? OptionalInt.empty() : OptionalInt.of(number);
        } catch (NumberFormatException e) {
            return OptionalInt.empty();
        }
    }

    /** NaN unless the text is a decimal number. {@link Float#parseFloat} would also take {@code 1f} and {@code 0x1p3}. */
    public static float decimal(String text) {
        try {
            return new BigDecimal(text.strip()).floatValue();
        } catch (NumberFormatException e) {
            return Float.NaN;
        }
    }

    /** Rewords picocli's complaint about a number, which ends in the name of a Java type. */
    public static String withoutJavaTypes(String complaint) {
        return complaint
                .replaceFirst("is not a (double|float)$", "is not a number such as 2.5")
                .replaceFirst("is not (an int|a long)$", "is not a whole number, or is too large");
    }
}
