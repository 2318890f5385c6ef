package dev.vwip.load.scenario;

import dev.vwip.yaml.YamlValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;

/** Reads a scenario's single values, in which its variables may stand. */
record ScenarioValues(Map<String, String> variables, Set<String> unmentioned) {
    /** Notes that the scenario has this text, so that the variables in it are not for nothing. */
    String mention(String text) {
        Variables.usedIn(text).forEach(unmentioned::remove);
        return text;
    }

    <T> T as(YamlValue value, Function<String, T> reading) {
        return value.as(
                text -> reading.apply(Variables.fill(mention(text), variables).strip()));
    }

    static YamlValue required(YamlValue parent, Map<String, YamlValue> keys, String key) {
        return Optional.ofNullable(keys.get(key)).orElseThrow(() -> parent.blame("'" + key + "' is missing"));
    }

    /** Reads a file that a value names. */
    static <T> T load(YamlValue value, Path path, IOFunction<Path, T> loading) {
        try {
            return loading.apply(path);
        } catch (IOException e) {
            throw value.blame(path + (Files.exists(path) ? " cannot be read" : ": no such file"));
        }
    }
}
