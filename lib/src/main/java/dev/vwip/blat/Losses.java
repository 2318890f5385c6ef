package dev.vwip.blat;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What an import could not keep, counted by kind so that each kind is one warning. */
final class Losses {
    private static final int MOST_NOTES = 20;

    private final Map<String, Long> dropped = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** @param what in the plural */
    void dropped(String what, long count) {
        if (count > 0) {
            dropped.merge(what, count, Long::sum);
        }
    }

    void note(String warning) {
        notes.add(warning);
    }

    void report(Consumer<String> warnings) {
        dropped.forEach((what, count) -> warnings.accept("dropped " + what + ": " + count));
        notes.stream().limit(MOST_NOTES).forEach(warnings);
        if (notes.size() > MOST_NOTES) {
            warnings.accept("and " + (notes.size() - MOST_NOTES) + " more warnings");
        }
    }
}
