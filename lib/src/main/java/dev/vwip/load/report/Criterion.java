package dev.vwip.load.report;

import dev.vwip.diagnostic.spelling.NearMiss;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A threshold's parts, and its verdict on a result. */
public record Criterion(String metric, String operator, String bound) {
    private static final Pattern FORM = Pattern.compile("(?:(.+):\\s*)?([^<>=:\\s]+)\\s*(<=|>=|==?|<|>)\\s*([^<>=]+)");

    /** Throws {@link IllegalArgumentException}, with a message for the user, on a wrong form or an unknown metric. */
    public static Criterion parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (text.length() > 200 || !parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a threshold such as latency.p99<100ms or delivered>=0.99");
        }
        Criterion criterion = new Criterion(
                (parts.group(1) == null ? "" : parts.group(1).strip() + ":") + parts.group(2),
                parts.group(3),
                parts.group(4));
        var unused = criterion.limit();
        return criterion;
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, if it is about another group. */
    public void requireGroupAmong(Collection<String> groups) {
        String group = Metric.named(metric).group();
        if (!group.isEmpty() && !groups.contains(group)) {
            String hint = NearMiss.hint(group, groups);
            throw new IllegalArgumentException("there is no group '" + group + "'"
                    + (hint.isEmpty() && !groups.isEmpty() ? "; there are " + String.join(", ", groups) : hint));
        }
    }

    /** The name of the timer that it is about, if it is about one. */
    public Optional<String> timer() {
        return Optional.of(Metric.named(metric).key())
                .filter(key -> key.startsWith("timer."))
                .map(key -> key.split("\\.", 3)[1]);
    }

    /** Whether the rest of a run cannot make up for what it has, if its samples grow to so many times their number. */
    boolean isLost(RunResult soFar, double growth) {
        double floor = Metric.named(metric).floor(soFar, growth);
        double ceiling = Metric.named(metric).ceiling(soFar, growth);
        return switch (operator) {
            case "<" -> floor >= limit();
            case "<=" -> floor > limit();
            case ">" -> ceiling <= limit();
            case ">=" -> ceiling < limit();
            default -> floor > limit() || ceiling < limit();
        };
    }

    private double limit() {
        return Metric.named(metric).unit().read(bound);
    }

    /** Every comparison with the NaN of a metric that has no samples is false. */
    boolean isMetBy(RunResult result) {
        double value = result.value(metric);
        return !toString().equals(result.conditions().lostThreshold())
                && switch (operator) {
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
