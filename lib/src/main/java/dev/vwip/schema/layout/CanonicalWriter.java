package dev.vwip.schema.layout;

import dev.vwip.schema.layout.Markup.Characters;
import dev.vwip.schema.layout.Markup.Remark;
import dev.vwip.schema.layout.Markup.Tagged;
import dev.vwip.schema.syntax.GrammarFilter;
import dev.vwip.schema.syntax.Lexicon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Writes markup in the layout that docs/guides/schemas.md describes. It changes only what the language ignores. */
final class CanonicalWriter {
    private static final String INDENT = "  ";
    /** A list of words is wrapped at this column. */
    private static final int WIDTH = 120;

    private static final Set<String> WORD_LISTS = Set.of("values", "nids", "names");

    private final StringBuilder out = new StringBuilder();

    /** An element with the remarks that go with it: those above it, and those that end its line. */
    private record Item(List<Markup> lines, List<Remark> trailing) {}

    private CanonicalWriter() {}

    static String write(MarkupReader file) {
        CanonicalWriter writer = new CanonicalWriter();
        writer.out.append("<?xml version=\"").append(file.xmlVersion).append("\" encoding=\"UTF-8\"?>");
        file.document.forEach(part -> writer.line(part, ""));
        return writer.out.append('\n').toString();
    }

    private void line(Markup part, String indent) {
        out.append('\n').append(indent);
        if (part instanceof Tagged element) {
            element(element, indent);
        } else {
            out.append(part instanceof Characters stray ? escape(Lexicon.trim(stray.text()), false) : source(part));
        }
    }

    private void element(Tagged element, String indent) {
        out.append('<').append(element.name());
        attributes(element, indent);
        if (element.content().stream().allMatch(CanonicalWriter::isBlank)) {
            out.append("/>");
            return;
        }
        out.append('>');
        if (GrammarFilter.children(element.name()).isEmpty()) {
            text(element, indent);
        } else {
            children(element, indent + INDENT);
            out.append('\n').append(indent);
        }
        out.append("</").append(element.name()).append('>');
    }

    /** The grammar's own come in its order, and then those for editors. */
    private void attributes(Tagged element, String indent) {
        List<String> known = GrammarFilter.attributes(element.name());
        List<String> names = new ArrayList<>(element.attributes().keySet());
        names.sort(Comparator.comparingInt(name -> rank(known, name)));
        for (String name : names) {
            String value = element.attributes().getOrDefault(name, "");
            out.append(' ').append(name).append("=\"");
            if (WORD_LISTS.contains(name)) {
                words(Lexicon.words(Lexicon.trim(value)), indent + INDENT + INDENT);
            } else {
                out.append(escape(known.contains(name) ? Lexicon.trim(value) : value, true));
            }
            out.append('"');
        }
    }

    private static int rank(List<String> order, String name) {
        return order.contains(name) ? order.indexOf(name) : order.size();
    }

    private void words(List<String> words, String indent) {
        for (int i = 0; i < words.size(); i++) {
            String word = escape(words.get(i), true);
            if (i > 0) {
                out.append(out.length() - out.lastIndexOf("\n") + word.length() > WIDTH ? "\n" + indent : " ");
            }
            out.append(word);
        }
    }

    private void children(Tagged parent, String indent) {
        List<Item> items = items(parent.content());
        if (parent.name().equals("property")) {
            List<String> order = GrammarFilter.children(parent.name());
            items.subList(1, items.size()).sort(Comparator.comparingInt(item -> rank(order, nameOf(item))));
        }
        for (Item item : items) {
            item.lines().forEach(part -> line(part, indent));
            item.trailing().forEach(remark -> out.append(' ').append(remark.source()));
        }
    }

    private static String nameOf(Item item) {
        return item.lines().get(item.lines().size() - 1) instanceof Tagged element ? element.name() : "";
    }

    /** The first stands for the start tag, and has no lines. The last may have no element. */
    private static List<Item> items(List<Markup> content) {
        List<Item> items = new ArrayList<>(List.of(new Item(List.of(), trailing(content, 0))));
        int written = items.get(0).trailing().size();
        List<Markup> lines = new ArrayList<>();
        for (int i = 0; i < content.size(); i++) {
            Markup part = content.get(i);
            if (part instanceof Remark && written > 0) {
                written--;
            } else if (!isBlank(part)) {
                lines.add(part);
            }
            if (part instanceof Tagged) {
                List<Remark> trailing = trailing(content, i + 1);
                written = trailing.size();
                items.add(new Item(lines, trailing));
                lines = new ArrayList<>();
            }
        }
        if (!lines.isEmpty()) {
            items.add(new Item(lines, List.of()));
        }
        return items;
    }

    /** The remarks after a tag, if nothing else follows them on its line. */
    private static List<Remark> trailing(List<Markup> content, int from) {
        List<Remark> remarks = new ArrayList<>();
        for (Markup part : content.subList(from, content.size())) {
            if (part instanceof Remark remark) {
                remarks.add(remark);
            } else if (!(part instanceof Characters gap)) {
                break;
            } else if (gap.text().contains("\n")
                    && Lexicon.trim(gap.text().substring(0, gap.text().indexOf('\n')))
                            .isEmpty()) {
                return remarks;
            } else if (!isBlank(gap)) {
                break;
            }
        }
        return List.of();
    }

    /** White space round a value means nothing, nor does that round each line of a doc. A remark stays where it is. */
    private void text(Tagged leaf, String indent) {
        List<Markup> content = leaf.content();
        if (leaf.name().equals("doc") && content.size() == 1 && content.get(0) instanceof Characters doc) {
            List<String> lines =
                    Lexicon.trim(doc.text()).lines().map(Lexicon::trim).toList();
            if (lines.size() > 1) {
                lines.forEach(
                        line -> out.append('\n').append(line.isEmpty() ? "" : indent + INDENT + escape(line, false)));
                out.append('\n').append(indent);
                return;
            }
        }
        StringBuilder all = new StringBuilder();
        content.forEach(part -> all.append(part instanceof Characters piece ? piece.text() : ""));
        String value = Lexicon.trim(all.toString());
        int at = -all.indexOf(value);
        for (Markup part : content) {
            if (part instanceof Characters piece) {
                int from = Math.max(0, Math.min(value.length(), at));
                at += piece.text().length();
                out.append(escape(value.substring(from, Math.max(from, Math.min(value.length(), at))), false));
            } else {
                out.append(source(part));
            }
        }
    }

    private static String source(Markup remark) {
        return ((Remark) remark).source();
    }

    private static boolean isBlank(Markup part) {
        return part instanceof Characters characters
                && Lexicon.trim(characters.text()).isEmpty();
    }

    /** Escapes whatever a parser would refuse, or would turn into a space or a line feed. */
    private static String escape(String text, boolean inAttribute) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '&' || c == '<') {
                escaped.append(c == '&' ? "&amp;" : "&lt;");
            } else if (inAttribute ? c == '"' : c == '>' && text.startsWith("]]", i - 2)) {
                escaped.append(inAttribute ? "&quot;" : "&gt;");
            } else if ((Character.isISOControl(c) && (inAttribute || (c != '\n' && c != '\t'))) || c == 0x2028) {
                escaped.append("&#").append((int) c).append(';');
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }
}
