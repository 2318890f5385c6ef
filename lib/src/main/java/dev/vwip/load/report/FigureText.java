package dev.vwip.load.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** How a result writes its figures. NaN, which stands for no samples, is a dash. */
public final class FigureText {
    private FigureText() {}

    public static String count(double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%,.0f", value);
    }

    /** With at least three significant digits, down to a hundredth. */
    static String figure(double value) {
        return Double.isNaN(value) || value >= 100
                ? count(value)
                : String.format(Locale.ROOT, value >= 10 ? "%.1f" : "%.2f", value);
    }

    public static String millis(double value) {
        return Double.isNaN(value) ? "-" : figure(value) + " ms";
    }

    /** Rounds down, so that 100.00% means all. */
    public static String percent(double share) {
        return Double.isNaN(share)
                ? "-"
                : BigDecimal.valueOf(share).movePointRight(2).setScale(2, RoundingMode.DOWN) + "%";
    }
}
