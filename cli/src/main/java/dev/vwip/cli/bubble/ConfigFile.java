package dev.vwip.cli.bubble;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.OptionNumbers;
import dev.vwip.io.BadInputException;
import dev.vwip.yaml.YamlValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The YAML file of {@code --config}. Its keys are the options of {@code bubble serve}, without their dashes. */
final class ConfigFile {
    private static final ConfigFile NONE = new ConfigFile(Map.of(), ServeArguments.NONE);
    private static final Pattern OPTION = Pattern.compile("--([a-z][-a-z]*)");
    private static final int MAX_ITEMS = 1000;

    private final Map<String, YamlValue> keys;
    private final ServeArguments arguments;

    private ConfigFile(Map<String, YamlValue> keys, ServeArguments arguments) {
        this.keys = keys;
        this.arguments = arguments;
    }

    /** Throws {@link BadInputException} with the line of the first mistake. No file is as an empty one. */
    static ConfigFile read(@Nullable Path file, Console console) throws IOException {
        if (file == null) {
            return NONE;
        }
        CommandLine serve = ServeCommand.parser(console);
        Stream<String> names = serve.getCommandSpec().options().stream()
                .map(option -> option.longestName().substring(2))
                .filter(name -> !name.equals("config"));
        Map<String, YamlValue> keys;
        try (InputStream yaml = console.open(file)) {
            keys = new LinkedHashMap<>(YamlValue.read(file.toString(), yaml)
                    .keys(
                            "a bubble's configuration",
                            Stream.concat(Stream.of("version"), names).toList()));
        }
        YamlValue version = keys.remove("version");
        if (version != null && !version.text().equals("1")) {
            throw version.blame("this vwip reads configurations of version 1, not " + version.text());
        }
        ServeArguments arguments = ServeArguments.NONE;
        for (Map.Entry<String, YamlValue> key : keys.entrySet()) {
            OptionSpec option = serve.getCommandSpec().findOption("--" + key.getKey());
            YamlValue value = key.getValue();
            if (!option.typeInfo().isBoolean()) {
                List<YamlValue> items =
                        option.isMultiValue() && value.isList() ? value.list(key.getKey(), MAX_ITEMS) : List.of(value);
                for (YamlValue item : items) {
                    arguments = arguments.adding(option.longestName(), word(serve, option, item, file));
                }
            } else if (value.as(YamlValue::flag)) {
                arguments = arguments.with(option.longestName(), List.of());
            }
        }
        return new ConfigFile(keys, arguments);
    }

    /** The value as it would be typed. The command's own parser judges it. */
    private static String word(CommandLine serve, OptionSpec option, YamlValue value, Path file) {
        if (value.isNull()) {
            throw value.blame("a value is missing");
        }
        String word = value.as(text -> option.auxiliaryTypes()[0] == Path.class ? beside(file, text) : text);
        try {
            serve.parseArgs(option.longestName() + "=" + word);
            return word;
        } catch (ParameterException e) {
            throw value.blame(option.longestName().substring(2) + ": " + complaint(option, word, e));
        }
    }

    private static String beside(Path file, String path) {
        if (path.startsWith("~/")) {
            throw new IllegalArgumentException("only a shell knows what ~ means; write the path in full");
        }
        return file.resolveSibling(path).toString();
    }

    private static String complaint(OptionSpec option, String word, ParameterException error) {
        Class<?> type = option.auxiliaryTypes()[0];
        if (type.isEnum() && option.converters().length == 0) {
            List<String> choices = Arrays.stream(type.getEnumConstants())
                    .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                    .toList();
            return "'" + word + "' is not one of " + String.join(", ", choices);
        }
        return OptionNumbers.withoutJavaTypes(String.valueOf(
                Objects.requireNonNullElse(error.getCause(), error).getMessage()));
    }

    ServeArguments arguments() {
        return arguments;
    }

    /** A complaint about options that do not go together, put on the line of the first that came from this file. */
    RuntimeException locate(ParameterException error, ParseResult typed) {
        String complaint = String.valueOf(error.getMessage());
        return OPTION.matcher(complaint)
                .results()
                .filter(option -> arguments.has(option.group()) && !typed.hasMatchedOption(option.group()))
                .<RuntimeException>map(option ->
                        Objects.requireNonNull(keys.get(option.group(1))).blame(complaint))
                .findFirst()
                .orElse(error);
    }
}
