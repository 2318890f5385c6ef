package dev.vwip.load.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.text.Excerpt;
import dev.vwip.load.Group;
import dev.vwip.load.Scenario;
import dev.vwip.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A participant's place in a scenario, the same on every shard.
 *
 * @param number unique in the scenario, from 0
 * @param numberInGroup from 0
 * @param row counts the members that take their rows from the same data, from 0
 */
public record GroupMember(Group group, int number, int numberInGroup, long row) {
    /** Every member of the groups of a fixed size, in the order of joining. The groups are interleaved, so that they grow in proportion. */
    public static List<GroupMember> of(Scenario scenario) {
        List<GroupMember> all = new ArrayList<>();
        IdentityHashMap<List<?>, Long> rowsTaken = new IdentityHashMap<>();
        for (Group group : scenario.groups()) {
            for (int numberInGroup = 0;
                    group.visits() == null && numberInGroup < group.participants();
                    numberInGroup++) {
                all.add(new GroupMember(group, all.size(), numberInGroup, takeRow(group, rowsTaken)));
            }
        }
        all.sort(Comparator.comparingDouble(each -> (each.numberInGroup + 0.5) / each.group.participants()));
        return all;
    }

    /** Groups that share their data go on through it, so that they share no account. */
    static long takeRow(Group group, IdentityHashMap<List<?>, Long> rowsTaken) {
        return rowsTaken.merge(group.persona().rows(), 1L, Long::sum) - 1;
    }

    /** Its place within each period of its group, from 0 to 1, so that the crowd's movements are spread evenly. */
    public double phase() {
        return (numberInGroup % group.participants()
                        + (double) Math.floorMod(group.name().hashCode(), 97) / 97)
                / group.participants();
    }

    /** The avatar's name, within MXP's 20 bytes. */
    public String name() {
        String own = filled(group.persona().avatarName());
        return own.isEmpty()
                ? Excerpt.fitted(group.name(), "-" + (numberInGroup + 1), 20)
                : Excerpt.fitted(own, "", 20);
    }

    public long periodNanos() {
        return Math.round(1e9 / group.rate());
    }

    /** What its group's script starts with. */
    public Map<String, String> variables() {
        List<Map<String, String>> rows = group.persona().rows();
        Map<String, String> variables = new HashMap<>(group.persona().variables());
        variables.putAll(rows.isEmpty() ? Map.of() : rows.get((int) (row % rows.size())));
        variables.putAll(Map.of(
                "n", String.valueOf(number + 1), "member", String.valueOf(numberInGroup + 1), "group", group.name()));
        return variables;
    }

    /** What it joins as, or empty if its persona does not say. */
    public String identifier() {
        String identifier = credential("as", group.persona().identifier());
        if (identifier.isEmpty() && !group.persona().identifier().isEmpty()) {
            throw new IllegalArgumentException("'as' is empty");
        }
        return identifier;
    }

    /** Its password, if its persona gives one. */
    public Optional<String> secret() {
        return Optional.of(group.persona().secret())
                .filter(written -> !written.isEmpty())
                .map(written -> credential("secret", written));
    }

    private String credential(String key, String written) {
        String text = filled(written);
        if (text.getBytes(UTF_8).length > 32) {
            throw new IllegalArgumentException("'" + key + "' has more than the 32 bytes that MXP allows");
        }
        return text;
    }

    /** Its avatar's properties. Throws {@link BadInputException} unless they make a whole state of the schema. */
    public ObjectNode values() {
        Table schema = group.persona().schema();
        if (schema == null) {
            return JsonNodeFactory.instance.objectNode();
        }
        ObjectNode values = AvatarValues.of(schema, group.persona().values(), variables());
        var unused = schema.encode(values);
        return values;
    }

    private String filled(String written) {
        return written.isEmpty() ? "" : Variables.fill(written, variables());
    }
}
