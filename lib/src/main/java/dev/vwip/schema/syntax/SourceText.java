package dev.vwip.schema.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds places in an XML file. A SAX parser knows only where a tag ends, so the reader numbers the start and end tags
 * as they come (an empty-element tag is both), and this finds a numbered tag, its attributes and the text after it.
 * Nothing is scanned until a place is asked for.
 */
public final class SourceText {
    private record Span(int begin, int end) {}

    private final String text;
    private final List<Span> tags = new ArrayList<>();
    private final List<Integer> lineStarts = new ArrayList<>();
    private final Map<Integer, String> lines = new HashMap<>();

    public SourceText(String text) {
        this.text = text.replace("\r\n", "\n").replace('\r', '\n');
    }

    public String text() {
        return text;
    }

    /** The name of the first element without its prefix, or empty. */
    public String rootName() {
        int end = Math.min(text.length(), tag(0) + 1);
        int begin = end;
        while (end < text.length() && " \t\n/>".indexOf(text.charAt(end)) < 0) {
            begin = text.charAt(end++) == ':' ? end : begin;
        }
        return text.substring(begin, end);
    }

    public int tag(int number) {
        return span(number).begin();
    }

    /** Where an attribute's name starts, or else its tag. */
    public int attribute(int tag, String name) {
        Span span = span(tag);
        for (int at = span.begin() + 1; at < span.end(); at = stepInTag(at)) {
            if (text.charAt(at - 1) <= ' '
                    && text.startsWith(name, at)
                    && text.startsWith("=", skipPadding(at + name.length()))) {
                return at;
            }
        }
        return span.begin();
    }

    /** Where the text after a tag starts, or else the tag. */
    int textAfter(int tag) {
        int at = skipPadding(span(tag).end());
        while (text.startsWith("<!--", at) || text.startsWith("<?", at)) {
            at = skipPadding(endOfMarkup(at));
        }
        return at == tag(tag + 1) || span(tag).end() > tag(tag + 1) ? tag(tag) : at;
    }

    int offset(int line, int column) {
        int start = lineStarts().get(Math.max(1, Math.min(line, lineStarts().size())) - 1);
        return Math.min(
                start + Math.max(column, 1) - 1, start + lineText(line(start)).length());
    }

    int line(int offset) {
        int found = Collections.binarySearch(lineStarts(), offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    int column(int offset) {
        return offset - lineStarts().get(line(offset) - 1) + 1;
    }

    /** Findings on one line share one string, which matters where a whole file is one line. */
    String lineText(int line) {
        if (!lines.containsKey(line)) {
            int end = line < lineStarts().size() ? lineStarts().get(line) - 1 : text.length();
            lines.put(line, text.substring(lineStarts().get(line - 1), end));
        }
        return lines.getOrDefault(line, "");
    }

    private List<Integer> lineStarts() {
        if (lineStarts.isEmpty()) {
            lineStarts.add(0);
            for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
                lineStarts.add(at + 1);
            }
        }
        return lineStarts;
    }

    private Span span(int number) {
        int at = tags.isEmpty() ? 0 : tags.get(tags.size() - 1).end();
        while (tags.size() <= number && (at = text.indexOf('<', at)) >= 0) {
            Span span = new Span(at, endOfMarkup(at));
            if (!text.startsWith("<!", at) && !text.startsWith("<?", at)) {
                tags.addAll(Collections.nCopies(text.startsWith("/>", span.end() - 2) ? 2 : 1, span));
            }
            at = span.end();
        }
        return number < tags.size() ? tags.get(number) : new Span(text.length(), text.length());
    }

    private int endOfMarkup(int begin) {
        if (text.startsWith("<!--", begin)) {
            return after("-->", begin + 4);
        }
        if (text.startsWith("<![CDATA[", begin) || text.startsWith("<?", begin)) {
            return after(text.charAt(begin + 1) == '?' ? "?>" : "]]>", begin + 2);
        }
        int at = begin;
        while (at < text.length() && text.charAt(at) != '>') {
            at = stepInTag(at);
        }
        return Math.min(at + 1, text.length());
    }

    private int stepInTag(int at) {
        char c = text.charAt(at);
        return c == '"' || c == '\'' ? after(String.valueOf(c), at + 1) : at + 1;
    }

    private int after(String closer, int from) {
        int at = text.indexOf(closer, from);
        return at < 0 ? text.length() : at + closer.length();
    }

    private int skipPadding(int from) {
        int at = from;
        while (at < text.length() && Lexicon.isPadding(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
