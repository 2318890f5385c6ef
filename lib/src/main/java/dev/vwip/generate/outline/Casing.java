package dev.vwip.generate.outline;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns any text, such as {@code max-hp} or {@code maxHP}, into an identifier that all three languages accept. */
public enum Casing {
    PASCAL,
    CAMEL,
    UPPER_SNAKE;

    private static final Pattern BOUNDARY = Pattern.compile(
            "[^\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}]+|(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");
    /** C# takes no such character in an identifier. */
    private static final Pattern SUPPLEMENTARY = Pattern.compile("[\\x{10000}-\\x{10ffff}]");

    public String of(String text) {
        String plain = SUPPLEMENTARY
                .matcher(text)
                .replaceAll(found -> "-u%x-".formatted(found.group().codePointAt(0)));
        List<String> words = Arrays.stream(BOUNDARY.split(plain))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        String name = join(words.isEmpty() ? List.of("value") : words);
        return Character.isLetter(name.charAt(0)) ? name : "_" + name;
    }

    private String join(List<String> words) {
        return switch (this) {
            case PASCAL ->
                words.stream()
                        .map(word -> Character.toTitleCase(word.charAt(0)) + word.substring(1))
                        .collect(joining());
            case CAMEL -> words.get(0) + PASCAL.join(words.subList(1, words.size()));
            case UPPER_SNAKE -> String.join("_", words).toUpperCase(Locale.ROOT);
        };
    }
}
