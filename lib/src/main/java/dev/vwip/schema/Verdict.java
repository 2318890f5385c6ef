package dev.vwip.schema;

import dev.vwip.schema.Change.Breaks;
import dev.vwip.schema.compat.SchemaComparison;
import java.util.List;

/**
 * How a new version of a schema stands to an old one.
 *
 * @param claimed whether the new version's {@code compatible} says that it works with the old
 */
public record Verdict(Version older, Version newer, boolean claimed, List<Change> changes) {
    public Verdict {
        changes = List.copyOf(changes);
    }

    /** Compares the new version with each old one. Together the old ones tell which nids and names are retired. */
    public static List<Verdict> of(List<Schema> olds, Schema current) {
        return olds.stream()
                .sorted((a, b) -> a.version().compareTo(b.version()))
                .map(old -> new Verdict(
                        old.version(),
                        current.version(),
                        old.version().compareTo(current.compatible()) >= 0,
                        new SchemaComparison(old, current).changes(olds)))
                .toList();
    }

    public boolean breaksOldReaders() {
        return breaks(Breaks.OLD_READERS);
    }

    public boolean breaksNewReaders() {
        return breaks(Breaks.NEW_READERS);
    }

    private boolean breaks(Breaks readers) {
        return changes.stream().anyMatch(change -> change.breaks() == readers || change.breaks() == Breaks.BOTH);
    }

    /** Whether the change fails the comparison: a break does so only where the old version is claimed. */
    public boolean fails(Change change) {
        return change.kind().alwaysFails() || (claimed && change.breaks() != Breaks.NOBODY);
    }

    public boolean failed() {
        return changes.stream().anyMatch(this::fails);
    }

    /** The change, and whom it breaks. */
    String explain(Change change) {
        String effect = switch (change.breaks()) {
            case NOBODY -> "";
            case OLD_READERS -> "; this breaks old readers (" + older + "), not new readers";
            case NEW_READERS -> "; this breaks new readers of " + older + " payloads, not old readers";
            case BOTH -> "; this breaks old readers (" + older + ") and new readers";
        };
        return change.message() + effect + (claimed || effect.isEmpty() ? "" : ", as 'compatible' allows");
    }

    @Override
    public String toString() {
        return older + " -> " + newer + ": old readers " + (breaksOldReaders() ? "break" : "ok") + ", new readers "
                + (breaksNewReaders() ? "break" : "ok") + (claimed ? "" : " (" + older + " is not claimed)")
                + (failed() ? ": FAIL" : ": pass");
    }
}
