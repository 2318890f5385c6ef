package dev.vwip.script.render;

import dev.vwip.io.text.Printable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows of text in columns. */
public final class TextTable {
    public static final Comparator<List<String>> BY_FIRST_CELL = Comparator.comparing(row -> row.get(0));

    private TextTable() {}

    /** Rows as lines, with their cells escaped and in columns. */
    public static List<String> lines(List<List<String>> rows) {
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
