package dev.vwip.blat.xml;

import dev.vwip.blat.model.BlatLimits;
import dev.vwip.io.text.Excerpt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;

/** A start tag. Asking for an attribute that is wrong records the error and gives a stand-in. */
final class StartTag {
    private static final Pattern SPACE = Pattern.compile("\\s+");

    final String name;
    final LineAndColumn place;
    private final Map<String, String> unread = new LinkedHashMap<>();
    private final XmlErrors errors;

    StartTag(String name, Attributes attributes, LineAndColumn place, XmlErrors errors) {
        this.name = name;
        this.place = place;
        this.errors = errors;
        for (int i = 0; i < attributes.getLength(); i++) {
            if (attributes.getURI(i).isEmpty()) {
                unread.put(attributes.getLocalName(i), attributes.getValue(i));
            }
        }
    }

    void error(String rule, String message) {
        errors.add(place, rule, message);
    }

    /** Reports the attributes that nobody asked for. */
    void finish() {
        unread.keySet()
                .forEach(key -> error("unknown-attribute", "<" + name + "> has no attribute " + Excerpt.quoted(key)));
    }

    boolean has(String key) {
        return unread.containsKey(key);
    }

    @Nullable
    String optional(String key) {
        return unread.remove(key);
    }

    /** A required name; it is empty if it is missing. */
    String name(String key) {
        String value = optional(key);
        if (value == null || value.isEmpty()) {
            error("missing-attribute", "<" + name + "> needs the attribute '" + key + "'");
            return "";
        }
        if (value.length() > BlatLimits.NAME_CHARS) {
            throw errors.fatal(place, "limit", "'" + key + "' is longer than " + BlatLimits.NAME_CHARS + " characters");
        }
        return value;
    }

    /** A required one of {@code choices}, as its index; -1 if it is none of them. */
    int choice(String key, String... choices) {
        String value = name(key).strip();
        int index = List.of(choices).indexOf(value);
        if (index < 0 && !value.isEmpty()) {
            error(
                    "invalid-value",
                    "'" + key + "' is " + Excerpt.quoted(value) + "; expected one of " + String.join(", ", choices));
        }
        return index;
    }

    /** A required count from 1 to {@code most}; 0 if it is not one. */
    int count(String key, int most) {
        String value = name(key);
        char[] text = (value.isBlank() ? "?" : value.strip()).toCharArray();
        int count = NumberSyntax.parseWhole(text, text.length);
        if (count >= 1 && count <= most) {
            return count;
        }
        if (!value.isEmpty()) {
            error(
                    count > most ? "limit" : "bad-number",
                    "'" + key + "' is " + Excerpt.quoted(value) + "; expected a whole number from 1 to " + most);
        }
        return 0;
    }

    /** As many numbers as {@code absent} has. */
    float[] numbers(String key, float[] absent) {
        String value = optional(key);
        if (value == null) {
            return absent;
        }
        String[] tokens = SPACE.split(value.strip(), absent.length + 1);
        if (tokens.length != absent.length || tokens[0].isEmpty()) {
            error(
                    "count-mismatch",
                    "'" + key + "' takes " + absent.length + " numbers with spaces between them, not "
                            + Excerpt.quoted(value));
            return absent;
        }
        float[] numbers = absent.clone();
        for (int i = 0; i < numbers.length; i++) {
            float number = tokens[i].length() > BlatLimits.NUMBER_CHARS
                    ? Float.NaN
                    : NumberSyntax.parse(tokens[i].toCharArray(), tokens[i].length());
            if (Float.isFinite(number)) {
                numbers[i] = number;
            } else {
                NumberListReader.reportBad(errors, place, tokens[i], number, "'" + key + "'");
            }
        }
        return numbers;
    }
}
