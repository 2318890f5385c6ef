package dev.vwip.schema.syntax;

import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lexical rules of the language. A check returns its argument, or throws {@link BadInputException}. */
public final class Lexicon {
    public static final int MAX_NAME = 128;
    static final int MAX_URI = 2048;

    private static final Pattern DIGITS = Pattern.compile("[0-9]+");

    private static final Pattern SEPARATOR = Pattern.compile("[ \t\n,]");

    private Lexicon() {}

    public static String name(String text) {
        word(text);
        int first = text.codePointAt(0);
        if (!Character.isLetter(first) && first != '_') {
            throw new BadInputException(quote(text) + " must start with a letter or '_'");
        }
        return text;
    }

    /** Like a name, but it may start with a digit. */
    public static String word(String text) {
        requireLength(text, MAX_NAME, "a name");
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            if (!isWordCharacter(text.codePointAt(i))) {
                throw new BadInputException(quote(text) + " has " + describe(text.codePointAt(i))
                        + ": use letters, digits, '_', '-' and '.'");
            }
        }
        return text;
    }

    private static boolean isWordCharacter(int c) {
        int category = Character.getType(c);
        boolean mark = category == Character.NON_SPACING_MARK || category == Character.COMBINING_SPACING_MARK;
        boolean joiner = c == 0x200c || c == 0x200d;
        return Character.isLetterOrDigit(c) || mark || joiner || c == '_' || c == '-' || c == '.';
    }

    /** Identifiers are compared as text and never fetched, so anything printable without a space will do. */
    public static String uri(String text) {
        requireLength(text, MAX_URI, "a URI");
        for (int i = 0; i < text.length(); i++) {
            if (isPadding(text.charAt(i)) || Character.isISOControl(text.charAt(i))) {
                throw new BadInputException(quote(text) + " has " + describe(text.charAt(i)) + ", which it may not");
            }
        }
        return text;
    }

    private static void requireLength(String text, int most, String what) {
        if (text.isEmpty() || text.length() > most) {
            throw new BadInputException(what + " has 1 to " + most + " characters, not " + text.length());
        }
    }

    private static String describe(int c) {
        if (c == ' ') {
            return "a space";
        }
        return c > ' ' && c < 0x7f ? "'" + (char) c + "'" : String.format("the character U+%04X", c);
    }

    /** The value of ASCII digits, or -1 for anything else and for what an int cannot hold. */
    public static int number(String text) {
        try {
            return DIGITS.matcher(text).matches() ? Integer.parseInt(text) : -1;
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    /** The words of an attribute that lists some, between white space or commas. */
    public static List<String> words(@Nullable String text) {
        return text == null
                ? List.of()
                : SEPARATOR.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
    }

    public static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isPadding(text.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    public static String quote(String text) {
        return "'" + Excerpt.ifLongerThan(80, text) + "'";
    }
}
