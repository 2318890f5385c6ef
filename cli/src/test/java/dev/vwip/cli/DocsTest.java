package dev.vwip.cli;

import static dev.vwip.testkit.TestFiles.ROOT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.TestFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the sh blocks of each page, in order and in one shell, in a scratch folder that has a copy of testdata. */
class DocsTest {
    private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\\R(.*?)^```$");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!\\w+:|#)([^)# ]+)[^)]*\\)");

    /** Programs that a machine with only a JDK and Maven may lack. */
    private static final Pattern TOOL =
            Pattern.compile("(?m)(?:^|[|(] ?)(curl|jq|tshark|bzip2|xmllint|git|gcc|tmux|xxd) ");

    private static final String PROLOGUE = """
            trap 'echo "failed: $BASH_COMMAND" >&2' ERR
            trap 'status=$?; set +e; trap - ERR; kill $(jobs -p) 2>/dev/null; wait; exit $status' EXIT
            """;

    /** With PAGE set, only the pages whose name has it. */
    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of("README.md"), docs.map(page -> "docs/" + page.getFileName()))
                    .filter(page -> page.endsWith(".md")
                            && page.contains(System.getenv().getOrDefault("PAGE", "")))
                    .sorted()
                    .toList();
        }
    }

    static List<String> pagesWithCommands() throws IOException {
        return pages().stream()
                .filter(page -> !matches(SHELL_BLOCK, page).isEmpty())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void commandsRun(String page, @TempDir Path scratch) throws Exception {
        List<String> blocks = matches(SHELL_BLOCK, page);
        TOOL.matcher(String.join("", blocks)).results().forEach(tool -> TestFiles.program(tool.group(1)));
        Path checkout = Files.createDirectory(scratch.resolve("checkout"));
        Programs.quietly(Programs.command("cp", "-R", ROOT.resolve("testdata"), checkout));
        Path launcher = launcherIn(checkout);
        Path script = Files.writeString(scratch.resolve("page.sh"), PROLOGUE + String.join("", blocks));
        ProcessBuilder bash =
                Programs.command(TestFiles.program("bash"), "-e", script).directory(checkout.toFile());
        bash.environment()
                .merge("PATH", launcher.getParent().toString(), (path, ours) -> ours + File.pathSeparator + path);
        bash.environment().put("XDG_CACHE_HOME", scratch.resolve("cache").toString());
        Vwip.Result result = Programs.run(bash);
        assertThat(result.status()).as("%s:%n%s", page, result.err()).isZero();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(String page) {
        assertThat(matches(LOCAL_LINK, page))
                .as(page)
                .allSatisfy(link ->
                        assertThat(ROOT.resolve(page).resolveSibling(link)).exists());
    }

    /** Stands in for cli/vwip, and runs the classes under test. */
    private static Path launcherIn(Path checkout) throws IOException {
        String java = Vwip.process().command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
        Path launcher = Files.createDirectory(checkout.resolve("cli")).resolve("vwip");
        Files.writeString(launcher, "#!/bin/sh\nexec " + java + " \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        return launcher;
    }

    private static List<String> matches(Pattern pattern, String page) {
        try {
            return pattern.matcher(Files.readString(ROOT.resolve(page)))
                    .results()
                    .map(match -> match.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
