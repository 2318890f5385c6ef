package dev.vwip.metadata.dispatch;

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

/** A plugin's jar, with a class loader of its own. */
public record PluginJar(Path path, ClassLoader loader) {
    /** Throws {@link BadInputException} if the file is no jar. */
    public static PluginJar open(Path jar) throws IOException {
        InputFile.requireReadable(jar);
        try {
            new JarFile(jar.toFile()).close();
        } catch (ZipException e) {
            throw new BadInputException(jar + ": not a jar (" + e.getMessage() + ")", e);
        }
        return new PluginJar(
                jar, new URLClassLoader(new URL[] {jar.toUri().toURL()}, PluginJar.class.getClassLoader()));
    }

    /** The file in which a jar lists its classes of a kind. */
    public static String listOf(Class<?> service) {
        return "META-INF/services/" + service.getName();
    }

    /** One instance of each listed class. Throws {@link BadInputException} if one cannot be created. */
    public <T> List<T> create(Class<T> service) {
        try {
            return ServiceLoader.load(service, loader).stream()
                    .filter(provider -> loader.equals(provider.type().getClassLoader()))
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new BadInputException(
                    path + ": " + e.getMessage() + (e.getCause() == null ? "" : ": " + e.getCause()), e);
        }
    }
}
