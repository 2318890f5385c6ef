package dev.vwip.schema.compat;

import dev.vwip.schema.Change;
import dev.vwip.schema.Change.Breaks;
import dev.vwip.schema.Change.Kind;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Reserved;
import dev.vwip.schema.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the changes between two versions of a root, or of a struct, without going into the structs that they use. */
final class GroupComparison {
    /**
     * The properties of a root or of a struct.
     *
     * @param struct its name, or empty for a root
     */
    record Scope(String struct, Group root, Reserved reserved) {
        Scope(Type.Struct struct) {
            this(struct.name(), struct.root(), struct.reserved());
        }
    }

    private final Scope old;
    private final Scope current;
    private final Map<Integer, Property> before;
    private final Map<Integer, Property> after;
    private final List<Change> changes = new ArrayList<>();

    GroupComparison(Scope old, Scope current) {
        this.old = old;
        this.current = current;
        before = byNid(old.root());
        after = byNid(current.root());
    }

    static Map<Integer, Property> byNid(Group root) {
        Map<Integer, Property> properties = new TreeMap<>();
        root.allProperties().forEach(property -> properties.put(property.nid(), property));
        return properties;
    }

    /** What the earlier versions had and the old one lacks is retired. */
    List<Change> changes(List<Scope> earlier) {
        after.values().forEach(this::definition);
        ReadabilityCheck.failures(old.root(), current.root(), Breaks.NEW_READERS)
                .forEach(this::add);
        ReadabilityCheck.failures(current.root(), old.root(), Breaks.OLD_READERS)
                .forEach(this::add);
        after.values().forEach(this::reservedBefore);
        earlier.forEach(this::retiredSince);
        suggestReserved();
        return changes;
    }

    /** Gives the old and the new struct of each property whose values are projected from the one onto the other. */
    void forEachStruct(BiConsumer<Type.Struct, Type.Struct> action) {
        for (Property now : after.values()) {
            Property was = before.get(now.nid());
            if (was != null
                    && TypeChange.sameContainer(was.type(), now.type())
                    && was.type().innermost() instanceof Type.Struct oldStruct
                    && now.type().innermost() instanceof Type.Struct newStruct) {
                action.accept(oldStruct, newStruct);
            }
        }
    }

    private void definition(Property now) {
        Property was = before.get(now.nid());
        if (was != null) {
            TypeChange.of(was, now).ifPresent(change -> add(Kind.TYPE_CHANGED, now, change.breaks(), change.message()));
            meaning(was, now);
        }
        if (was == null || !was.name().equals(now.name())) {
            newName(now, was == null ? "" : was.name());
        }
    }

    private void meaning(Property was, Property now) {
        if (!was.semantic().equals(now.semantic())) {
            add(
                    Kind.SEMANTIC_CHANGED,
                    now,
                    Breaks.BOTH,
                    " had the semantic '" + was.semantic() + "' and now has '" + now.semantic() + "'");
        }
        if (was.hasDefault()
                && now.hasDefault()
                && was.sameType(now)
                && !was.defaultHex().equals(now.defaultHex())) {
            add(
                    Kind.DEFAULT_CHANGED,
                    now,
                    Breaks.NOBODY,
                    " has another default, so the two versions fill it in differently");
        }
        if (was.visibility() != now.visibility()) {
            add(
                    Kind.ACCESS_CHANGED,
                    now,
                    Breaks.NOBODY,
                    now.isOwnerOnly() ? " is now for its owner only" : " is now visible to all");
        }
        if (was.writer() != now.writer()) {
            add(
                    Kind.ACCESS_CHANGED,
                    now,
                    Breaks.NOBODY,
                    " is now written by the " + now.writer().name().toLowerCase(Locale.ROOT));
        }
    }

    private void newName(Property now, String formerName) {
        Optional<Property> holder = find(before.values(), was -> was.name().equals(now.name()) && !keepsItsName(was));
        if (holder.isPresent()) {
            add(
                    Kind.NAME_REUSED,
                    now,
                    Breaks.BOTH,
                    " takes the name of nid " + holder.get().nid());
        } else if (!formerName.isEmpty()) {
            add(
                    Kind.RENAMED,
                    now,
                    Breaks.NOBODY,
                    " was called '" + formerName + "'; payloads are unaffected, but JSON keys change");
        }
    }

    private boolean keepsItsName(Property was) {
        Property now = after.get(was.nid());
        return now != null && now.name().equals(was.name());
    }

    private void reservedBefore(Property now) {
        if (old.reserved().nids().contains(now.nid())) {
            add(Kind.NID_REUSED, now, Breaks.BOTH, " has a nid that the old version reserved");
        }
        if (old.reserved().names().contains(now.name())) {
            add(Kind.NAME_REUSED, now, Breaks.BOTH, " has a name that the old version reserved");
        }
    }

    private void retiredSince(Scope earlier) {
        for (Property was : earlier.root().allProperties()) {
            String retired = " of " + was + ", which the old version had retired";
            Property heir = after.get(was.nid());
            if (heir != null
                    && !before.containsKey(was.nid())
                    && !old.reserved().nids().contains(was.nid())) {
                add(Kind.NID_REUSED, heir, Breaks.BOTH, " reuses the nid" + retired);
            }
            Predicate<Property> namesake = property -> property.name().equals(was.name());
            if (find(before.values(), namesake).isEmpty()
                    && !old.reserved().names().contains(was.name())) {
                find(after.values(), namesake)
                        .ifPresent(now -> add(Kind.NAME_REUSED, now, Breaks.BOTH, " reuses the name" + retired));
            }
        }
    }

    /** Without a reservation, the next comparison would not know what this one has seen go. */
    private void suggestReserved() {
        SortedSet<Integer> nids = new TreeSet<>(old.reserved().nids());
        SortedSet<String> names = new TreeSet<>(old.reserved().names());
        List<Property> gone = before.values().stream()
                .filter(was -> !after.containsKey(was.nid())
                        && !current.reserved().nids().contains(was.nid()))
                .toList();
        for (Property was : gone) {
            nids.add(was.nid());
            names.add(was.name());
        }
        nids.removeIf(nid -> after.containsKey(nid) || current.reserved().nids().contains(nid));
        names.removeAll(current.reserved().names());
        after.values().forEach(now -> names.remove(now.name()));
        if (!nids.isEmpty() || !names.isEmpty()) {
            String what = gone.isEmpty() ? "a reservation is" : join(gone, ", ") + (gone.size() == 1 ? " is" : " are");
            String element = "<reserved" + attribute("nids", nids) + attribute("names", names) + "/>";
            add(new Change(
                    Kind.NOT_RESERVED,
                    0,
                    what + " gone; add " + element + " so that no later version reuses it",
                    Breaks.NOBODY));
        }
    }

    private static String attribute(String name, Collection<?> values) {
        return values.isEmpty() ? "" : " " + name + "=\"" + join(values, " ") + "\"";
    }

    private static String join(Collection<?> values, String separator) {
        return values.stream().map(Object::toString).collect(Collectors.joining(separator));
    }

    private static Optional<Property> find(Collection<Property> properties, Predicate<Property> wanted) {
        return properties.stream().filter(wanted).findFirst();
    }

    private void add(Kind kind, Property about, Breaks breaks, String predicate) {
        add(new Change(kind, about.nid(), about + predicate, breaks));
    }

    private void add(Change change) {
        String within = current.struct().isEmpty() ? "" : "in the struct '" + current.struct() + "', ";
        changes.add(
                new Change(change.kind(), change.nid(), within + change.message(), change.breaks(), current.struct()));
    }
}
