package dev.vwip.load;

import dev.vwip.load.report.FigureText;

/**
 * One run of a search for the largest crowd. A figure with no samples is NaN.
 *
 * @param lagP99Ms the generator's own lag
 */
public record Trial(int participants, boolean passed, double delivered, double p99Ms, double lagP99Ms) {
    /** All of it, on one line. */
    public String line() {
        return FigureText.count(participants) + " participants " + (passed ? "pass" : "fail") + ": delivered "
                + FigureText.percent(delivered) + ", p99 " + FigureText.millis(p99Ms) + ", generator lag "
                + FigureText.millis(lagP99Ms);
    }
}
