package dev.vwip.cli.load;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.TimeText;
import dev.vwip.load.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who comes, and what they do. */
final class CrowdOptions {
    @Option(
            names = "--scenario",
            paramLabel = "FILE",
            description =
                    "A YAML file of groups, stages, scripts and thresholds. Options take the place of its values.")
    private @Nullable Path file;

    @Option(
            names = "--var",
            paramLabel = "NAME=VALUE",
            description = "Set a variable of the scenario and its scripts, in place of any in its vars.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = {"-n", "--participants"},
            paramLabel = "N",
            description = "How many join. The default is 10; a scenario's groups are scaled in proportion.")
    private @Nullable Integer participants;

    @Option(names = "--rate", paramLabel = "HZ", description = "Movements a second of each walker. The default is 10.")
    private @Nullable Double rate;

    @Option(
            names = "--area",
            paramLabel = "M",
            description = "The side in metres of the square that they walk in. The default is 100.")
    private @Nullable Double area;

    @Option(names = "--erratic", description = "Have walkers turn and change speed at each step.")
    private boolean erratic;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "How long to measure. The default is 10s; a scenario's stages are scaled in proportion.")
    private @Nullable Duration duration;

    @Option(
            names = "--warm-up",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "How long they act before that. The default is 1s, and none with a scenario.")
    private @Nullable Duration warmUp;

    /** Throws {@link IllegalArgumentException} where an option is out of range. */
    Scenario scenario(Console console) throws IOException {
        Scenario scenario = Scenario.walkers();
        if (file != null) {
            try (InputStream in = console.open(file)) {
                scenario = Scenario.read(file, in, variables);
            }
        } else if (!variables.isEmpty()) {
            throw new IllegalArgumentException("--var goes with --scenario");
        }
        scenario = participants == null ? scenario : scenario.withParticipants(participants);
        scenario = rate == null ? scenario : scenario.withRate(rate);
        scenario = area == null ? scenario : scenario.withArea(area);
        scenario = erratic ? scenario.withErraticWalks() : scenario;
        scenario = warmUp == null ? scenario : scenario.withWarmUp(warmUp);
        return duration == null ? scenario : scenario.withDuration(duration);
    }
}
