package dev.vwip.diagnostic;

import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.io.Writer;

/** A report for a terminal. */
final class TextForm {
    /** A long line is cut to this many characters on each side of the caret. */
    private static final int CONTEXT = 80;

    private final Writer out;
    private final boolean colour;

    TextForm(Writer out, boolean colour) {
        this.out = out;
        this.colour = colour;
    }

    void write(Report report) throws IOException {
        for (Diagnostic finding : report.diagnostics()) {
            String style = finding.severity() == Severity.ERROR ? "1;31" : "1;33";
            out.write(paint("1", Printable.escape(finding.place()) + ":") + " "
                    + paint(style, finding.severity().label() + ":") + " " + Printable.escape(finding.message())
                    + " [" + finding.rule() + "]\n");
            if (!finding.sourceLine().isBlank()) {
                excerpt(finding, style);
            }
        }
    }

    private void excerpt(Diagnostic finding, String style) throws IOException {
        String line = finding.sourceLine();
        int caret = Math.max(0, Math.min(line.length(), finding.column() - 1));
        int from = Math.max(0, caret - CONTEXT);
        int to = Math.min(line.length(), caret + CONTEXT);
        String before = (from > 0 ? "..." : "") + shown(line.substring(from, caret));
        String after = shown(line.substring(caret, to)) + (to < line.length() ? "..." : "");
        String number = Integer.toString(finding.line());
        out.write("  " + number + " | " + before + after + "\n");
        out.write("  " + " ".repeat(number.length()) + " | " + " ".repeat(cells(before)) + paint(style, "^") + "\n");
    }

    private static String shown(String source) {
        return Printable.escape(source.replace("\t", "    "));
    }

    private static int cells(String text) {
        int cells = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int c = text.codePointAt(i);
            cells += Character.getType(c) == Character.NON_SPACING_MARK ? 0 : isWide(c) ? 2 : 1;
        }
        return cells;
    }

    /** The main East Asian and emoji blocks, which take two cells of a terminal. */
    private static boolean isWide(int c) {
        return (c >= 0x2e80 && c <= 0xd7a3) || (c >= 0xff01 && c <= 0xff60) || (c >= 0x1f300 && c <= 0x3ffff);
    }

    private String paint(String style, String text) {
        return colour ? "\033[" + style + "m" + text + "\033[0m" : text;
    }
}
