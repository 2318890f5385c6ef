package dev.vwip.load.report;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.measure.TimeSeries;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lines over a run's time, as inline SVG. Its title and labels are ours, and need no escaping. */
final class Plot {
    private static final int LEFT = 44;
    private static final int RIGHT = 386;
    private static final int TOP = 10;
    private static final int BOTTOM = 150;

    private final String title;
    private final TimeSeries timeline;
    private final @Nullable TimeSeries baseline;
    private final double seconds;
    private final Map<String, ToDoubleFunction<TimeSeries.Point>> lines = new LinkedHashMap<>();

    /** A baseline's lines are dashed. */
    Plot(String title, TimeSeries timeline, @Nullable TimeSeries baseline) {
        this.title = title;
        this.timeline = timeline;
        this.baseline = baseline;
        this.seconds = Math.max(length(timeline), baseline == null ? 0 : length(baseline));
    }

    private static double length(TimeSeries series) {
        return Math.max(1, series.points().size()) * (double) series.intervalSeconds();
    }

    /** A value that is not finite leaves a gap. */
    Plot line(String label, ToDoubleFunction<TimeSeries.Point> value) {
        lines.put(label, value);
        return this;
    }

    void writeTo(StringBuilder html) {
        double highest = Stream.concat(Stream.of(timeline), Stream.ofNullable(baseline))
                .flatMap(series -> series.points().stream())
                .flatMapToDouble(point -> lines.values().stream().mapToDouble(value -> value.applyAsDouble(point)))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        double step = roundStep(Math.max(1, highest) / 5);
        double top = step * Math.ceil(Math.max(1, highest) / step);
        List<String> labels = List.copyOf(lines.keySet());
        html.append("<figure><figcaption><b>").append(title).append("</b>");
        labels.forEach(label -> html.append(format("<span class=\"line%d\">%s</span>", labels.indexOf(label), label)));
        html.append(format("</figcaption><svg viewBox=\"0 0 400 172\" role=\"img\" aria-label=\"%s\">%n", title));
        axes(html, step, top);
        for (int i = labels.size() - 1; i >= 0; i--) {
            ToDoubleFunction<TimeSeries.Point> value = requireNonNull(lines.get(labels.get(i)));
            if (baseline != null) {
                html.append(format("<path class=\"line%d baseline\" d=\"%s\"/>%n", i, path(baseline, value, top)));
            }
            html.append(format("<path class=\"line%d\" d=\"%s\"/>%n", i, path(timeline, value, top)));
        }
        html.append("</svg></figure>\n");
    }

    private void axes(StringBuilder svg, double step, double top) {
        for (int i = 0; i <= Math.round(top / step); i++) {
            double y = y(i * step, top);
            svg.append(format("<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"/>", LEFT, RIGHT, y, y));
            svg.append(format(
                    "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>%n", LEFT - 6, y + 4, brief(i * step)));
        }
        int unit = seconds > 600 ? 60 : 1;
        double timeStep = roundStep(Math.max(1, seconds / unit / 6));
        for (int i = 0; i * timeStep * unit <= seconds; i++) {
            svg.append(format(
                    "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s %s</text>%n",
                    x(i * timeStep * unit), BOTTOM + 17, brief(i * timeStep), unit == 1 ? "s" : "min"));
        }
    }

    /** Each point stands in the middle of its interval. One that stands alone is drawn as a dot. */
    private String path(TimeSeries series, ToDoubleFunction<TimeSeries.Point> value, double top) {
        double[] values = series.points().stream().mapToDouble(value).toArray();
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < values.length; i++) {
            if (Double.isFinite(values[i])) {
                boolean first = i == 0 || !Double.isFinite(values[i - 1]);
                double x = x((i + 0.5) * series.intervalSeconds());
                path.append(format("%s%.1f %.1f%s", first ? "M" : "L", x, y(values[i], top), first ? "h0" : ""));
            }
        }
        return path.toString();
    }

    private double x(double second) {
        return LEFT + (RIGHT - LEFT) * second / seconds;
    }

    private static double y(double value, double top) {
        return BOTTOM - (BOTTOM - TOP) * value / top;
    }

    /** The first of 1, 2, 5, 10, 20 and so on that is at least this. */
    private static double roundStep(double least) {
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    }

    private static String brief(double value) {
        int thousands = value < 1000 ? 0 : Math.min(3, (int) Math.log10(value) / 3);
        BigDecimal scaled =
                BigDecimal.valueOf(value).movePointLeft(3 * thousands).round(new MathContext(3));
        return scaled.stripTrailingZeros().toPlainString()
                + List.of("", "k", "M", "G").get(thousands);
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
