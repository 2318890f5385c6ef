package dev.vwip.cli;

import static dev.vwip.cli.DocsTest.matches;
import static dev.vwip.cli.DocsTest.pages;
import static dev.vwip.cli.DocsTest.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.TestFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the sh blocks of each page, in order and in one shell, with the unpacked archive's launcher and a copy of its samples. */
class DocsIT {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\\R(.*?)^```$");

    /** Programs that a machine with only a JDK and Maven may lack. */
    private static final Pattern TOOL =
            Pattern.compile("(?m)(?:^|[|(] ?)(curl|jq|tshark|bzip2|xmllint|git|gcc|tmux|xxd|node|openssl|python3) ");

    private static final String PROLOGUE = """
            trap 'echo "failed: $BASH_COMMAND" >&2' ERR
            trap 'status=$?; set +e; trap - ERR; kill $(jobs -p) 2>/dev/null; wait; exit $status' EXIT
            """;

    @TempDir
    static Path home;

    @TempDir
    static Path cache;

    @BeforeAll
    static void install() throws Exception {
        Programs.quietly(Programs.command(
                TestFiles.program("tar"),
                "-xzf",
                DistributionIT.archive("tar.gz"),
                "--strip-components=1",
                "-C",
                home));
    }

    static List<String> pagesWithCommands() throws IOException {
        return pages().stream()
                .filter(page -> !matches(SHELL_BLOCK, text(page)).isEmpty())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void commandsRun(String page, @TempDir Path scratch) throws Exception {
        List<String> blocks = matches(SHELL_BLOCK, text(page));
        TOOL.matcher(String.join("", blocks)).results().forEach(tool -> TestFiles.program(tool.group(1)));
        Path folder = Files.createDirectory(scratch.resolve("folder"));
        Programs.quietly(Programs.command("cp", "-R", home.resolve("testdata"), folder));
        // The README's commands are those of a checkout.
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("cli")).resolve("vwip"), home.resolve("bin/vwip"));
        Path script = Files.writeString(scratch.resolve("page.sh"), PROLOGUE + String.join("", blocks));
        ProcessBuilder bash =
                Programs.command(TestFiles.program("bash"), "-e", script).directory(folder.toFile());
        bash.environment()
                .merge("PATH", home.resolve("bin").toString(), (path, ours) -> ours + File.pathSeparator + path);
        bash.environment().put("JAVA_HOME", System.getProperty("java.home"));
        bash.environment().put("XDG_CACHE_HOME", cache.toString());
        bash.environment().put("VWIP_CACHE", "wait");
        bash.environment().put("TMPDIR", scratch.toString());
        Vwip.Result result = Programs.run(bash);
        assertThat(result.status()).as("%s:%n%s", page, result.err()).isZero();
    }
}
