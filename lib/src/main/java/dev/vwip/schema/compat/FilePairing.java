package dev.vwip.schema.compat;

import dev.vwip.schema.Property;
import dev.vwip.schema.check.HeaderReader.Header;
import dev.vwip.schema.check.SchemaFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** Decides which of today's documents is a later version of which old one: by id, else by path, else by content. */
public final class FilePairing {
    /** Two versions of one document. */
    public record Pair(SchemaFile old, SchemaFile current) {}

    /** Tells a document that may have come from elsewhere from one that cannot have, such as a build's copy. */
    public interface Movable {
        boolean test(Path location) throws IOException;
    }

    /** How much more than the share of their properties two documents are alike for having one file name. */
    private static final double SAME_NAME = 0.25;

    private final List<Pair> pairs = new ArrayList<>();
    private final Set<SchemaFile> gone;
    private final Set<SchemaFile> unpaired;
    private final Map<SchemaFile, Set<String>> parts = new HashMap<>();

    /** Each old document has the location that it would have today, and today's are keyed by theirs. */
    public FilePairing(Map<SchemaFile, Path> olds, Map<Path, SchemaFile> currents, Movable movable) throws IOException {
        gone = new LinkedHashSet<>(olds.keySet());
        unpaired = new LinkedHashSet<>(currents.values());
        byPath(
                olds,
                currents,
                (old, current) -> old.content == null
                        || current.content == null
                        || (old.sameTarget(current) && id(old).equals(id(current))));
        List<SchemaFile> stayed = pairs.stream().map(Pair::current).toList();
        Set<SchemaFile> arrivals = new LinkedHashSet<>();
        for (Map.Entry<Path, SchemaFile> current : currents.entrySet()) {
            if (unpaired.contains(current.getValue()) && movable.test(current.getKey())) {
                arrivals.add(current.getValue());
            }
        }
        byLikeness(arrivals, FilePairing::sameId);
        // A schema with another id is an error to report. An interface with another id is how one is replaced.
        byPath(
                olds,
                currents,
                (old, current) -> unpaired.contains(current)
                        && old.sameTarget(current)
                        && !(old.isInterface() && otherId(old, current)));
        byLikeness(
                arrivals,
                (old, current) -> old.sameTarget(current) && !otherId(old, current) && likeness(old, current) > 0.5);
        // Some projects keep a file for each version.
        arrivals.retainAll(unpaired);
        sideBySide(olds.keySet(), arrivals);
        sideBySide(List.copyOf(gone), stayed);
    }

    public List<Pair> pairs() {
        return pairs;
    }

    /** The old documents that have no later version. */
    public Set<SchemaFile> gone() {
        return gone;
    }

    private void pair(SchemaFile old, SchemaFile current) {
        pairs.add(new Pair(old, current));
        gone.remove(old);
        unpaired.remove(current);
    }

    private void byPath(
            Map<SchemaFile, Path> olds, Map<Path, SchemaFile> currents, BiPredicate<SchemaFile, SchemaFile> fits) {
        olds.forEach((old, location) -> {
            SchemaFile current = currents.get(location);
            if (current != null && gone.contains(old) && fits.test(old, current)) {
                pair(old, current);
            }
        });
    }

    /** Pairs each document once at most, the most alike first. */
    private void byLikeness(Set<SchemaFile> arrivals, BiPredicate<SchemaFile, SchemaFile> fits) {
        arrivals.retainAll(unpaired);
        List<Pair> candidates = candidates(gone, arrivals, fits);
        candidates.sort(Comparator.comparingDouble(pair -> -likeness(pair.old(), pair.current())));
        for (Pair candidate : candidates) {
            if (gone.contains(candidate.old()) && unpaired.contains(candidate.current())) {
                pair(candidate.old(), candidate.current());
            }
        }
    }

    private void sideBySide(Iterable<SchemaFile> olds, Iterable<SchemaFile> currents) {
        candidates(
                        olds,
                        currents,
                        (old, current) -> sameId(old, current)
                                && header(old)
                                                .version()
                                                .compareTo(header(current).version())
                                        <= 0)
                .forEach(candidate -> pair(candidate.old(), candidate.current()));
    }

    private static List<Pair> candidates(
            Iterable<SchemaFile> olds, Iterable<SchemaFile> currents, BiPredicate<SchemaFile, SchemaFile> fits) {
        List<Pair> candidates = new ArrayList<>();
        for (SchemaFile old : olds) {
            for (SchemaFile current : currents) {
                if (fits.test(old, current)) {
                    candidates.add(new Pair(old, current));
                }
            }
        }
        return candidates;
    }

    /** The share of their properties and structs that both have, from 0 to 1, and a little more for the same name. */
    private double likeness(SchemaFile old, SchemaFile current) {
        Set<String> before = parts.computeIfAbsent(old, FilePairing::parts);
        Set<String> after = parts.computeIfAbsent(current, FilePairing::parts);
        double share =
                2.0 * before.stream().filter(after::contains).count() / Math.max(1, before.size() + after.size());
        return share + (Path.of(old.file()).endsWith(Path.of(current.file()).getFileName()) ? SAME_NAME : 0);
    }

    private static Set<String> parts(SchemaFile document) {
        Set<String> parts = new HashSet<>();
        for (Property property : document.requireContent().body().allProperties()) {
            parts.add(document.isInterface() ? property.semantic() : property.toString());
        }
        document.structs().forEach(struct -> parts.add(struct.name()));
        return parts;
    }

    private static boolean sameId(SchemaFile old, SchemaFile current) {
        return old.sameTarget(current) && !id(old).isEmpty() && id(old).equals(id(current));
    }

    private static boolean otherId(SchemaFile old, SchemaFile current) {
        return !id(old).isEmpty() && !id(current).isEmpty() && !id(old).equals(id(current));
    }

    private static String id(SchemaFile document) {
        return header(document).id();
    }

    private static Header header(SchemaFile document) {
        return document.requireContent().header();
    }
}
