package dev.vwip.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Finds what tests need outside their module. What is absent skips the test, except in CI, where it fails it. */
public final class TestFiles {
    /** The checkout. Tests run in a module's directory. */
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private TestFiles() {}

    public static Path testdata(String name) {
        return ROOT.resolve("testdata").resolve(name);
    }

    /** A file of other projects' material, in the folder {@code shared} beside the checkout. */
    public static Path shared(String name) {
        Path path = ROOT.resolveSibling("shared").resolve(name);
        require(Files.exists(path), path + " is absent");
        return path;
    }

    /** The checkout of release 1 that {@code .ci/build-release-1} has built. */
    public static Path release1() {
        Path path = ROOT.resolve("target/release-1");
        require(
                Files.exists(path.resolve("cli/target/launcher/jars/vwip.jar")),
                "release 1 is not built: .ci/build-release-1 builds it from the git history");
        return path;
    }

    /** Returns the name of a program, once it is known to be on the PATH. */
    public static String program(String name) {
        require(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, name))),
                name + " is not installed");
        return name;
    }

    private static void require(boolean present, String reason) {
        assumeTrue(present || System.getenv("CI") != null, reason);
        assertTrue(present, reason);
    }
}
