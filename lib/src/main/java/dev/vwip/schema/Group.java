package dev.vwip.schema;

import java.util.ArrayList;
import java.util.List;

/** Properties that are present together, and the choices that are made wherever they are. */
public record Group(List<Property> properties, List<Choice> choices) {
    /**
     * Exactly one of some groups or, where it is optional, at most one. An {@code <optional>} is an optional choice
     * with one arm.
     */
    public record Choice(boolean optional, List<Group> arms) {
        public Choice {
            arms = List.copyOf(arms);
        }

        /** Every property below this choice, depth first. */
        public List<Property> allProperties() {
            return new Group(List.of(), List.of(this)).allProperties();
        }
    }

    public Group {
        properties = List.copyOf(properties);
        choices = List.copyOf(choices);
    }

    /** Every property of this group and of the groups below it, depth first. */
    public List<Property> allProperties() {
        List<Property> all = new ArrayList<>();
        collect(all);
        return all;
    }

    private void collect(List<Property> all) {
        all.addAll(properties);
        for (Choice choice : choices) {
            for (Group arm : choice.arms()) {
                arm.collect(all);
            }
        }
    }
}
