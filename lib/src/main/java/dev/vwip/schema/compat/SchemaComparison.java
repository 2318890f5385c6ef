package dev.vwip.schema.compat;

import dev.vwip.schema.Change;
import dev.vwip.schema.Change.Breaks;
import dev.vwip.schema.Change.Kind;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Schema.Restriction;
import dev.vwip.schema.Type;
import dev.vwip.schema.Version;
import dev.vwip.schema.compat.GroupComparison.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the changes from one version of a schema, or of a struct, to a later one, with those in the structs below. */
public final class SchemaComparison {
    /** The roots and structs of the versions before the old one. */
    private final List<Scope> earlier = new ArrayList<>();
    /** The names of the pairs of structs that have been compared. */
    private final Set<List<String>> compared = new HashSet<>();

    private final Set<Change> changes = new LinkedHashSet<>();

    private SchemaComparison() {}

    /** The history may hold any versions; those before the old one tell which nids and names are retired. */
    public static List<Change> of(Schema old, Schema current, List<Schema> history) {
        if (!old.id().isEmpty() && !current.id().isEmpty() && !old.id().equals(current.id())) {
            String message = "this is " + current.id() + ", but the old one is " + old.id()
                    + "; versions belong to one provider's schema";
            return List.of(new Change(Kind.ID_CHANGED, 0, message, Breaks.BOTH));
        }
        SchemaComparison comparison = new SchemaComparison();
        for (Schema schema : history) {
            if (schema.version().compareTo(old.version()) < 0) {
                comparison.earlier.add(root(schema));
                schema.structs().forEach(struct -> comparison.earlier.add(new Scope(struct)));
            }
        }
        versions(old.version(), current.version(), !old.withoutNotes().equals(current.withoutNotes()))
                .ifPresent(comparison.changes::add);
        comparison.scopes(root(old), root(current));
        comparison.interfaces(old, current);
        return List.copyOf(comparison.changes);
    }

    /** Compares two versions of a struct, as a schema that used it would be. */
    static List<Change> of(Type.Struct old, Type.Struct current, List<Type.Struct> earlier) {
        SchemaComparison comparison = new SchemaComparison();
        earlier.forEach(struct -> comparison.earlier.add(new Scope(struct)));
        comparison.structs(old, current);
        return List.copyOf(comparison.changes);
    }

    private static Scope root(Schema schema) {
        return new Scope("", schema.root(), schema.reserved());
    }

    static Optional<Change> versions(Version old, Version current, boolean changed) {
        int order = current.compareTo(old);
        if (order == 0 && changed) {
            String message = "the schema has changed, but its version is still " + old;
            return Optional.of(new Change(Kind.VERSION_UNCHANGED, 0, message, Breaks.NOBODY));
        }
        String message = "version " + current + " is lower than the old " + old;
        return order < 0
                ? Optional.of(new Change(Kind.VERSION_DECREASED, 0, message, Breaks.NOBODY))
                : Optional.empty();
    }

    private void scopes(Scope old, Scope current) {
        GroupComparison comparison = new GroupComparison(old, current);
        changes.addAll(comparison.changes(earlier.stream()
                .filter(scope -> scope.struct().equals(old.struct()))
                .toList()));
        comparison.forEachStruct(this::structs);
    }

    private void structs(Type.Struct old, Type.Struct current) {
        if (!compared.add(List.of(old.name(), current.name()))) {
            return;
        }
        if (!old.name().equals(current.name())) {
            String message = "the struct '" + current.name() + "' takes the place of '" + old.name()
                    + "'; the name is in no payload, but generated code changes";
            changes.add(new Change(Kind.RENAMED, 0, message, Breaks.NOBODY, current.name()));
        }
        scopes(new Scope(old), new Scope(current));
    }

    private void interfaces(Schema old, Schema current) {
        old.interfaces().forEach((uri, restriction) -> {
            if (restriction == Restriction.REQUIRED && current.interfaces().get(uri) != Restriction.REQUIRED) {
                String message = "the interface " + uri + " is no longer required";
                changes.add(new Change(Kind.INTERFACE_REMOVED, 0, message, Breaks.OLD_READERS));
            }
        });
    }
}
