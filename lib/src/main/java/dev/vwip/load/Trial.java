package dev.vwip.load;

/**
 * One run of a search for the largest crowd. A figure with no samples is NaN.
 *
 * @param lagP99Ms the generator's own lag
 */
public record Trial(int participants, boolean passed, double delivered, double p99Ms, double lagP99Ms) {
    /** All of it, on one line. */
    public String line() {
        return Quantities.count(participants) + " participants " + (passed ? "pass" : "fail") + ": delivered "
                + Quantities.percent(delivered) + ", p99 " + Quantities.millis(p99Ms) + ", generator lag "
                + Quantities.millis(lagP99Ms);
    }
}
