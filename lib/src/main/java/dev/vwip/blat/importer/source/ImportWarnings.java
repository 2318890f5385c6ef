package dev.vwip.blat.importer.source;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** What an import could not keep, counted by kind so that each kind is one warning. */
public final class ImportWarnings {
    private static final int MOST_NOTES = 20;

    private final Map<String, Long> dropped = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    private final Map<String, String> passedOn = new LinkedHashMap<>();

    /** Counts a kind of thing, named in the plural, that is left out. */
    public void dropped(String what, long count) {
        if (count > 0) {
            dropped.merge(what, count, Long::sum);
        }
    }

    public void note(String warning) {
        notes.add(warning);
    }

    /** Keeps the first of Assimp's warnings that differ only in their numbers. They never crowd out a note. */
    public void passOn(String warning) {
        passedOn.putIfAbsent(warning.replaceAll("\\d+", "0"), warning);
    }

    public void report(Consumer<String> warnings) {
        dropped.forEach((what, count) -> warnings.accept("dropped " + what + ": " + count));
        list(notes, warnings);
        list(passedOn.values(), warnings);
    }

    private static void list(Collection<String> notes, Consumer<String> warnings) {
        notes.stream().limit(MOST_NOTES).forEach(warnings);
        if (notes.size() > MOST_NOTES) {
            warnings.accept("and " + (notes.size() - MOST_NOTES) + " more warnings");
        }
    }
}
