package dev.vwip.load.scenario;

import dev.vwip.io.text.Durations;
import dev.vwip.load.Group;
import dev.vwip.load.Scenario;
import dev.vwip.load.Stage;
import dev.vwip.load.Threshold;
import dev.vwip.script.Script;
import dev.vwip.wire.Vec3;
import dev.vwip.yaml.YamlValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a scenario from YAML. */
public final class ScenarioReader {
    private static final List<String> KEYS =
            List.of("version", "name", "rate", "area", "warm-up", "duration", "stages", "groups", "thresholds");
    private static final List<String> GROUP_KEYS =
            List.of("name", "participants", "rate", "area", "center", "speed", "script", "script-file");
    private static final Scenario USUAL = Scenario.walkers();
    private static final int MAX_GROUPS = 100;
    private static final int MAX_ITEMS = 1000;

    private final Path folder;
    private final Map<String, YamlValue> top;
    private final YamlValue root;
    /** Groups that share a script, by an alias or a path, share its parsed form. */
    private final Map<Object, Script> scripts = new HashMap<>();

    private ScenarioReader(YamlValue root, Path folder) {
        this.root = root;
        this.folder = folder;
        this.top = root.keys("a scenario", KEYS);
    }

    /** As {@link Scenario#read}. */
    public static Scenario read(Path file, InputStream yaml) throws IOException {
        return new ScenarioReader(YamlValue.read(file.toString(), yaml), file.resolveSibling("")).scenario();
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
        String name = value("name", text -> text, stem);
        Duration warmUp = value("warm-up", Durations::parse, Duration.ZERO);
        Duration duration = value("duration", Durations::parse, USUAL.duration());
        List<Threshold> thresholds =
                items("thresholds").map(item -> item.as(Threshold::parse)).toList();
        return top.getOrDefault("stages", top.getOrDefault("duration", root))
                .check(() -> new Scenario(name, groups, stages, warmUp, duration, thresholds));
    }

    private <T> T value(String key, Function<String, T> reading, T otherwise) {
        YamlValue value = top.get(key);
        return value == null ? otherwise : value.as(reading);
    }

    private Stream<YamlValue> items(String key) {
        YamlValue value = top.get(key);
        return value == null ? Stream.of() : value.list(key, MAX_ITEMS).stream();
    }

    private static YamlValue required(YamlValue parent, Map<String, YamlValue> keys, String key) {
        return Optional.ofNullable(keys.get(key)).orElseThrow(() -> parent.blame("'" + key + "' is missing"));
    }

    private List<Group> groups(YamlValue list) {
        Map<String, Group> groups = new LinkedHashMap<>();
        for (YamlValue item : list.list("groups", MAX_GROUPS)) {
            Group group = group(item);
            if (groups.put(group.name(), group) != null) {
                throw item.blame("there is another group named '" + group.name() + "'");
            }
        }
        List<Group> all = List.copyOf(groups.values());
        return list.check(() -> new Scenario("", all, List.of(), Duration.ZERO, USUAL.duration(), List.of()))
                .groups();
    }

    private Group group(YamlValue item) {
        Map<String, YamlValue> keys = item.keys("a group", GROUP_KEYS);
        var unused = required(item, keys, "participants");
        Script script = script(keys);
        Group usual = USUAL.groups().get(0);
        // It stands until the last key, so that no value is judged against another's default.
        Group group = new Group(
                required(item, keys, "name").as(ScenarioReader::groupName),
                1,
                usual.rate(),
                usual.area(),
                Vec3.ZERO,
                0,
                script);
        for (String key : List.of("participants", "rate", "area", "center", "speed")) {
            YamlValue value = keys.getOrDefault(key, top.get(key));
            Group before = group;
            group = value == null ? group : value.check(() -> with(before, key, value));
        }
        Group read = group;
        return keys.containsKey("speed") || script != null
                ? read
                : item.check(() -> new Group(
                        read.name(),
                        read.participants(),
                        read.rate(),
                        read.area(),
                        read.center(),
                        usual.speed(),
                        null));
    }

    private static String groupName(String text) {
        if (text.length() > 100 || text.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a group's name has at most 100 characters, and no control character");
        }
        return text;
    }

    private static Group with(Group group, String key, YamlValue value) {
        return new Group(
                group.name(),
                key.equals("participants") ? value.as(ScenarioReader::whole) : group.participants(),
                key.equals("rate") ? value.as(Quantities::number) : group.rate(),
                key.equals("area") ? value.as(Quantities::number) : group.area(),
                key.equals("center") ? point(value) : group.center(),
                key.equals("speed") ? value.as(Quantities::number) : group.speed(),
                group.script());
    }

    private static int whole(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("'" + text + "' is not a number of participants, such as 1500");
        }
        return Integer.parseInt(text);
    }

    private static Vec3 point(YamlValue value) {
        List<String> parts = value.isList()
                ? value.list("center", 3).stream().map(YamlValue::text).toList()
                : List.of(value.text().split(",", -1));
        if (parts.size() != 3) {
            throw value.blame("center must be [X, Y, Z]");
        }
        List<Float> numbers = parts.stream()
                .map(part -> (float) Quantities.number(part.strip()))
                .toList();
        return new Vec3(numbers.get(0), numbers.get(1), numbers.get(2));
    }

    private @Nullable Script script(Map<String, YamlValue> keys) {
        YamlValue text = keys.get("script");
        YamlValue file = keys.get("script-file");
        if (text != null && file != null) {
            throw file.blame("a group has a script or a script-file, not both");
        } else if (file != null) {
            return scripts.computeIfAbsent(file.text(), path -> checked(loaded(file)));
        }
        return text == null ? null : scripts.computeIfAbsent(text, same -> checked(parsed(text)));
    }

    private Script parsed(YamlValue text) {
        if (text.isList() || (text.spansLines() && !text.isLiteralBlock())) {
            throw text.blame("write a script of several lines after 'script: |', which keeps the lines apart");
        }
        return Script.parse(text.text(), text.file(), text.line() + (text.isLiteralBlock() ? 1 : 0), folder);
    }

    private Script loaded(YamlValue file) {
        Path path = file.as(folder::resolve);
        try {
            return Script.load(path);
        } catch (IOException e) {
            throw file.blame(path + (Files.exists(path) ? " cannot be read" : ": no such file"));
        }
    }

    private static Script checked(Script script) {
        script.requireNoFacilities();
        script.requireVariables(GroupMember.VARIABLES);
        return script;
    }

    private List<Stage> stages(int participants) {
        YamlValue duration = top.get("duration");
        if (duration != null && top.containsKey("stages")) {
            throw duration.blame("a scenario has a duration or stages, not both");
        }
        return items("stages").map(item -> stage(item, participants)).toList();
    }

    private static Stage stage(YamlValue item, int participants) {
        Map<String, YamlValue> keys = item.keys("a stage", List.of("duration", "target"));
        return new Stage(
                required(item, keys, "duration").as(Durations::parse),
                required(item, keys, "target").as(text -> target(text, participants)));
    }

    private static double target(String text, int participants) {
        if (text.endsWith("%")) {
            return Quantities.share(text);
        } else if (!text.matches("\\d{1,9}") || whole(text) > participants) {
            throw new IllegalArgumentException("a target is a share such as 50%, or a number up to the groups' "
                    + participants + " participants, not '" + text + "'");
        }
        return (double) whole(text) / participants;
    }
}
