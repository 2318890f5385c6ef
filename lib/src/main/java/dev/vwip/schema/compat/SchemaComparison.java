package dev.vwip.schema.compat;

import dev.vwip.schema.Change;
import dev.vwip.schema.Change.Breaks;
import dev.vwip.schema.Change.Kind;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Schema.Restriction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds the changes from one version of a schema to a later one. */
public final class SchemaComparison {
    private final Schema old;
    private final Schema current;
    private final Map<Integer, Property> before;
    private final Map<Integer, Property> after;
    private final List<Change> changes = new ArrayList<>();

    public SchemaComparison(Schema old, Schema current) {
        this.old = old;
        this.current = current;
        before = byNid(old);
        after = byNid(current);
    }

    static Map<Integer, Property> byNid(Schema schema) {
        Map<Integer, Property> properties = new TreeMap<>();
        schema.root().allProperties().forEach(property -> properties.put(property.nid(), property));
        return properties;
    }

    public List<Change> changes(List<Schema> history) {
        if (!old.id().isEmpty() && !current.id().isEmpty() && !old.id().equals(current.id())) {
            String message = "this is " + current.id() + ", but the old one is " + old.id()
                    + "; versions belong to one provider's schema";
            return List.of(new Change(Kind.ID_CHANGED, 0, message, Breaks.BOTH));
        }
        versions();
        after.values().forEach(this::definition);
        changes.addAll(new ReadabilityCheck(old, current, Breaks.NEW_READERS).failures());
        changes.addAll(new ReadabilityCheck(current, old, Breaks.OLD_READERS).failures());
        old.interfaces().forEach(this::promise);
        history.stream()
                .filter(earlier -> earlier.version().compareTo(old.version()) < 0)
                .forEach(this::retiredSince);
        return changes;
    }

    private void versions() {
        int order = current.version().compareTo(old.version());
        if (order == 0 && !old.equals(current)) {
            add(
                    Kind.VERSION_UNCHANGED,
                    0,
                    Breaks.NOBODY,
                    "the schema has changed, but its version is still " + old.version());
        } else if (order < 0) {
            add(
                    Kind.VERSION_DECREASED,
                    0,
                    Breaks.NOBODY,
                    "version " + current.version() + " is lower than the old " + old.version());
        }
    }

    private void definition(Property now) {
        Property was = before.get(now.nid());
        if (was != null && !was.sameType(now)) {
            add(
                    Kind.TYPE_CHANGED,
                    now.nid(),
                    Breaks.BOTH,
                    now + " was " + was.fullType() + " and is now " + now.fullType());
        }
        if (was != null && !was.semantic().equals(now.semantic())) {
            String message = now + " had the semantic '" + was.semantic() + "' and now has '" + now.semantic() + "'";
            add(Kind.SEMANTIC_CHANGED, now.nid(), Breaks.BOTH, message);
        }
        if (was == null || !was.name().equals(now.name())) {
            newName(now, was == null ? "" : was.name());
        }
    }

    private void newName(Property now, String formerName) {
        Optional<Property> holder = find(before.values(), was -> was.name().equals(now.name()) && !keepsItsName(was));
        if (holder.isPresent()) {
            add(
                    Kind.NAME_REUSED,
                    now.nid(),
                    Breaks.BOTH,
                    now + " takes the name of nid " + holder.get().nid());
        } else if (!formerName.isEmpty()) {
            String message = now + " was called '" + formerName + "'; payloads are unaffected, but JSON keys change";
            add(Kind.RENAMED, now.nid(), Breaks.NOBODY, message);
        }
    }

    private boolean keepsItsName(Property was) {
        Property now = after.get(was.nid());
        return now != null && now.name().equals(was.name());
    }

    private void promise(String uri, Restriction restriction) {
        if (restriction == Restriction.REQUIRED && current.interfaces().get(uri) != Restriction.REQUIRED) {
            add(Kind.INTERFACE_REMOVED, 0, Breaks.OLD_READERS, "the interface " + uri + " is no longer required");
        }
    }

    /** What an earlier version had and the old one lacks is retired. */
    private void retiredSince(Schema earlier) {
        for (Property was : earlier.root().allProperties()) {
            String retired = " of " + was + ", which " + old.version() + " had retired";
            if (!before.containsKey(was.nid()) && after.containsKey(was.nid())) {
                add(Kind.NID_REUSED, was.nid(), Breaks.BOTH, after.get(was.nid()) + " reuses the nid" + retired);
            }
            Predicate<Property> namesake = property -> property.name().equals(was.name());
            if (find(before.values(), namesake).isEmpty()) {
                find(after.values(), namesake)
                        .ifPresent(now ->
                                add(Kind.NAME_REUSED, now.nid(), Breaks.BOTH, now + " reuses the name" + retired));
            }
        }
    }

    private static Optional<Property> find(Collection<Property> properties, Predicate<Property> wanted) {
        return properties.stream().filter(wanted).findFirst();
    }

    private void add(Kind kind, int nid, Breaks breaks, String message) {
        Change change = new Change(kind, nid, message, breaks);
        if (!changes.contains(change)) {
            changes.add(change);
        }
    }
}
