package dev.vwip.load.scenario;

import static dev.vwip.load.scenario.ScenarioValues.required;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.text.Durations;
import dev.vwip.load.Group;
import dev.vwip.load.Scenario;
import dev.vwip.load.Stage;
import dev.vwip.load.Threshold;
import dev.vwip.yaml.YamlValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a scenario from YAML. */
public final class ScenarioReader {
    private static final List<String> KEYS =
            List.of("version", "name", "rate", "area", "warm-up", "duration", "stages", "groups", "thresholds", "vars");
    private static final Scenario USUAL = Scenario.walkers();
    private static final int MAX_GROUPS = 100;
    private static final int MAX_ITEMS = 1000;
    private static final int MAX_VARIABLES = 100;

    private final Path folder;
    private final Map<String, YamlValue> top;
    private final YamlValue root;
    private final ScenarioValues values;

    private ScenarioReader(YamlValue root, Path folder, Map<String, String> given) {
        this.root = root;
        this.folder = folder;
        this.top = root.keys("a scenario", KEYS, ScenarioReader::isTemplate);
        Map<String, String> variables = new HashMap<>();
        if (top.containsKey("vars")) {
            top.get("vars")
                    .entries("vars")
                    .forEach((name, value) ->
                            variables.put(value.check(() -> Variables.name(name)), value.textOrEmpty()));
        }
        Set<String> undeclared = new TreeSet<>(given.keySet());
        undeclared.removeAll(variables.keySet());
        given.forEach((name, value) -> variables.put(Variables.name(name), value));
        if (variables.size() > MAX_VARIABLES) {
            throw top.getOrDefault("vars", root).blame("a scenario has at most " + MAX_VARIABLES + " variables");
        }
        values = new ScenarioValues(Map.copyOf(variables), undeclared);
    }

    /** As {@link Scenario#read}. */
    public static Scenario read(Path file, InputStream yaml, Map<String, String> variables) throws IOException {
        return new ScenarioReader(YamlValue.read(file.toString(), yaml), file.resolveSibling(""), variables).scenario();
    }

    /** Whether a key is there only to hold what groups merge. */
    private static boolean isTemplate(String key, YamlValue value) {
        return key.startsWith("x-") || (value.isMapping() && value.node().getAnchor() != null);
    }

    private Scenario scenario() {
        YamlValue version = top.get("version");
        if (version != null && !version.text().equals("1")) {
            throw version.blame("this vwip reads scenarios of version 1, not " + version.text());
        }
        List<Group> groups = groups(required(root, top, "groups"));
        List<Stage> stages =
                stages(groups.stream().mapToInt(Group::participants).sum());
        String stem = root.file().replaceFirst("^.*[/\\\\]", "").replaceFirst("\\.ya?ml$", "");
        String name = top.containsKey("name") ? top.get("name").text().strip() : stem;
        Duration warmUp = value("warm-up", Durations::parse, Duration.ZERO);
        Duration duration = value("duration", Durations::parse, USUAL.duration());
        List<Threshold> thresholds = thresholds(groups);
        requireGivenVariablesUsed();
        return top.getOrDefault("stages", top.getOrDefault("duration", root))
                .check(() -> new Scenario(name, groups, stages, warmUp, duration, thresholds));
    }

    /** A misspelt name would leave the default in force, and the run would be another test than was meant. */
    private void requireGivenVariablesUsed() {
        Set<String> known = new TreeSet<>(values.variables().keySet());
        known.removeAll(values.unmentioned());
        values.unmentioned().stream().findFirst().ifPresent(name -> {
            throw top.getOrDefault("vars", root)
                    .blame("the variable '" + name + "' was given, and the scenario neither lists nor uses it"
                            + NearMiss.hint(name, known));
        });
    }

    private <T> T value(String key, Function<String, T> reading, T otherwise) {
        YamlValue value = top.get(key);
        return value == null ? otherwise : values.as(value, reading);
    }

    private Stream<YamlValue> items(String key) {
        YamlValue value = top.get(key);
        return value == null ? Stream.of() : value.list(key, MAX_ITEMS).stream();
    }

    private List<Group> groups(YamlValue list) {
        Map<String, Group> groups = new LinkedHashMap<>();
        ScenarioGroupReader reader = new ScenarioGroupReader(folder, top, values);
        for (YamlValue item : list.list("groups", MAX_GROUPS)) {
            Group group = reader.read(item);
            if (groups.put(group.name(), group) != null) {
                throw item.blame("there is another group named '" + group.name() + "'");
            }
        }
        List<Group> all = List.copyOf(groups.values());
        return list.check(() -> new Scenario("", all, List.of(), Duration.ZERO, USUAL.duration(), List.of()))
                .groups();
    }

    /** A group's own thresholds are about that group. */
    private List<Threshold> thresholds(List<Group> groups) {
        Scenario crowd = new Scenario("", groups, List.of(), Duration.ZERO, USUAL.duration(), List.of());
        List<Threshold> all = new ArrayList<>();
        items("thresholds").forEach(item -> all.add(threshold(item, "", crowd)));
        List<YamlValue> written = items("groups").toList();
        for (int i = 0; i < groups.size(); i++) {
            String prefix = groups.get(i).name() + ":";
            YamlValue own = ScenarioGroupReader.keys(written.get(i)).get("thresholds");
            if (own != null) {
                own.list("thresholds", MAX_ITEMS - all.size()).forEach(item -> all.add(threshold(item, prefix, crowd)));
            }
        }
        return all;
    }

    private Threshold threshold(YamlValue item, String prefix, Scenario crowd) {
        return values.as(
                item,
                text -> crowd.withThresholds(List.of(Threshold.parse(prefix + text)))
                        .thresholds()
                        .get(0));
    }

    private List<Stage> stages(int participants) {
        YamlValue duration = top.get("duration");
        if (duration != null && top.containsKey("stages")) {
            throw duration.blame("a scenario has a duration or stages, not both");
        }
        return items("stages").map(item -> stage(item, participants)).toList();
    }

    private Stage stage(YamlValue item, int participants) {
        Map<String, YamlValue> keys = item.keys("a stage", List.of("duration", "target"));
        return new Stage(
                values.as(required(item, keys, "duration"), Durations::parse),
                values.as(required(item, keys, "target"), text -> target(text, participants)));
    }

    private static double target(String text, int participants) {
        if (text.endsWith("%")) {
            return Quantities.share(text);
        } else if (!text.matches("\\d{1,9}") || Integer.parseInt(text) > participants) {
            throw new IllegalArgumentException("a target is a share such as 50%, or a number up to the groups' "
                    + participants + " participants, not '" + text + "'");
        }
        return (double) Integer.parseInt(text) / participants;
    }
}
