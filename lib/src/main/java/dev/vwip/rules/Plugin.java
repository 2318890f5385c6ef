package dev.vwip.rules;

import dev.vwip.io.BadInputException;
import dev.vwip.metadata.MetaSystem;
import dev.vwip.metadata.dispatch.PluginJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What one jar adds to a bubble. It runs with all the rights of the process. */
public record Plugin(List<MetaSystem> systems, List<Rule> rules) {
    /** Copies the lists. */
    public Plugin {
        systems = List.copyOf(systems);
        rules = List.copyOf(rules);
    }

    /**
     * Creates the systems and the rules that a jar lists in {@code META-INF/services}. They share a class loader, which
     * also sees this library and Jackson.
     *
     * @throws BadInputException if it is no jar, lists neither, or one of them cannot be created
     */
    public static Plugin load(Path jar) throws IOException {
        PluginJar opened = PluginJar.open(jar);
        Plugin plugin = new Plugin(opened.create(MetaSystem.class), opened.create(Rule.class));
        if (plugin.systems.isEmpty() && plugin.rules.isEmpty()) {
            throw new BadInputException(jar + ": lists no metadata system in " + PluginJar.listOf(MetaSystem.class)
                    + ", and no rule in " + PluginJar.listOf(Rule.class));
        }
        return plugin;
    }
}
