package dev.vwip.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds plugins as their authors would, with javac and jar. */
public final class PluginJars {
    private static final String OWN_CLASS_PATH = System.getProperty("java.class.path");

    private PluginJars() {}

    /** Builds the health example in an empty folder. */
    public static Path health(Path scratch) throws IOException {
        return build(TestFiles.ROOT.resolve("lib/src/examples/health"), OWN_CLASS_PATH, scratch);
    }

    /** Builds the shop example in an empty folder. */
    public static Path shop(Path scratch) throws IOException {
        return build(TestFiles.ROOT.resolve("lib/src/examples/shop"), OWN_CLASS_PATH, scratch);
    }

    /** Builds, in an empty folder, a plugin whose one system is the class {@code Custom} with this body. */
    public static Path custom(Path scratch, String body) throws IOException {
        Files.writeString(
                Files.createDirectories(scratch.resolve("java")).resolve("Custom.java"),
                "import dev.vwip.metadata.*; public class Custom implements MetaSystem {" + body + "}");
        Path services = Files.createDirectories(scratch.resolve("resources/META-INF/services"));
        Files.writeString(services.resolve("dev.vwip.metadata.MetaSystem"), "Custom");
        return build(scratch, OWN_CLASS_PATH, scratch);
    }

    /** Builds, in an empty folder, a project that has the folders {@code java} and {@code resources}. */
    public static Path build(Path project, String classPath, Path scratch) throws IOException {
        String classes = scratch.resolve("classes").toString();
        List<String> javac = new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", classes));
        try (Stream<Path> files = Files.walk(project.resolve("java"))) {
            files.filter(Files::isRegularFile).forEach(file -> javac.add(file.toString()));
        }
        run("javac", javac.toArray(String[]::new));
        Path jar = scratch.resolve("plugin.jar");
        run(
                "jar",
                "cf",
                jar.toString(),
                "-C",
                classes,
                ".",
                "-C",
                project.resolve("resources").toString(),
                ".");
        return jar;
    }

    private static void run(String tool, String... args) {
        assertEquals(0, ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, args), tool);
    }
}
