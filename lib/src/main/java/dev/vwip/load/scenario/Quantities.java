package dev.vwip.load.scenario;

import java.math.BigDecimal;

/** Reads numbers and shares as people type them. What is wrong is an {@link IllegalArgumentException}. */
public final class Quantities {
    private static final int MAX_LENGTH = 40;

    private Quantities() {}

    /** Reads {@code 2%} or {@code 0.02}. */
    public static double share(String text) {
        double share = decimal(text.replaceFirst(" ?%$", "e-2"));
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("'" + text + "' is not a share from 0 to 1, or from 0% to 100%");
        }
        return share;
    }

    public static double number(String text) {
        double number = decimal(text);
        if (!Double.isFinite(number)) {
            throw new IllegalArgumentException("'" + text + "' is not a number such as 12 or 1.5");
        }
        return number;
    }

    /** NaN for anything else, the hex and the suffixes that {@code Double} would take included. */
    private static double decimal(String text) {
        try {
            return text.length() > MAX_LENGTH ? Double.NaN : new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    static int participants(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("'" + text + "' is not a number of participants, such as 1500");
        }
        return Integer.parseInt(text);
    }

    /** Reads {@code 10%}, {@code 150%} or {@code 0.1}. A bare number above 1 is refused, since its % may have been left out. */
    public static double tolerance(String text) {
        double share = decimal(text.replaceFirst(" ?%$", "e-2"));
        if (!(share >= 0 && share <= (text.endsWith("%") ? 1e6 : 1))) {
            throw new IllegalArgumentException("'" + text + "' is not a tolerance such as 10% or 0.1");
        }
        return share;
    }
}
