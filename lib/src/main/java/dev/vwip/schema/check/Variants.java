package dev.vwip.schema.check;

import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import java.util.Set;

/**
 * Questions about the sets of properties that a group allows. There can be 2^1024 such variants, but no property is in
 * two places, so one walk of the tree answers each question. Sets are of nids.
 */
public final class Variants {
    private Variants() {}

    /** What some variant of a subtree can do: have none of the shunned, and beside that have one of the wanted. */
    private record Avoidance(boolean avoids, boolean avoidsAndHas) {}

    /** What some variant of a subtree can have: one of the first set, one of the second, and one of each. */
    private record Meeting(boolean first, boolean second, boolean both) {}

    /** Whether some variant has none of these. */
    public static boolean canLack(Group root, Set<Integer> shunned) {
        return avoidance(root, Set.of(), shunned).avoids();
    }

    /** Whether some variant has one of the wanted and none of the shunned. */
    public static boolean canHaveWithout(Group root, Set<Integer> wanted, Set<Integer> shunned) {
        return avoidance(root, wanted, shunned).avoidsAndHas();
    }

    /** Whether some variant has one of each of two disjoint sets. */
    public static boolean canHaveBoth(Group root, Set<Integer> first, Set<Integer> second) {
        return meeting(root, first, second).both();
    }

    private static Avoidance avoidance(Group group, Set<Integer> wanted, Set<Integer> shunned) {
        boolean avoids = true;
        boolean has = false;
        for (Property property : group.properties()) {
            avoids &= !shunned.contains(property.nid());
            has |= wanted.contains(property.nid());
        }
        for (Choice choice : group.choices()) {
            boolean choiceAvoids = choice.optional();
            for (Group arm : choice.arms()) {
                Avoidance inner = avoidance(arm, wanted, shunned);
                choiceAvoids |= inner.avoids();
                has |= inner.avoidsAndHas();
            }
            avoids &= choiceAvoids;
        }
        return new Avoidance(avoids, avoids && has);
    }

    private static Meeting meeting(Group group, Set<Integer> first, Set<Integer> second) {
        Meeting sum = new Meeting(false, false, false);
        for (Property property : group.properties()) {
            sum = together(sum, new Meeting(first.contains(property.nid()), second.contains(property.nid()), false));
        }
        for (Choice choice : group.choices()) {
            Meeting any = new Meeting(false, false, false);
            for (Group arm : choice.arms()) {
                any = either(any, meeting(arm, first, second), false);
            }
            sum = together(sum, any);
        }
        return sum;
    }

    private static Meeting together(Meeting a, Meeting b) {
        return either(a, b, (a.first() && b.second()) || (a.second() && b.first()));
    }

    private static Meeting either(Meeting a, Meeting b, boolean meet) {
        return new Meeting(a.first() || b.first(), a.second() || b.second(), a.both() || b.both() || meet);
    }
}
