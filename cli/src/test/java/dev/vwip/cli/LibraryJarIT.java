package dev.vwip.cli;

import static dev.vwip.testkit.TestFiles.ROOT;
import static dev.vwip.testkit.TestFiles.testdata;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The library's jar, with those that it depends on, works on the class path and on the module path. */
class LibraryJarIT {
    private static final String ARCHIVE = "vwip-" + System.getProperty("vwip.version");
    private static final Path PLUGIN = ROOT.resolve("cli/target/health.jar");

    @TempDir
    static Path jars;

    @TempDir
    static Path assimp;

    @TempDir
    Path scratch;

    /** The archive's jars, less the command line and Assimp, which a user of the library does not get. */
    @BeforeAll
    static void unpack() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(ROOT.resolve("cli/target/" + ARCHIVE + ".zip"));
                Stream<Path> files = Files.list(zip.getPath(ARCHIVE, "lib"))) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.endsWith(".jar") && !name.matches("vwip\\.jar|(lwjgl|picocli|jline|progressbar)-.*")) {
                    Files.copy(file, jars.resolve(name));
                } else if (name.matches("lwjgl-.*\\.jar")) {
                    Files.copy(file, assimp.resolve(name));
                }
            }
        }
    }

    @Test
    void aProgramRunsOnTheClassPath() throws Exception {
        Path program = scratch.resolve("program");
        String classPath;
        try (Stream<Path> files = Files.list(jars)) {
            classPath =
                    String.join(File.pathSeparator, files.map(Path::toString).toList());
        }
        LibraryProbe.javac("-proc:none", "-cp", classPath, "-d", program, LibraryProbe.SOURCE);

        LibraryProbe.run(scratch, PLUGIN, "-cp", program + File.pathSeparator + classPath, LibraryProbe.MAIN_CLASS);
    }

    @Test
    void aModuleRunsOnTheModulePath() throws Exception {
        Path program = scratch.resolve("program");
        LibraryProbe.javac("-p", jars, "-d", program, LibraryProbe.MODULE_INFO, LibraryProbe.SOURCE);

        LibraryProbe.run(
                scratch, PLUGIN, "-p", program + File.pathSeparator + jars, "-m", "user/" + LibraryProbe.MAIN_CLASS);
    }

    @Test
    void aModelIsImportedInASecondProcessFromTheModulePath() throws Exception {
        Path source = Files.writeString(scratch.resolve("Import.java"), """
                class Import {
                    public static void main(String[] args) throws Exception {
                        dev.vwip.blat.ModelImporter.readIsolated(java.nio.file.Path.of(args[0]), warning -> {})
                                .writeXml(System.out);
                    }
                }
                """);
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        String classPath = assimp + File.separator + "*";

        assertThat(Programs.succeeding(Programs.command(
                                java,
                                "-p",
                                jars,
                                "-cp",
                                classPath,
                                "--add-modules=dev.vwip",
                                source,
                                testdata("models/ramp.obj")))
                        .out())
                .contains("<mesh");
    }

    /** Netty would pass over a native library that is not resolved, and be slower or lack a feature. */
    @Test
    void theModuleResolvesNettysNativeLibraries() {
        ModuleFinder finder = ModuleFinder.of(jars);
        Configuration resolved =
                ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), List.of("dev.vwip"));

        assertThat(finder.findAll().stream().map(module -> module.descriptor().name()))
                .filteredOn(name -> name.matches("io\\.netty\\..*\\.(x86_64|aarch_64)"))
                .isNotEmpty()
                .allMatch(name -> resolved.findModule(name).isPresent());
    }
}
