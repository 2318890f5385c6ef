package dev.vwip.load.scenario;

import dev.vwip.io.text.Excerpt;
import dev.vwip.load.Group;
import dev.vwip.load.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A participant's place in a scenario, the same on every shard.
 *
 * @param number unique in the scenario, from 0
 * @param numberInGroup from 0
 */
public record GroupMember(Group group, int number, int numberInGroup) {
    /** The names of {@link #variables}. */
    static final Set<String> VARIABLES = Set.of("n", "member", "group");

    /** Every member, in the order of joining. The groups are interleaved, so that they grow in proportion. */
    public static List<GroupMember> of(Scenario scenario) {
        List<GroupMember> all = new ArrayList<>();
        for (Group group : scenario.groups()) {
            for (int numberInGroup = 0; numberInGroup < group.participants(); numberInGroup++) {
                all.add(new GroupMember(group, all.size(), numberInGroup));
            }
        }
        all.sort(Comparator.comparingDouble(each -> (each.numberInGroup + 0.5) / each.group.participants()));
        return all;
    }

    /** Its place within each period of its group, from 0 to 1, so that the crowd's movements are spread evenly. */
    public double phase() {
        return (numberInGroup + (double) Math.floorMod(group.name().hashCode(), 97) / 97) / group.participants();
    }

    /** The avatar's name, within MXP's 20 bytes. */
    public String name() {
        return Excerpt.fitted(group.name(), "-" + (numberInGroup + 1), 20);
    }

    public long periodNanos() {
        return Math.round(1e9 / group.rate());
    }

    /** What its group's script starts with. */
    public Map<String, String> variables() {
        return Map.of(
                "n", String.valueOf(number + 1), "member", String.valueOf(numberInGroup + 1), "group", group.name());
    }
}
