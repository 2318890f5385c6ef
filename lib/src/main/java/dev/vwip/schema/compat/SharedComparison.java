package dev.vwip.schema.compat;

import dev.vwip.schema.Change;
import dev.vwip.schema.Change.Breaks;
import dev.vwip.schema.Change.Kind;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.schema.Verdict;
import dev.vwip.schema.Version;
import dev.vwip.schema.check.ModelRules;
import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.StructDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Compares two faultless versions of what schemas share: an interface, or a types document. */
public final class SharedComparison {
    private static final Version NO_VERSION = new Version(0, 0);

    private final Set<Change> changes = new LinkedHashSet<>();
    /** The structs of the versions before the old one. */
    private final List<Type.Struct> earlier = new ArrayList<>();

    private SharedComparison() {}

    /**
     * A document with no version claims every old one.
     *
     * @param history any versions; those before the old one tell which nids and names are retired
     * @param judged the structs that are left to the schemas which use them
     */
    public static Verdict of(
            SchemaFile old,
            SchemaFile current,
            List<SchemaFile> history,
            Set<String> judged,
            Verdict.Direction direction) {
        SharedComparison comparison = new SharedComparison();
        history.stream()
                .filter(other -> version(other).compareTo(version(old)) < 0)
                .forEach(other -> comparison.earlier.addAll(other.structs()));
        if (old.hasVersion() && current.hasVersion()) {
            SchemaComparison.versions(
                            version(old), version(current), !meaning(old).equals(meaning(current)))
                    .ifPresent(comparison.changes::add);
        }
        if (current.isInterface()) {
            comparison.members(
                    old.requireContent().body(), current.requireContent().body());
        } else {
            old.structs().stream()
                    .filter(struct -> !judged.contains(struct.name()))
                    .forEach(struct -> comparison.struct(struct, current));
        }
        boolean claimed = !current.hasVersion()
                || version(old).compareTo(current.requireContent().header().compatible()) >= 0;
        return new Verdict(version(old), version(current), claimed, List.copyOf(comparison.changes), direction);
    }

    private static Version version(SchemaFile document) {
        return document.hasVersion() ? document.requireContent().header().version() : NO_VERSION;
    }

    /** What must stay the same under one version. */
    private static Set<Object> meaning(SchemaFile document) {
        Group body = document.requireContent().body();
        Set<Object> meaning = new HashSet<>();
        document.structs().forEach(struct -> meaning.add(ModelRules.withoutNotes(struct)));
        body.properties().forEach(member -> meaning.add(member.semantic()));
        body.allProperties().forEach(member -> meaning.add(List.of(member.semantic(), member.fullType())));
        return meaning;
    }

    /** A struct that has moved into an included file is still there. */
    private void struct(Type.Struct was, SchemaFile current) {
        StructDefinition now = current.requireContent().structs().get(was.name());
        if (now != null && now.type() != null) {
            changes.addAll(SchemaComparison.of(was, now.type(), earlier));
        } else {
            String message =
                    "the struct '" + was.name() + "' is gone, so a schema elsewhere that uses it is no longer valid";
            changes.add(new Change(Kind.STRUCT_REMOVED, 0, message, Breaks.NOBODY));
        }
    }

    private void members(Group old, Group current) {
        Map<String, Property> before = bySemantic(old.allProperties());
        Map<String, Property> after = bySemantic(current.allProperties());
        Set<String> wasRequired = bySemantic(old.properties()).keySet();
        Set<String> isRequired = bySemantic(current.properties()).keySet();
        after.forEach((semantic, now) -> {
            Property was = before.get(semantic);
            if (was != null) {
                type(was, now);
            }
            if (isRequired.contains(semantic) && !wasRequired.contains(semantic)) {
                add(
                        was == null ? Kind.REQUIRED_ADDED : Kind.MADE_REQUIRED,
                        now,
                        Breaks.NEW_READERS,
                        was == null ? " is new and required" : " is now required");
            } else if (wasRequired.contains(semantic) && !isRequired.contains(semantic)) {
                add(Kind.MADE_OPTIONAL, now, Breaks.OLD_READERS, " is now optional");
            }
        });
        wasRequired.stream()
                .filter(semantic -> !after.containsKey(semantic))
                .forEach(semantic -> changes.add(new Change(
                        Kind.REQUIRED_REMOVED, 0, "'" + semantic + "' was required and is gone", Breaks.OLD_READERS)));
    }

    private void type(Property was, Property now) {
        TypeChange.of(was, now).ifPresent(change -> add(Kind.TYPE_CHANGED, now, change.breaks(), change.message()));
        if (was.type().innermost() instanceof Type.Struct old
                && now.type().innermost() instanceof Type.Struct current) {
            changes.addAll(SchemaComparison.of(old, current, earlier));
        }
    }

    private void add(Kind kind, Property member, Breaks breaks, String predicate) {
        changes.add(new Change(kind, member.nid(), "'" + member.semantic() + "'" + predicate, breaks));
    }

    private static Map<String, Property> bySemantic(List<Property> members) {
        Map<String, Property> found = new TreeMap<>();
        members.forEach(member -> found.putIfAbsent(member.semantic(), member));
        return found;
    }
}
