package dev.vwip.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Shortens text, and never splits a character. */
public final class Excerpt {
    private Excerpt() {}

    /** The first {@code most} characters, and an ellipsis if there are more. */
    public static String of(String text, int most) {
        return text.codePointCount(0, text.length()) <= most ? text : start(text, most);
    }

    /** For a message: the start of someone's text, in quotes. */
    public static String quoted(String text) {
        return "'" + of(text, 60) + "'";
    }

    /** For a message: the whole text up to a length of {@code longest}, and past that only half as much. */
    public static String ifLongerThan(int longest, String text) {
        return text.length() <= longest ? text : start(text, longest / 2);
    }

    /** As much of the stem as leaves room for the suffix in a field of UTF-8, and then the suffix. */
    public static String fitted(String stem, String suffix, int bytes) {
        String kept = stem;
        while ((kept + suffix).getBytes(UTF_8).length > bytes) {
            kept = kept.substring(0, kept.offsetByCodePoints(kept.length(), -1));
        }
        return kept + suffix;
    }

    private static String start(String text, int characters) {
        return text.substring(0, text.offsetByCodePoints(0, characters)) + "...";
    }
}
