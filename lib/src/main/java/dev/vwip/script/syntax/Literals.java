package dev.vwip.script.syntax;

import dev.vwip.wire.Vec3;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes values as they would be typed, whatever the locale. */
public final class Literals {

    private Literals() {}

    public static String decimal(double value, int places) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(places, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(value);
    }

    public static String point(Vec3 at) {
        return decimal(at.x(), 2) + "," + decimal(at.y(), 2) + "," + decimal(at.z(), 2);
    }

    public static String duration(Duration time) {
        return time.toMillis() < 1000
                ? decimal(time.toNanos() / 1e6, 1) + "ms"
                : decimal(time.toMillis() / 1e3, 3) + "s";
    }

    /** One word with this text, in quotes where it needs them. */
    public static String quoted(String word) {
        return word.matches("(?!--)[\\p{L}\\d_./~:+-]+") ? word : "\"" + word.replaceAll("[\"\\\\$]", "\\\\$0") + "\"";
    }

    /** Those that are not empty, with spaces between. */
    public static String words(String... words) {
        return Stream.of(words).filter(word -> !word.isEmpty()).collect(Collectors.joining(" "));
    }
}
