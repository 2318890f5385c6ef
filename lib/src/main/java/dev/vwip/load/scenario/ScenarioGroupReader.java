package dev.vwip.load.scenario;

import dev.vwip.io.text.Durations;
import dev.vwip.load.Group;
import dev.vwip.load.Persona;
import dev.vwip.load.Scenario;
import dev.vwip.load.Visits;
import dev.vwip.script.Script;
import dev.vwip.wire.Vec3;
import dev.vwip.yaml.YamlValue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the groups of one scenario. */
final class ScenarioGroupReader {
    private static final List<String> KEYS = List.of(
            "name",
            "participants",
            "arrivals",
            "stay",
            "rate",
            "area",
            "center",
            "speed",
            "erratic",
            "script",
            "script-file",
            "schema",
            "set",
            "data",
            "as",
            "secret",
            "avatar",
            "url",
            "thresholds");
    private static final Group USUAL = Scenario.walkers().groups().get(0);
    private static final Pattern ARRIVALS = Pattern.compile("([^/]+?) ?/ ?(s|m|min|h)");

    private final Path folder;
    private final Map<String, YamlValue> top;
    private final ScenarioValues values;
    private final PersonaReader personas;

    /** Groups that share a script, by an alias or a path, share its parsed form. */
    private final Map<Object, Script> scripts = new HashMap<>();

    ScenarioGroupReader(Path folder, Map<String, YamlValue> top, ScenarioValues values) {
        this.folder = folder;
        this.top = top;
        this.values = values;
        personas = new PersonaReader(folder, values);
    }

    static Map<String, YamlValue> keys(YamlValue item) {
        return item.keys("a group", KEYS);
    }

    Group read(YamlValue item) {
        Map<String, YamlValue> keys = keys(item);
        Visits visits = visits(item, keys);
        Script script = script(keys);
        // It stands until the last key, so that no value is judged against another's default.
        Group walk = new Group(
                ScenarioValues.required(item, keys, "name").as(ScenarioGroupReader::groupName),
                1,
                USUAL.rate(),
                USUAL.area(),
                Vec3.ZERO,
                0,
                null);
        for (String key : List.of("participants", "rate", "area", "center", "speed")) {
            YamlValue value = keys.getOrDefault(key, top.get(key));
            Group before = walk;
            walk = value == null ? walk : value.check(() -> with(before, key, value));
        }
        Group read = walk;
        Persona persona = personas.read(item, keys);
        YamlValue url = keys.get("url");
        Group group = item.check(() -> new Group(
                read.name(),
                visits == null ? read.participants() : visits.crowd(),
                read.rate(),
                read.area(),
                read.center(),
                keys.containsKey("speed") || script != null ? read.speed() : USUAL.speed(),
                script,
                persona,
                visits,
                url == null ? "" : values.as(url, ScenarioGroupReader::url),
                keys.containsKey("erratic") && values.as(keys.get("erratic"), YamlValue::flag)));
        personas.check(group, item, keys);
        if (script != null) {
            values.unmentioned().removeAll(script.variables());
            script.requireNoFacilities();
            script.requireVariables(new GroupMember(group, 0, 0, 0).variables().keySet());
        }
        return group;
    }

    private static String url(String text) {
        var unused = BubbleUrl.parse(text);
        return text;
    }

    private @Nullable Visits visits(YamlValue item, Map<String, YamlValue> keys) {
        YamlValue arrivals = keys.get("arrivals");
        if (arrivals == null) {
            var unused = ScenarioValues.required(item, keys, "participants");
            if (keys.containsKey("stay")) {
                throw keys.get("stay").blame("'stay' goes with 'arrivals'");
            }
            return null;
        } else if (keys.containsKey("participants")) {
            throw arrivals.blame("a group has participants or arrivals, not both");
        }
        YamlValue stay = ScenarioValues.required(item, keys, "stay");
        List<Duration> times = (stay.isList() ? stay.list("stay", 2) : List.of(stay))
                .stream().map(time -> values.as(time, Durations::parse)).toList();
        if (times.isEmpty()) {
            throw stay.blame("stay must be a time, or [SHORTEST, LONGEST]");
        }
        Visits once = stay.check(() -> new Visits(1, times.get(0), times.get(times.size() - 1)));
        return values.as(arrivals, text -> new Visits(perSecond(text), once.shortestStay(), once.longestStay()));
    }

    private static double perSecond(String text) {
        Matcher parts = ARRIVALS.matcher(text);
        if (text.length() > 50 || !parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a rate such as 5/s, 30/m or 100/h");
        }
        return Quantities.number(parts.group(1))
                / (parts.group(2).equals("s") ? 1 : parts.group(2).equals("h") ? 3600 : 60);
    }

    private static String groupName(String text) {
        if (text.length() > 100 || text.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a group's name has at most 100 characters, and no control character");
        }
        return text;
    }

    private Group with(Group group, String key, YamlValue value) {
        return new Group(
                group.name(),
                key.equals("participants") ? values.as(value, Quantities::participants) : group.participants(),
                key.equals("rate") ? values.as(value, Quantities::number) : group.rate(),
                key.equals("area") ? values.as(value, Quantities::number) : group.area(),
                key.equals("center") ? point(value) : group.center(),
                key.equals("speed") ? values.as(value, Quantities::number) : group.speed(),
                group.script());
    }

    private Vec3 point(YamlValue value) {
        List<String> parts = value.isList()
                ? value.list("center", 3).stream()
                        .map(part -> values.as(part, text -> text))
                        .toList()
                : List.of(values.as(value, text -> text).split(",", -1));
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
            return scripts.computeIfAbsent(file.text(), path -> loaded(file));
        }
        return text == null ? null : scripts.computeIfAbsent(text, same -> parsed(text));
    }

    private Script parsed(YamlValue text) {
        if (text.isList() || (text.spansLines() && !text.isLiteralBlock())) {
            throw text.blame("write a script of several lines after 'script: |', which keeps the lines apart");
        }
        return Script.parse(text.text(), text.file(), text.line() + (text.isLiteralBlock() ? 1 : 0), folder);
    }

    private Script loaded(YamlValue file) {
        return ScenarioValues.load(file, values.as(file, folder::resolve), Script::load);
    }
}
