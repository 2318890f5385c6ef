package dev.vwip.script.render;

import dev.vwip.io.text.Printable;
import dev.vwip.script.syntax.Literals;
import dev.vwip.wire.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A framed grid of characters that shows a piece of the X-Z plane. A cell is twice as tall as it is wide. */
final class CharacterGrid {
    private static final int CIRCLE_POINTS = 360;

    /** From here on are the characters that take two cells. */
    private static final int FIRST_WIDE = 0x1100;

    private final char[][] cells;
    private final boolean[][] taken;
    private final int columns;
    private final int rows;
    private final Vec3 middle;
    private final double metresPerColumn;

    /** The size includes the frame. The scale is the largest that shows so many metres to each side of the middle. */
    CharacterGrid(int outerColumns, int outerRows, Vec3 middle, double metresInX, double metresInZ) {
        this.middle = middle;
        columns = Math.max(3, outerColumns - 2);
        rows = Math.max(3, outerRows - 2);
        metresPerColumn =
                Math.max(metresInX / Math.max(1, (columns - 1) / 2), metresInZ / Math.max(1, (rows - 1) / 2) / 2);
        cells = new char[rows][columns];
        taken = new boolean[rows][columns];
        Stream.of(cells).forEach(row -> Arrays.fill(row, ' '));
    }

    private long column(double x) {
        return cell((x - middle.x()) / metresPerColumn, columns);
    }

    private long row(double z) {
        return cell((z - middle.z()) / metresPerColumn / 2, rows);
    }

    private static long cell(double fromMiddle, int count) {
        return (long) (int) Math.rint(fromMiddle) + count / 2;
    }

    private boolean isInside(long row, long column) {
        return row >= 0 && row < rows && column >= 0 && column < columns;
    }

    private void put(long row, long column, char c, boolean solid) {
        if (isInside(row, column)) {
            cells[(int) row][(int) column] = c;
            taken[(int) row][(int) column] = solid;
        }
    }

    /** Follows only the arc that can be on the grid, so that the edge of a huge circle is as dense as a small one. */
    void circle(Vec3 centre, double radius, char c) {
        double towardsMiddle = Math.atan2(middle.z() - centre.z(), middle.x() - centre.x());
        double halfArc = Math.min(Math.PI, Math.hypot(columns, 2.0 * rows) * metresPerColumn * Math.PI / 2 / radius);
        for (int i = 0; i <= CIRCLE_POINTS && radius > 0; i++) {
            double angle = towardsMiddle + halfArc * (2.0 * i / CIRCLE_POINTS - 1);
            put(row(centre.z() + radius * Math.sin(angle)), column(centre.x() + radius * Math.cos(angle)), c, false);
        }
    }

    void mark(Vec3 at, char c) {
        put(row(at.z()), column(at.x()), c, true);
    }

    /** Writes a name beside a mark, on whichever side has room. */
    void label(Vec3 at, String name) {
        long row = row(at.z());
        long column = column(at.x());
        String text = narrow(name);
        if (isInside(row, column) && !write(row, column + 1, " " + text + " ")) {
            write(row, column - text.length() - 2, " " + text + " ");
        }
    }

    /** Writes a name centred on a point, if there is room. */
    void caption(Vec3 at, String name) {
        String text = narrow(name);
        write(row(at.z()), column(at.x()) - text.length() / 2, text);
    }

    private boolean write(long row, long column, String text) {
        boolean free = IntStream.range(0, text.length())
                .allMatch(i -> isInside(row, column + i) && !taken[(int) row][(int) column + i]);
        for (int i = 0; free && i < text.length(); i++) {
            put(row, column + i, text.charAt(i), true);
        }
        return free;
    }

    private static String narrow(String name) {
        return Printable.escape(name)
                .codePoints()
                .mapToObj(c -> c < FIRST_WIDE && Character.getType(c) != Character.NON_SPACING_MARK
                        ? Character.toString(c)
                        : "?")
                .collect(Collectors.joining());
    }

    /** The lines are heavy, because JLine turns light ones into a character set that not every terminal has. */
    List<String> framed(String title) {
        List<String> lines = new ArrayList<>(List.of("┏" + rule(title) + "┓"));
        Stream.of(cells).forEach(row -> lines.add("┃" + new String(row) + "┃"));
        lines.add("┗" + rule(Literals.decimal(columns * metresPerColumn, 0) + " m wide") + "┛");
        return lines;
    }

    private String rule(String text) {
        return ("━ " + text + " " + "━".repeat(columns)).substring(0, columns);
    }
}
