package dev.vwip.blat.xml;

import dev.vwip.blat.model.BlatLimits;
import dev.vwip.io.text.Excerpt;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Locale;

/** The text of an element that is a list of numbers, checked as it streams past and kept only if asked. */
final class NumberListReader implements ElementHandler {
    /** What the numbers must be, besides finite. */
    enum Kind {
        ANY,
        /** From 0 to 1. */
        FRACTION,
        /** No row is all zeros. */
        DIRECTION,
        /** Not negative, and no row is all zeros. */
        WEIGHT,
        /** Not negative, and increasing. */
        TIME,
        INDEX
    }

    /**
     * @param rows 0 if the declared count was itself wrong
     * @param rowName what a row is called, in the plural
     * @param vertices how many the indices choose among; 0 if they are not of vertices, or that is unknown
     */
    record Shape(Kind kind, int rows, String rowName, int width, int vertices) {
        Shape(Kind kind, int rows, String rowName, int width) {
            this(kind, rows, rowName, width, 0);
        }

        long size() {
            return (long) rows * width;
        }
    }

    private final StartTag tag;
    private final Shape shape;
    private final XmlErrors errors;
    private final boolean keep;
    private final char[] token = new char[BlatLimits.NUMBER_CHARS];
    private int tokenLength;
    private int tokenLine;
    private int tokenColumn;
    private final FloatArrayList values = new FloatArrayList(0);
    private long count;
    private int inRow;
    private boolean rowIsZero = true;
    private boolean unreadable;
    private float previous = -1;

    private int largestIndex = -1;
    private LineAndColumn largestIndexPlace;

    NumberListReader(StartTag tag, Shape shape, XmlErrors errors, boolean keep) {
        this.tag = tag;
        this.shape = shape;
        this.errors = errors;
        this.keep = keep;
        this.largestIndexPlace = tag.place;
    }

    int largestIndex() {
        return largestIndex;
    }

    LineAndColumn largestIndexPlace() {
        return largestIndexPlace;
    }

    /** The numbers, or none if they were not kept. */
    float[] values() {
        values.trim();
        return values.elements();
    }

    void text(char[] text, int start, int length, int firstLine, int firstColumn) {
        int line = firstLine;
        int lineStart = start - firstColumn + 1;
        for (int i = start; i < start + length; i++) {
            char c = text[i];
            if (c <= ' ') {
                endToken();
                if (c == '\n') {
                    line++;
                    lineStart = i + 1;
                }
            } else if (tokenLength == token.length) {
                throw errors.fatal(
                        place(),
                        "bad-number",
                        quoted() + " is longer than the " + token.length + " characters that a number may have");
            } else {
                if (tokenLength == 0) {
                    tokenLine = line;
                    tokenColumn = i - lineStart + 1;
                }
                token[tokenLength++] = c;
            }
        }
    }

    private void endToken() {
        if (tokenLength == 0) {
            return;
        }
        float value = shape.kind() == Kind.INDEX ? index() : number();
        if (keep && count < shape.size()) {
            values.add(value);
        }
        count++;
        tokenLength = 0;
    }

    private int index() {
        int index = NumberSyntax.parseWhole(token, tokenLength);
        if (index == Integer.MIN_VALUE) {
            unreadable = true;
            errors.add(place(), "bad-number", quoted() + " in <" + tag.name + "> is not a whole number");
        } else if (index < 0 || (shape.vertices() > 0 && index >= shape.vertices())) {
            String range = index < 0
                    ? "indices count from 0"
                    : "the mesh has " + shape.vertices() + " vertices, counted from 0";
            errors.add(
                    place(),
                    "index-out-of-range",
                    "index " + new String(token, 0, tokenLength) + " is out of range: " + range);
        } else if (index > largestIndex) {
            largestIndex = index;
            largestIndexPlace = place();
        }
        return index;
    }

    private float number() {
        float value = NumberSyntax.parse(token, tokenLength);
        if (!Float.isFinite(value)) {
            unreadable |= Float.isNaN(value);
            reportBad(errors, place(), new String(token, 0, tokenLength), value, "<" + tag.name + ">");
        } else if (shape.kind() != Kind.ANY) {
            checkRange(value);
        }
        if (shape.kind() == Kind.DIRECTION || shape.kind() == Kind.WEIGHT) {
            checkRow(value);
        }
        return value;
    }

    private void checkRange(float value) {
        if (shape.kind() == Kind.FRACTION && (value < 0 || value > 1)) {
            errors.add(place(), "invalid-value", quoted() + " in <" + tag.name + "> is not from 0 to 1");
        } else if (shape.kind() != Kind.DIRECTION && value < 0) {
            errors.add(place(), "invalid-value", quoted() + " in <" + tag.name + "> is negative");
        } else if (shape.kind() == Kind.TIME && value <= previous) {
            errors.add(
                    place(),
                    "key-order",
                    "key time " + NumberSyntax.format(value) + " is not after the one before it, "
                            + NumberSyntax.format(previous));
        }
        previous = value;
    }

    private void checkRow(float value) {
        rowIsZero &= value == 0;
        if (++inRow == shape.width()) {
            if (rowIsZero) {
                errors.add(
                        place(),
                        "invalid-value",
                        "row " + count / shape.width() + " of <" + tag.name + ">, counted from 0, is all zeros");
            }
            inRow = 0;
            rowIsZero = true;
        }
    }

    @Override
    public void end() {
        endToken();
        if (count != shape.size() && shape.size() > 0 && !unreadable) {
            tag.error(
                    "count-mismatch",
                    "<" + tag.name + "> has " + count + " numbers, but " + shape.rowName() + "=\"" + shape.rows()
                            + "\" calls for " + shape.size());
        }
    }

    static void reportBad(XmlErrors errors, LineAndColumn place, String text, float parsed, String where) {
        String subject = Excerpt.quoted(text) + " in " + where;
        if (Float.isInfinite(parsed)) {
            errors.add(place, "not-finite", subject + " is not a finite 32-bit number");
        } else {
            errors.add(place, "bad-number", subject + " is not a number" + hint(text));
        }
    }

    private static String hint(String text) {
        if (text.contains(",")) {
            return ": write a point for decimals, and spaces between numbers";
        }
        return text.chars()
                .filter(c -> c > '~')
                .mapToObj(c -> String.format(Locale.ROOT, ": it has the character U+%04X", c))
                .findFirst()
                .orElse("");
    }

    private LineAndColumn place() {
        return new LineAndColumn(tokenLine, tokenColumn);
    }

    private String quoted() {
        return Excerpt.quoted(new String(token, 0, tokenLength));
    }
}
