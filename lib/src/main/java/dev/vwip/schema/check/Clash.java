package dev.vwip.schema.check;

import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Two properties that could not be told apart. */
public record Clash(Property one, Property other) {
    public static List<Clash> ofNids(Group root) {
        List<Clash> clashes = new ArrayList<>();
        Map<Integer, Property> seen = new HashMap<>();
        for (Property property : root.allProperties()) {
            Property earlier = seen.putIfAbsent(property.nid(), property);
            if (earlier != null) {
                clashes.add(new Clash(earlier, property));
            }
        }
        return clashes;
    }

    /** Properties may share a name only where they are in different arms of one choice. */
    public static List<Clash> ofNames(Group root) {
        List<Clash> clashes = new ArrayList<>();
        names(root, clashes);
        return clashes;
    }

    private static Map<String, Property> names(Group group, List<Clash> clashes) {
        List<Property> together = new ArrayList<>(group.properties());
        for (Choice choice : group.choices()) {
            Map<String, Property> alternatives = new HashMap<>();
            for (Group arm : choice.arms()) {
                alternatives.putAll(names(arm, clashes));
            }
            together.addAll(alternatives.values());
        }
        Map<String, Property> seen = new HashMap<>();
        for (Property property : together) {
            Property earlier = seen.putIfAbsent(property.name(), property);
            if (earlier != null) {
                clashes.add(new Clash(earlier, property));
            }
        }
        return seen;
    }
}
