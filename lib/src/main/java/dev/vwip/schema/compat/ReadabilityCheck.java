package dev.vwip.schema.compat;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.vwip.schema.Change;
import dev.vwip.schema.Change.Breaks;
import dev.vwip.schema.Change.Kind;
import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import dev.vwip.schema.check.Variants;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds where a variant of the sender's schema, less the nids that the reader does not know, is no variant of the
 * reader's. Wherever a group of the reader has a property, it needs all its own that have no default, an arm of each choice that is not
 * optional, and no two arms of any. Each need is one question about the sender's variants, so the answer is exact.
 */
final class ReadabilityCheck {
    private final Group sender;
    private final Breaks victim;
    private final Map<Integer, Property> sent;
    /** The nids that do not arrive, because the payload is redacted. */
    private final Set<Integer> withheld;
    /** Whether the result is a redacted payload too, which needs no arm and no owner-only property. */
    private final boolean redacted;

    private final List<Change> failures = new ArrayList<>();

    private ReadabilityCheck(Group sender, Breaks victim, Set<Integer> withheld, boolean redacted) {
        this.sender = sender;
        this.victim = victim;
        this.withheld = withheld;
        this.redacted = redacted;
        sent = GroupComparison.byNid(sender);
    }

    /** Why some whole payload cannot be read or, where all can, why some redacted one cannot. */
    static List<Change> failures(Group sender, Group reader, Breaks victim) {
        ReadabilityCheck whole = new ReadabilityCheck(sender, victim, Set.of(), false);
        whole.group(reader, true);
        Set<Integer> withheld = ownerOnly(sender);
        if (!whole.failures.isEmpty() || withheld.isEmpty()) {
            return whole.failures;
        }
        withheld.addAll(ownerOnly(reader));
        ReadabilityCheck others = new ReadabilityCheck(
                sender, victim, withheld, !ownerOnly(reader).isEmpty());
        others.group(reader, true);
        return others.failures;
    }

    private static Set<Integer> ownerOnly(Group group) {
        return group.allProperties().stream()
                .filter(Property::isOwnerOnly)
                .map(Property::nid)
                .collect(toCollection(HashSet::new));
    }

    private void group(Group group, boolean root) {
        Set<Integer> all = nids(group.allProperties());
        for (Property property : group.properties()) {
            boolean needed = !property.hasDefault() && !(redacted && property.isOwnerOnly());
            if (needed && canGoWithout(root, all, nids(List.of(property)))) {
                missingProperty(property, root);
            }
        }
        for (Choice choice : group.choices()) {
            if (!choice.optional() && !redacted && canGoWithout(root, all, nids(choice.allProperties()))) {
                missingArm(choice);
            }
            rivals(choice);
            choice.arms().forEach(arm -> group(arm, false));
        }
    }

    private boolean canGoWithout(boolean root, Set<Integer> group, Set<Integer> needed) {
        return root ? Variants.canLack(sender, needed) : Variants.canHaveWithout(sender, group, needed);
    }

    private void missingProperty(Property property, boolean root) {
        String required = root ? "required" : "required in its group";
        boolean known = sent.containsKey(property.nid());
        if (!withheld.isEmpty()) {
            madePrivate(property, property + " is " + required);
        } else if (victim == Breaks.NEW_READERS) {
            String how = known ? " could be absent and is now " : " is new and ";
            add(
                    known ? Kind.MADE_REQUIRED : Kind.REQUIRED_ADDED,
                    property,
                    property + how + required + ", with no default");
        } else {
            String how = known ? " and can now be absent" : " and is gone";
            add(known ? Kind.MADE_OPTIONAL : Kind.REQUIRED_REMOVED, property, property + " was " + required + how);
        }
    }

    private void missingArm(Choice choice) {
        Property first = choice.allProperties().get(0);
        boolean known = choice.allProperties().stream().anyMatch(property -> sent.containsKey(property.nid()));
        Optional<Property> foreign = foreignArm(sender, nids(choice.allProperties()));
        String theSwitch = "the switch with " + first;
        if (!withheld.isEmpty()) {
            madePrivate(first, theSwitch + " needs an arm");
        } else if (victim == Breaks.NEW_READERS && foreign.isPresent()) {
            add(Kind.ARM_REMOVED, first, theSwitch + " has lost the arm with " + foreign.get());
        } else if (foreign.isPresent()) {
            add(Kind.ARM_ADDED, foreign.get(), foreign.get() + " is in a new arm of " + theSwitch);
        } else if (victim == Breaks.NEW_READERS) {
            add(known ? Kind.MADE_REQUIRED : Kind.REQUIRED_ADDED, first, theSwitch + " now needs an arm");
        } else {
            add(
                    known ? Kind.MADE_OPTIONAL : Kind.REQUIRED_REMOVED,
                    first,
                    theSwitch + " needed an arm and can now have none");
        }
    }

    private void madePrivate(Property about, String need) {
        String versions =
                victim == Breaks.NEW_READERS ? " in the new version, and the old" : " in the old version, and the new";
        add(Kind.MADE_PRIVATE, about, need + versions + " sends it to the owner only");
    }

    /** A property of an arm that has none of these nids, in a choice that has some. */
    private static Optional<Property> foreignArm(Group group, Set<Integer> nids) {
        for (Choice choice : group.choices()) {
            if (hasAny(choice.allProperties(), nids)) {
                for (Group arm : choice.arms()) {
                    List<Property> inArm = arm.allProperties();
                    Optional<Property> found = hasAny(inArm, nids) ? foreignArm(arm, nids) : Optional.of(inArm.get(0));
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
        }
        return Optional.empty();
    }

    private void rivals(Choice choice) {
        Set<Integer> earlier = new HashSet<>();
        for (Group arm : choice.arms()) {
            Set<Integer> inArm = nids(arm.allProperties());
            if (!earlier.isEmpty() && Variants.canHaveBoth(sender, earlier, inArm)) {
                Property first = arm.allProperties().get(0);
                String how = victim == Breaks.NEW_READERS
                        ? " now excludes properties that it could be sent with"
                        : " can now be sent with properties that it excluded";
                add(Kind.ARMS_CHANGED, first, "the arm with " + first + how);
            }
            earlier.addAll(inArm);
        }
    }

    private static boolean hasAny(List<Property> properties, Set<Integer> nids) {
        return properties.stream().anyMatch(property -> nids.contains(property.nid()));
    }

    /** Those that can arrive. */
    private Set<Integer> nids(List<Property> properties) {
        return properties.stream()
                .map(Property::nid)
                .filter(nid -> !withheld.contains(nid))
                .collect(toSet());
    }

    private void add(Kind kind, Property about, String message) {
        boolean inNewVersion = victim == Breaks.NEW_READERS || sent.containsKey(about.nid());
        failures.add(new Change(kind, inNewVersion ? about.nid() : 0, message, victim));
    }
}
