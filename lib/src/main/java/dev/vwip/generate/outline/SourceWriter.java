package dev.vwip.generate.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Builds indented source text. No blank line is doubled, or stands at either end of a block. */
public final class SourceWriter {
    private static final int WIDTH = 120;
    /** Whatever could end a line in one of the languages, or reorder the text round it. */
    private static final Pattern GAP = Pattern.compile("[\\p{Z}\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]+");

    private final StringBuilder text = new StringBuilder();
    private final String step;
    private int depth;
    private boolean atStart = true;
    private boolean blank;

    public SourceWriter(int indent) {
        step = " ".repeat(indent);
    }

    public SourceWriter line(String line) {
        text.append(blank && !atStart ? "\n" : "")
                .append(step.repeat(depth))
                .append(line)
                .append('\n');
        blank = false;
        atStart = false;
        return this;
    }

    public SourceWriter blank() {
        blank = true;
        return this;
    }

    /** Writes a line, and indents those after it. */
    public SourceWriter open(String line) {
        line(line);
        depth++;
        atStart = true;
        return this;
    }

    public SourceWriter close(String line) {
        depth--;
        blank = false;
        return line(line);
    }

    /** Writes an item on each line, with commas between them and {@code end} after the last. */
    public SourceWriter items(String indent, List<String> items, String end) {
        for (int i = 0; i < items.size(); i++) {
            line(indent + items.get(i) + (i < items.size() - 1 ? "," : end));
        }
        return this;
    }

    /** Writes paragraphs, already escaped, as a comment between <code>/**</code> and its end. */
    public SourceWriter starredComment(List<String> paragraphs) {
        List<String> lines = wrap(paragraphs, "/**  */".length());
        if (lines.size() == 1) {
            return line("/** " + lines.get(0) + " */");
        }
        line("/**");
        lines.forEach(each -> line((" * " + each).stripTrailing()));
        return line(" */");
    }

    /** The lines of paragraphs, with an empty one between two, and with room for so many more characters on each. */
    public List<String> wrap(List<String> paragraphs, int margin) {
        int room = WIDTH - depth * step.length() - margin;
        List<String> lines = new ArrayList<>();
        for (String paragraph : paragraphs) {
            if (!lines.isEmpty()) {
                lines.add("");
            }
            StringBuilder line = new StringBuilder();
            for (String word : GAP.split(paragraph, -1)) {
                if (!line.isEmpty() && line.length() + 1 + word.length() > room) {
                    lines.add(line.toString());
                    line.setLength(0);
                }
                line.append(line.isEmpty() || word.isEmpty() ? "" : " ").append(word);
            }
            lines.add(line.toString());
        }
        return lines;
    }

    /** A string literal that all three languages read alike. */
    public static String quote(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> literal.append('\\').append(c);
                case '\n' -> literal.append("\\n");
                case '\r' -> literal.append("\\r");
                default -> literal.append(c != ' ' && GAP.matcher("" + c).matches() ? "\\u%04x".formatted((int) c) : c);
            }
        }
        return literal.append('"').toString();
    }

    /** Escapes text for a comment that is read as XML or HTML. */
    public static String escapeMarkup(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
