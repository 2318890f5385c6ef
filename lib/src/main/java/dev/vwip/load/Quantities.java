package dev.vwip.load;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers and shares as people type them. What is wrong is an {@link IllegalArgumentException}. */
public final class Quantities {
    private static final String NUMBER = "(\\d{1,15}(?:\\.\\d{1,15})?|\\.\\d{1,15})";
    private static final Pattern SHARE = Pattern.compile(NUMBER + " ?(%?)");

    private Quantities() {}

    /** Reads {@code 2%} or {@code 0.02}. */
    public static double share(String text) {
        Matcher parts = SHARE.matcher(text);
        if (parts.matches()) {
            BigDecimal share =
                    new BigDecimal(parts.group(1)).movePointLeft(parts.group(2).isEmpty() ? 0 : 2);
            if (share.compareTo(BigDecimal.ONE) <= 0) {
                return share.doubleValue();
            }
        }
        throw new IllegalArgumentException("'" + text + "' is not a share from 0 to 1, or from 0% to 100%");
    }

    public static double number(String text) {
        if (!text.matches("[-+]?" + NUMBER)) {
            throw new IllegalArgumentException("'" + text + "' is not a number such as 12 or 1.5");
        }
        return Double.parseDouble(text);
    }
}
