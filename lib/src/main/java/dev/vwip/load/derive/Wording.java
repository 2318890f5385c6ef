package dev.vwip.load.derive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.script.syntax.Literals;
import dev.vwip.table.Table;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Writes recorded values so that a script or YAML reads them as text, whatever a peer put in them. */
final class Wording {
    private static final Pattern UNWRITABLE =
            Pattern.compile("[\\p{Cc}\\x{2028}-\\x{202e}\\x{2066}-\\x{2069}\\x{fffe}\\x{ffff}]");

    private Wording() {}

    static String word(String text) {
        return Literals.quoted(printable(text));
    }

    static String setting(String name, String value) {
        if (!name.matches("(?!--)[\\w.:-]+")) {
            return word(name + "=" + value);
        }
        return name + "="
                + (value.matches("[\\d.,-]+")
                        ? value
                        : value.contains("\"") && !value.contains("'") ? "'" + printable(value) + "'" : word(value));
    }

    static String yaml(String text) {
        return text.matches("(?!(?i)null$)\\w[\\w.-]*")
                ? text
                : printable(TextNode.valueOf(text).toString());
    }

    /** A script has no way to write a control character, so each becomes a space, as does what YAML does not allow. */
    static String printable(String text) {
        return UNWRITABLE.matcher(text).replaceAll(" ");
    }

    static String time(long nanos) {
        return Literals.duration(Duration.ofMillis(Math.round(nanos / 1e6)));
    }

    /** A property's value as {@code --set} takes it. Only a json property needs the quotes of a string. */
    static String typed(Table table, String path, JsonNode value) {
        if (!value.isTextual()) {
            return value.toString();
        }
        try {
            return table.parseValue(path, value.toString()).equals(value) ? value.toString() : value.asText();
        } catch (BadInputException takesNoQuotes) {
            return value.asText();
        }
    }

    /** The stem, or else the first of stem_2, stem_3 and so on that is free, within so many bytes. */
    static String unique(String stem, int bytes, Predicate<String> taken) {
        String name = Excerpt.fitted(stem, "", bytes);
        for (int number = 2; taken.test(name); number++) {
            name = Excerpt.fitted(stem, "_" + number, bytes);
        }
        return name;
    }
}
