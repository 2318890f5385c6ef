package dev.vwip.script;

import static dev.vwip.io.Plural.counted;

import dev.vwip.io.Printable;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How values are written for people. Nothing here depends on the locale. */
final class Texts {
    static final Comparator<List<String>> BY_FIRST_CELL = Comparator.comparing(row -> row.get(0));

    private Texts() {}

    static String speech(boolean extended) {
        return extended ? "extended MXP" : "MXP 0.5";
    }

    static String decimal(double value, int places) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(places, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(value);
    }

    /** As it would be typed. */
    static String point(Vec3 at) {
        return decimal(at.x(), 2) + "," + decimal(at.y(), 2) + "," + decimal(at.z(), 2);
    }

    static String duration(Duration time) {
        return time.toMillis() < 1000
                ? decimal(time.toNanos() / 1e6, 1) + "ms"
                : decimal(time.toMillis() / 1e3, 3) + "s";
    }

    static String shortId(UUID id) {
        return id.toString().substring(0, 8);
    }

    static String name(Snapshot object) {
        return object.name().isEmpty() ? shortId(object.id()) : object.name();
    }

    static String payload(Payload payload) {
        return payload.asText()
                .orElseGet(() -> payload.data().length == 0
                        ? ""
                        : "(" + counted(payload.data().length, "byte") + " of " + payload.dialect() + ")");
    }

    /** Those that are not empty, with spaces between. */
    static String words(String... words) {
        return Stream.of(words).filter(word -> !word.isEmpty()).collect(Collectors.joining(" "));
    }

    /** Rows as lines, with their cells escaped and in columns. */
    static List<String> columns(List<List<String>> rows) {
        List<List<String>> safe = rows.stream()
                .map(row -> row.stream().map(Printable::escape).toList())
                .toList();
        Map<Integer, Integer> widths = new HashMap<>();
        safe.forEach(row -> IntStream.range(0, row.size())
                .forEach(i -> widths.merge(i, row.get(i).length(), Math::max)));
        return safe.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> row.get(i)
                                + " "
                                        .repeat(widths.getOrDefault(i, 0)
                                                - row.get(i).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }
}
