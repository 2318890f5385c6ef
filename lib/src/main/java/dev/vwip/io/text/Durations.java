package dev.vwip.io.text;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a length of time as scripts, scenarios and options write it. */
public final class Durations {
    private static final Pattern PART = Pattern.compile("\\G(\\d++\\.?\\d*+|\\.\\d++) ?(us|ms|s|m|h) ?");
    private static final Map<String, Double> UNIT_NANOS =
            Map.of("us", 1e3, "ms", 1e6, "s", 1e9, "m", 6e10, "h", 3.6e12);

    private Durations() {}

    /**
     * Reads {@code 250ms}, {@code 1.5s} or {@code 1h30m}, of up to a year. Only 0 needs no unit.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Duration parse(String text) {
        return parse(text, 1);
    }

    /** As {@link #parse(String)}, up to so many years of 365 days. A {@code long} of nanoseconds holds 292. */
    public static Duration parse(String text, int mostYears) {
        double nanos = 0;
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            nanos += Double.parseDouble(part.group(1)) * requireNonNull(UNIT_NANOS.get(part.group(2)));
        }
        if (!text.equals("0") && (end == 0 || end < text.length())) {
            throw new IllegalArgumentException("'" + text + "' is not a time such as 250ms, 10s or 1m30s");
        }
        if (nanos > Duration.ofDays(365L * mostYears).toNanos()) {
            throw new IllegalArgumentException(
                    "a time may be " + (mostYears == 1 ? "a year" : mostYears + " years") + " at most");
        }
        return Duration.ofNanos(Math.round(nanos));
    }
}
