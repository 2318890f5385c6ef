package dev.vwip.load.report;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A threshold's parts, and its verdict on a result. */
public record Criterion(String metric, String operator, String bound) {
    private static final Pattern FORM = Pattern.compile("([^<>=\\s]+)\\s*(<=|>=|==?|<|>)\\s*([^<>=]+)");

    /** Throws {@link IllegalArgumentException}, with a message for the user, on a wrong form or an unknown metric. */
    public static Criterion parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (text.length() > 200 || !parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a threshold such as latency.p99<100ms or delivered>=0.99");
        }
        Criterion criterion = new Criterion(parts.group(1), parts.group(2), parts.group(3));
        var unused = criterion.limit();
        return criterion;
    }

    private double limit() {
        return Metric.named(metric).unit().read(bound);
    }

    /** Every comparison with the NaN of a metric that has no samples is false. */
    boolean isMetBy(RunResult result) {
        double value = result.value(metric);
        return switch (operator) {
            case "<" -> value < limit();
            case "<=" -> value <= limit();
            case ">" -> value > limit();
            case ">=" -> value >= limit();
            default -> value == limit();
        };
    }

    String shown(RunResult result) {
        double value = result.value(metric);
        return Double.isNaN(value) ? "no samples" : Metric.named(metric).unit().show(value);
    }

    @Override
    public String toString() {
        return metric + operator + bound;
    }
}
