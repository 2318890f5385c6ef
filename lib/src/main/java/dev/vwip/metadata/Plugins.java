package dev.vwip.metadata;

import dev.vwip.io.BadInputException;
import dev.vwip.metadata.dispatch.PluginJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Loads metadata systems from jars. A plugin runs with all the rights of the process. */
public final class Plugins {

    private Plugins() {}

    /**
     * Creates the systems that a jar lists in {@code META-INF/services/dev.vwip.metadata.MetaSystem}. Each jar has a
     * class loader of its own, which also sees this library and Jackson.
     *
     * @throws BadInputException if it is no jar, lists no system, or a system cannot be created
     */
    public static List<MetaSystem> load(Path jar) throws IOException {
        List<MetaSystem> systems = PluginJar.open(jar).create(MetaSystem.class);
        if (systems.isEmpty()) {
            throw new BadInputException(jar + ": lists no metadata system in " + PluginJar.listOf(MetaSystem.class));
        }
        return systems;
    }
}
