package dev.vwip.schema.check;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * Gives groups that allow the same sets of properties the same shape: wrappers that change nothing are gone, a choice
 * that can be empty is optional, and everything is in the order of its lowest nid. The nids must be distinct.
 */
public final class NormalForm {
    private final TreeMap<Integer, Property> properties = new TreeMap<>();
    private final TreeMap<Integer, Choice> choices = new TreeMap<>();

    private NormalForm() {}

    public static Group of(Group group) {
        NormalForm form = new NormalForm();
        for (Property property : group.properties()) {
            form.properties.put(property.nid(), property);
        }
        for (Choice choice : group.choices()) {
            form.add(choice);
        }
        return new Group(new ArrayList<>(form.properties.values()), new ArrayList<>(form.choices.values()));
    }

    private void add(Choice choice) {
        TreeMap<Integer, Group> arms = new TreeMap<>();
        boolean optional = choice.optional();
        for (Group written : choice.arms()) {
            Group arm = of(written);
            optional |= canBeEmpty(arm);
            boolean onlyAChoice = arm.properties().isEmpty() && arm.choices().size() == 1;
            for (Group inner : onlyAChoice ? arm.choices().get(0).arms() : List.of(arm)) {
                arms.put(lowestNid(inner), inner);
            }
        }
        add(new Choice(optional, new ArrayList<>(arms.values())), arms.isEmpty() ? 0 : arms.firstKey());
    }

    private void add(Choice choice, int lowestNid) {
        if (choice.arms().isEmpty()) {
            throw new BadInputException("a switch has no arm");
        }
        Group first = choice.arms().get(0);
        if (choice.arms().size() > 1 || (choice.optional() && !canBeEmpty(first))) {
            choices.put(lowestNid, choice);
            return;
        }
        for (Property property : first.properties()) {
            properties.put(property.nid(), property);
        }
        for (Choice inner : first.choices()) {
            choices.put(lowestNid(inner.arms().get(0)), inner);
        }
    }

    private static boolean canBeEmpty(Group normal) {
        boolean empty = normal.properties().isEmpty();
        for (Choice choice : normal.choices()) {
            empty &= choice.optional();
        }
        return empty;
    }

    private static int lowestNid(Group normal) {
        if (normal.properties().isEmpty() && normal.choices().isEmpty()) {
            throw new BadInputException("a group has no property");
        }
        int own = normal.properties().isEmpty()
                ? Integer.MAX_VALUE
                : normal.properties().get(0).nid();
        return normal.choices().isEmpty()
                ? own
                : Math.min(own, lowestNid(normal.choices().get(0).arms().get(0)));
    }
}
