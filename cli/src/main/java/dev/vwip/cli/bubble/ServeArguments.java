package dev.vwip.cli.bubble;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** A command line of {@code bubble serve} that is being put together: each option's values, or none for a flag. */
record ServeArguments(Map<String, List<String>> options) {
    static final ServeArguments NONE = new ServeArguments(Map.of());

    /** Replaces whatever values the option had. */
    ServeArguments with(String option, List<String> values) {
        Map<String, List<String>> edited = new LinkedHashMap<>(options);
        edited.put(option, values);
        return new ServeArguments(edited);
    }

    ServeArguments with(String option, String value) {
        return with(option, List.of(value));
    }

    /** One more value of an option that may be repeated. */
    ServeArguments adding(String option, String value) {
        return with(
                option, Stream.concat(all(option).stream(), Stream.of(value)).toList());
    }

    ServeArguments without(String option) {
        Map<String, List<String>> edited = new LinkedHashMap<>(options);
        edited.remove(option);
        return new ServeArguments(edited);
    }

    /** Each option that was typed takes the place of the one here. */
    ServeArguments overriddenBy(ParseResult typed) {
        ServeArguments result = this;
        for (OptionSpec option : typed.matchedOptionsSet()) {
            String name = option.longestName();
            if (!option.typeInfo().isBoolean()) {
                result = result.with(name, option.originalStringValues());
            } else {
                result = option.<Boolean>getValue() ? result.with(name, List.of()) : result.without(name);
            }
        }
        return result;
    }

    boolean has(String option) {
        return options.containsKey(option);
    }

    List<String> all(String option) {
        return options.getOrDefault(option, List.of());
    }

    Optional<String> find(String option) {
        return all(option).stream().findFirst();
    }

    List<String> words() {
        return options.entrySet().stream()
                .flatMap(option -> option.getValue().isEmpty()
                        ? Stream.of(option.getKey())
                        : option.getValue().stream().map(value -> option.getKey() + "=" + value))
                .toList();
    }
}
