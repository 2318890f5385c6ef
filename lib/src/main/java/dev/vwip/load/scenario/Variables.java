package dev.vwip.load.scenario;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.text.Excerpt;
import dev.vwip.script.runtime.Task;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables of a scenario. What is wrong is an {@link IllegalArgumentException}. */
public final class Variables {
    /** What the generator and scripts set by themselves. */
    private static final Set<String> RESERVED = Set.of("n", "member", "group", "me", "i");

    private static final int MAX_LENGTH = 1 << 17;
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");
    private static final Pattern USE = Pattern.compile("\\\\\\$|\\$(" + NAME + ")|\\$\\{(" + NAME + ")}");

    private Variables() {}

    /** Returns it, if a user may give a variable that name. */
    public static String name(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(Excerpt.quoted(name)
                    + " cannot name a variable, which has letters from A to Z, digits and _, and starts with no digit");
        } else if (RESERVED.contains(name)) {
            throw new IllegalArgumentException("$" + name + " is set by vwip itself; choose another name");
        }
        return name;
    }

    /** Puts in the value of each {@code $name} and <code>${name}</code>. After a backslash, a {@code $} is itself. */
    static String fill(String text, Map<String, String> values) {
        StringBuilder filled = new StringBuilder();
        Matcher use = USE.matcher(text);
        while (use.find()) {
            String name = nameIn(use);
            String value = name == null ? "$" : values.get(name);
            if (value == null) {
                throw new IllegalArgumentException(Task.unset(requireNonNull(name), values.keySet()));
            }
            use.appendReplacement(filled, Matcher.quoteReplacement(value));
            if (filled.length() > MAX_LENGTH) {
                throw new IllegalArgumentException("with its variables, a value has at most 131,072 characters");
            }
        }
        return use.appendTail(filled).toString();
    }

    /** The names that {@link #fill} looks up for a text. */
    static Stream<String> usedIn(String text) {
        return USE.matcher(text).results().flatMap(use -> Stream.ofNullable(nameIn(use)));
    }

    private static @Nullable String nameIn(MatchResult use) {
        return use.group(1) != null ? use.group(1) : use.group(2);
    }
}
