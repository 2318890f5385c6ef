package dev.vwip.load;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition on a result, such as {@code latency.p99<100ms} or {@code delivered>=0.99}. With no samples it fails. */
public final class Threshold {
    private static final Pattern FORM = Pattern.compile("([^<>=\\s]+)\\s*(<=|>=|==?|<|>)\\s*([^<>=]+)");

    /** What it means for a bubble to hold a crowd. */
    static final List<Threshold> HOLDS = List.of(parse("delivered>=0.99"), parse("latency.p99<=100ms"));

    final Metric metric;

    private final String operator;
    private final double bound;
    private final String text;

    private Threshold(String name, String operator, String bound) {
        this.metric = Metric.named(name);
        this.operator = operator;
        this.bound = metric.unit().read(bound);
        this.text = name + operator + bound;
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, on a wrong form or an unknown metric. */
    public static Threshold parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (text.length() > 200 || !parts.matches()) {
            throw new IllegalArgumentException(
                    "'" + text + "' is not a threshold such as latency.p99<100ms or delivered>=0.99");
        }
        return new Threshold(parts.group(1), parts.group(2), parts.group(3));
    }

    static List<Threshold> union(List<Threshold> some, List<Threshold> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }

    /** Every comparison with the NaN of a metric that has no samples is false. */
    boolean isMetBy(LoadResult result) {
        double value = value(result);
        return switch (operator) {
            case "<" -> value < bound;
            case "<=" -> value <= bound;
            case ">" -> value > bound;
            case ">=" -> value >= bound;
            default -> value == bound;
        };
    }

    double value(LoadResult result) {
        return metric.reading().applyAsDouble(result);
    }

    String shown(LoadResult result) {
        return Double.isNaN(value(result)) ? "no samples" : metric.unit().show(value(result));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Threshold that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
