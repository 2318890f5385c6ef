package dev.vwip.cli;

import static dev.vwip.testkit.TestFiles.ROOT;
import static dev.vwip.testkit.TestFiles.program;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.metadata.MetaSystem;
import dev.vwip.metadata.Plugins;
import dev.vwip.rules.Plugin;
import dev.vwip.simulation.VirtualWorld;
import dev.vwip.testkit.PluginJars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses the packaged archive as installed: read-only, in a path with spaces, through a link, from another folder. */
@EnabledOnOs(OS.LINUX)
class DistributionIT {
    private static final String VERSION = System.getProperty("vwip.version");
    private static final Path THIS_JAVA = Path.of(System.getProperty("java.home"));

    @TempDir
    static Path machine;

    private static Path home;

    @TempDir
    Path work;

    @BeforeAll
    static void install() throws Exception {
        Path programs = Files.createDirectory(machine.resolve("my programs"));
        Programs.quietly(Programs.command("tar", "-xzf", archive("tar.gz"), "-C", programs));
        home = programs.resolve("vwip-" + VERSION);
        assertThat(children(programs)).containsExactly(home);
        Programs.quietly(Programs.command("chmod", "-R", "a-w", programs));
        Path bin = Files.createDirectory(machine.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("vwip"), bin.relativize(home.resolve("bin/vwip")));
    }

    @AfterAll
    static void nothingWasWrittenToTheInstallation() throws Exception {
        assertThat(Programs.quietly(Programs.command("find", home, "-cnewer", machine.resolve("bin"))))
                .isEmpty();
        Programs.quietly(Programs.command("chmod", "-R", "u+w", machine));
    }

    static List<Path> javas() throws IOException {
        Path system = Path.of("/usr/lib/jvm");
        return Stream.concat(
                        Stream.of(THIS_JAVA), Files.isDirectory(system) ? children(system).stream() : Stream.empty())
                .filter(java -> !Files.isSymbolicLink(java) && Files.exists(java.resolve("lib/libsyslookup.so")))
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("javas")
    void doesItsJobsWithoutAWarning(Path java) throws Exception {
        ProcessBuilder script = shell("""
                vwip --version
                vwip capture decode "$EXAMPLES/captures/story.pcap" | grep -c JOIN_REQUEST
                vwip blat import "$EXAMPLES/models/ramp.obj" -o ramp.xml >/dev/null
                vwip schema validate "$EXAMPLES/schemas/prop.xml"
                """);
        script.environment().put("JAVA_HOME", java.toString());
        Vwip.Result result = Programs.run(script);
        assertThat(result.err().lines())
                .as("nothing but the commands' own summaries")
                .allMatch(line -> line.matches(".* in 136 MXP datagrams|1 file: 0 errors, 0 warnings"));
        assertThat(result.out()).isEqualTo("vwip " + VERSION + "\n2\n");
    }

    /** Java leaves jars out of a class-data archive when their path has a space, so this unpacks into one that has none. */
    @ParameterizedTest
    @MethodSource("javas")
    void startsFromItsClassDataArchive(Path java) throws Exception {
        Programs.quietly(Programs.command("tar", "-xzf", archive("tar.gz"), "-C", work));
        ProcessBuilder script = shell("""
                VWIP_OPTS=-Xlog:class+load vwip-*/bin/vwip --version | grep -oE '(cli.Main|picocli.CommandLine) source.*'
                """);
        script.environment().put("JAVA_HOME", java.toString());
        String sources = Programs.run(script).out();
        assertThat(sources).contains("cli.Main source: shared objects file\n");
        // Java 25 leaves picocli's old class files out of its archives.
        if (Files.readString(java.resolve("release")).contains("JAVA_VERSION=\"17")) {
            assertThat(sources).endsWith("picocli.CommandLine source: shared objects file\n");
        }
    }

    @ParameterizedTest
    @MethodSource("javas")
    void aScriptInterruptsItsBackgroundBubble(Path java) throws Exception {
        ProcessBuilder script = shell("""
                mkfifo ready
                vwip bubble serve --listen 0 --http 0 --record run.pcap --plugin "$EXAMPLES/health/health.jar" >ready &
                { read -r word url; read -r line; } <ready
                cat /proc/$!/comm
                kill -INT $!
                wait $!
                vwip capture stats run.pcap --format json
                """);
        script.environment().put("JAVA_HOME", java.toString());
        assertThat(Programs.quietly(script)).startsWith("java\n").containsPattern("\"packets\" ?: ?0");
    }

    @Test
    void aBubbleThatRunsOutOfMemoryExitsWithStatusThree() throws Exception {
        Path hoarder = PluginJars.custom(Files.createDirectory(work.resolve("plugin")), """
                private final java.util.List<byte[]> hoard = new java.util.ArrayList<>();
                public String name() { return "hoarder"; }
                public void update(Entity entity, Tick tick) { while (true) hoard.add(new byte[100_000]); }
                """);
        ProcessBuilder script = shell("""
                echo 'inject crate' >furnish.vw
                VWIP_OPTS=-Xmx64m vwip bubble serve --listen 0 --plugin "$PLUGIN" --script furnish.vw 2>&1 >/dev/null ||
                    echo "status $?"
                """);
        script.environment().put("PLUGIN", hoarder.toString());
        assertThat(Programs.quietly(script)).contains("OutOfMemoryError").endsWith("status 3\n");
    }

    @Test
    void theZipHasTheSameFilesAndAnExecutableLauncher() throws Exception {
        Programs.quietly(Programs.command(program("unzip"), "-q", archive("zip"), "-d", work));
        Path unzipped = work.resolve("vwip-" + VERSION);
        Programs.quietly(Programs.command("diff", "-r", unzipped, home));
        assertThat(unzipped.resolve("bin/vwip")).isExecutable();
        assertThat(List.of(
                        "bin/vwip.cmd",
                        "man/man1/vwip-schema-validate.1",
                        "completions/_vwip",
                        "docs/api/index.html",
                        "LICENSE"))
                .allSatisfy(file -> assertThat(unzipped.resolve(file)).isNotEmptyFile());
    }

    @Test
    void theLibraryIsThereAsAMavenRepository() throws IOException {
        String library = "vwip-lib-" + VERSION;
        assertThat(children(home.resolve("maven/dev/vwip/vwip-lib/" + VERSION)))
                .map(file -> file.getFileName().toString().replace(library, ""))
                .containsExactly("-javadoc.jar", "-sources.jar", ".jar", ".pom");
        assertThat(home.resolve("maven/dev/vwip/vwip-parent/%s/vwip-parent-%1$s.pom".formatted(VERSION)))
                .isNotEmptyFile();
    }

    @Test
    void theNoticesCoverEveryJar() throws IOException {
        List<String> covered = Files.readAllLines(home.resolve("THIRD-PARTY-NOTICES")).stream()
                .filter(line -> line.matches("  \\S+[-.]  .*"))
                .map(line -> line.strip().replaceFirst(" .*", ""))
                .toList();
        assertThat(children(home.resolve("lib")))
                .map(jar -> jar.getFileName().toString())
                .filteredOn(name -> name.endsWith(".jar") && !name.startsWith("vwip"))
                .isNotEmpty()
                .allMatch(name -> covered.stream().anyMatch(name::startsWith));
    }

    @Test
    void theShopPluginOpensItsShop() throws IOException {
        VirtualWorld world =
                new VirtualWorld(new BubbleConfig().plugin(Plugin.load(home.resolve("examples/shop/shop.jar"))));
        assertThat(world.find("shop")).isPresent();
    }

    @Test
    void theHealthPluginLoads() throws IOException {
        assertThat(Plugins.load(home.resolve("examples/health/health.jar")))
                .map(MetaSystem::name)
                .containsExactly("health", "lava");
    }

    @Test
    void saysSoWhenJavaIsMissingOrOld() throws Exception {
        assertFails("JAVA_HOME=/nowhere vwip", "needs Java 17 or later, and JAVA_HOME (/nowhere) has no bin/java");
        assertFails(
                "unset JAVA_HOME; PATH=/nowhere \"$EXAMPLES/../bin/vwip\"",
                "needs Java 17 or later: put java on the PATH, or set JAVA_HOME");
        for (String version : List.of("1.8.0_402", "11.0.22")) {
            javaThatRuns("echo 'openjdk version \"" + version + "\" 2024-01-16' >&2");
            assertFails("JAVA_HOME=jdk vwip", "needs Java 17 or later, and jdk/bin/java is Java " + version);
        }
    }

    @Test
    void theStartUpArchiveIsKeptUntilJavaChanges() throws Exception {
        Path java = javaThatRuns("case $1 in -Xshare:dump|-XX:AOTCacheOutput=*) echo dump >>dumps;; esac; exec '"
                + THIS_JAVA + "/bin/java' \"$@\"");
        Programs.quietly(shell("export JAVA_HOME=jdk; vwip --version; vwip --version"));
        assertThat(work.resolve("dumps")).hasContent("dump");
        Files.setLastModifiedTime(java, FileTime.from(Instant.EPOCH));
        Programs.quietly(shell("JAVA_HOME=jdk vwip --version"));
        assertThat(work.resolve("dumps")).hasContent("dump\ndump");
    }

    /** The archive cannot be finished until the test lets it, and each run's three pipes must be closed before that. */
    @Test
    void firstRunsDoNotWaitForTheArchiveAndOneOfThemMakesIt() throws Exception {
        javaThatRuns("case $1 in -Xshare:dump|-XX:AOTCacheOutput=*) echo dump >>dumps; read -r _ <go;; esac; exec '"
                + THIS_JAVA + "/bin/java' \"$@\"");
        String versions = Programs.quietly(shell("""
                mkfifo go
                export JAVA_HOME=jdk XDG_CACHE_HOME=$PWD/cache VWIP_CACHE=
                { for run in 1 2 3; do vwip --version 2>&1 9>&1 & done; wait; } | cat
                echo >go
                until [ -f cache/vwip/*.id ] && ! [ -h cache/vwip/*.lock ]; do sleep 0.1; done
                test -s cache/vwip/*.jsa
                """));
        assertThat(versions).isEqualTo(("vwip " + VERSION + "\n").repeat(3));
        assertThat(work.resolve("dumps")).hasContent("dump");
    }

    @Test
    void makingAnArchiveClearsOldOnesAndLeavesAnotherJavasCurrent() throws Exception {
        Programs.quietly(shell("""
                mkdir vwip
                touch vwip/current.jsa
                touch -t 202001010000 vwip/current.jsa.id vwip/old.jsa
                XDG_CACHE_HOME=$PWD vwip --version
                """));
        assertThat(children(work.resolve("vwip")))
                .map(file -> file.getFileName().toString())
                .contains("current.jsa", "current.jsa.id")
                .doesNotContain("old.jsa");
    }

    @Test
    void theArchiveCanBeTurnedOff() throws Exception {
        Programs.quietly(shell("XDG_CACHE_HOME=$PWD VWIP_CACHE=off vwip --version"));
        assertThat(work).isEmptyDirectory();
        assertFails("VWIP_CACHE=no vwip --version", "VWIP_CACHE is no, and may be wait or off");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dash", "bash --posix", "zsh --emulate sh"})
    void theLauncherRunsInEachShell(String words) throws Exception {
        program(words.replaceFirst(" .*", ""));
        assertThat(Programs.quietly(shell(words + " \"$(command -v vwip)\" --version")))
                .isEqualTo("vwip " + VERSION + "\n");
    }

    @Test
    void runsWithoutACacheAndWithAnotherCollector() throws Exception {
        assertThat(Programs.quietly(
                        shell("XDG_CACHE_HOME=/dev/null JAVA_OPTS='-Xmx64m -XX:+UseParallelGC' vwip --version")))
                .isEqualTo("vwip " + VERSION + "\n");
    }

    @Test
    void fileNamesNeedNotBeAsciiInTheCLocale() throws Exception {
        Vwip.Result result = Programs.run(shell("""
                name=$(printf 'Bj\\303\\266rn'); cp "$EXAMPLES/captures/story.pcap" "$name.pcap"
                export LANG=C LC_ALL=C; vwip capture stats "$name.pcap"; vwip capture stats "$name.cap"
                """));
        assertThat(result.out()).contains("JOIN_REQUEST");
        assertThat(result.err()).isEqualTo("vwip: Björn.cap: no such file or directory\n");
    }

    @Test
    void aFullDiskAndAnUnwritablePathGetOneLine() throws Exception {
        String compile = "vwip schema compile \"$EXAMPLES/schemas/prop.xml\" -o ";
        assertFails(compile + "- >/dev/full", "standard output: no space left on device");
        assertFails(compile + "/dev/full", "/dev/full: no space left on device");
        assertFails(compile + "absent/prop.vwt", "absent/prop.vwt: its directory does not exist");
    }

    private void assertFails(String script, String complaint) throws Exception {
        Vwip.Result result = Programs.run(shell(script));
        assertThat(result.err()).isEqualTo("vwip: " + complaint + "\n");
        assertThat(result.status()).isEqualTo(3);
    }

    private ProcessBuilder shell(String script) {
        ProcessBuilder shell = Programs.command("sh", "-ec", script).directory(work.toFile());
        shell.environment().put("PATH", machine.resolve("bin") + ":" + System.getenv("PATH"));
        shell.environment().put("JAVA_HOME", THIS_JAVA.toString());
        shell.environment().put("XDG_CACHE_HOME", machine.resolve("user cache").toString());
        shell.environment().put("VWIP_CACHE", "wait");
        shell.environment().put("EXAMPLES", home.resolve("examples").toString());
        return shell;
    }

    private Path javaThatRuns(String script) throws IOException {
        Path java = Files.createDirectories(work.resolve("jdk/bin")).resolve("java");
        assertThat(Files.writeString(java, "#!/bin/sh\n" + script + "\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        return java;
    }

    static Path archive(String extension) {
        return ROOT.resolve("cli/target/vwip-" + VERSION + "." + extension);
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }
}
