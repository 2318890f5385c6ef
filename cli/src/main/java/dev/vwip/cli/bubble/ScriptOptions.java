package dev.vwip.cli.bubble;

import dev.vwip.net.ShellHost;
import dev.vwip.script.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** What a script starts with. */
final class ScriptOptions {
    @Option(names = "--var", paramLabel = "NAME=VALUE", description = "Set a script's variable. May be repeated.")
    private Map<String, String> variables = new HashMap<>();

    @Option(names = "--seed", paramLabel = "N", description = "The seed of a script's random values. Default: 1.")
    private long seed = 1;

    Script load(Path file) throws IOException {
        Script script = Script.load(file);
        script.requireVariables(variables.keySet());
        return script;
    }

    ShellHost.Settings applyTo(ShellHost.Settings settings) {
        return settings.seed(seed).variables(variables);
    }
}
