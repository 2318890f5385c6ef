package dev.vwip.schema;

import dev.vwip.schema.Change.Breaks;
import dev.vwip.schema.compat.SchemaComparison;
import java.util.List;
import java.util.Locale;

/**
 * How a new version of a schema stands to an old one.
 *
 * @param claimed whether the new version's {@code compatible} says that it works with the old
 * @param direction who must not break
 */
public record Verdict(Version older, Version newer, boolean claimed, List<Change> changes, Direction direction) {
    /** Who must not break. */
    public enum Direction {
        BOTH,
        OLD_READERS,
        NEW_READERS;

        /** Whether a change matters to these readers, as any does but one that breaks only the others. */
        public boolean concerns(Change change) {
            return !(this == OLD_READERS && change.breaks() == Breaks.NEW_READERS)
                    && !(this == NEW_READERS && change.breaks() == Breaks.OLD_READERS);
        }

        /** As {@code --direction} takes it. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** A verdict for both directions. */
    public Verdict(Version older, Version newer, boolean claimed, List<Change> changes) {
        this(older, newer, claimed, changes, Direction.BOTH);
    }

    public Verdict {
        changes = List.copyOf(changes);
    }

    /** Compares the new version with each old one. Together the old ones tell which nids and names are retired. */
    public static List<Verdict> of(List<Schema> olds, Schema current) {
        return of(olds, current, Direction.BOTH);
    }

    /** The same, where only some readers must not break. */
    public static List<Verdict> of(List<Schema> olds, Schema current, Direction direction) {
        return olds.stream()
                .sorted((a, b) -> a.version().compareTo(b.version()))
                .map(old -> new Verdict(
                        old.version(),
                        current.version(),
                        old.version().compareTo(current.compatible()) >= 0,
                        SchemaComparison.of(old, current, olds),
                        direction))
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

    /** Whether the change fails the comparison: a break does so only where the old version is claimed, and in the direction. */
    public boolean fails(Change change) {
        return change.kind().alwaysFails()
                || (claimed && change.breaks() != Breaks.NOBODY && direction.concerns(change));
    }

    public boolean failed() {
        return changes.stream().anyMatch(this::fails);
    }

    /** The change, and whom it breaks. An interface or a types document may have no version to name. */
    String explain(Change change, boolean versioned) {
        String oldReaders = "; this breaks old readers" + (versioned ? " (" + older + ")" : "");
        String effect = switch (change.breaks()) {
            case NOBODY -> "";
            case OLD_READERS -> oldReaders + ", not new readers";
            case NEW_READERS ->
                "; this breaks new readers of " + (versioned ? older : "old") + " payloads, not old readers";
            case BOTH -> oldReaders + " and new readers";
        };
        return change.message() + effect + (claimed || effect.isEmpty() ? "" : ", as 'compatible' allows");
    }

    String describe(boolean versioned) {
        return (versioned ? older + " -> " + newer + ": " : "") + "old readers " + (breaksOldReaders() ? "break" : "ok")
                + ", new readers "
                + (breaksNewReaders() ? "break" : "ok")
                + (claimed ? "" : " (" + (versioned ? older : "the old version") + " is not claimed)")
                + switch (direction) {
                    case BOTH -> "";
                    case OLD_READERS -> " (only old readers count)";
                    case NEW_READERS -> " (only new readers count)";
                }
                + (failed() ? ": FAIL" : ": pass");
    }

    @Override
    public String toString() {
        return describe(true);
    }
}
