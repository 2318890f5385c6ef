package dev.vwip.metadata;

import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.zip.ZipException;

/** Loads metadata systems from jars. A plugin runs with all the rights of the process. */
public final class Plugins {
    private static final String SERVICES = "META-INF/services/" + MetaSystem.class.getName();

    private Plugins() {}

    /**
     * Creates the systems that a jar lists in {@code META-INF/services/dev.vwip.metadata.MetaSystem}. Each jar has a
     * class loader of its own, which also sees this library and Jackson.
     *
     * @throws BadInputException if it is no jar, lists no system, or a system cannot be created
     */
    public static List<MetaSystem> load(Path jar) throws IOException {
        checkIsJar(jar);
        ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, MetaSystem.class.getClassLoader());
        List<MetaSystem> systems = instantiate(jar, loader);
        if (systems.isEmpty()) {
            throw new BadInputException(jar + ": lists no metadata system in " + SERVICES);
        }
        return systems;
    }

    private static void checkIsJar(Path jar) throws IOException {
        InputFile.requireReadable(jar);
        try {
            new JarFile(jar.toFile()).close();
        } catch (ZipException e) {
            throw new BadInputException(jar + ": not a jar (" + e.getMessage() + ")", e);
        }
    }

    private static List<MetaSystem> instantiate(Path jar, ClassLoader loader) {
        try {
            return ServiceLoader.load(MetaSystem.class, loader).stream()
                    .filter(provider -> loader.equals(provider.type().getClassLoader()))
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new BadInputException(
                    jar + ": " + e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause()), e);
        }
    }
}
