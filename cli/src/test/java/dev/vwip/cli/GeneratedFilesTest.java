package dev.vwip.cli;

import static dev.vwip.testkit.TestFiles.ROOT;
import static dev.vwip.testkit.TestFiles.program;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.ArgSpec;

/**
 * Holds man/ and completions/ to the commands' definitions, and the manual's wire tables to the layouts. With REGENERATE
 * set, it writes them first.
 */
class GeneratedFilesTest {
    private static final List<CommandPage> PAGES = CommandPage.all();
    private static final List<Path> WIRE_PAGES =
            List.of(ROOT.resolve("docs/reference/wire.md"), ROOT.resolve("docs/reference/extension.md"));
    private static final String STALE = "stale: run REGENERATE=1 mvn -q test -Dtest=GeneratedFilesTest";

    private static Map<Path, String> generated() {
        Map<Path, String> files = new TreeMap<>();
        PAGES.forEach(page -> files.put(ROOT.resolve("man/" + page.name("-") + ".1"), ManPage.of(page)));
        files.put(ROOT.resolve("completions/vwip.bash"), BashCompletion.of(PAGES));
        files.put(ROOT.resolve("completions/_vwip"), ZshCompletion.of(PAGES));
        return files;
    }

    private static List<Path> onDisk() throws IOException {
        try (Stream<Path> man = Files.list(ROOT.resolve("man"));
                Stream<Path> completions = Files.list(ROOT.resolve("completions"))) {
            return Stream.concat(man, completions).toList();
        }
    }

    @BeforeAll
    static void regenerateWhenAsked() throws IOException {
        if (System.getenv("REGENERATE") != null) {
            for (Path old : onDisk()) {
                Files.delete(old);
            }
            for (Map.Entry<Path, String> file : generated().entrySet()) {
                Files.writeString(file.getKey(), file.getValue());
            }
            for (Path page : WIRE_PAGES) {
                Files.writeString(page, WireTables.refresh(Files.readString(page)));
            }
        }
    }

    @Test
    void areNotStale() throws IOException {
        Map<Path, String> generated = generated();
        assertThat(onDisk()).as(STALE).containsExactlyInAnyOrderElementsOf(generated.keySet());
        generated.forEach((file, text) -> assertThat(file).as(STALE).hasContent(text));
    }

    @Test
    void theWireTablesAreCurrentWholeAndExplained() throws IOException {
        StringBuilder pages = new StringBuilder();
        for (Path page : WIRE_PAGES) {
            String text = Files.readString(page);
            assertThat(page).as(STALE).hasContent(WireTables.refresh(text));
            pages.append(text);
        }
        assertThat(pages).contains(WireTables.everything()).doesNotContain(WireTables.UNEXPLAINED);
    }

    @Test
    void everyCommandIsDescribedAndHasExamples() {
        assertThat(PAGES).allSatisfy(page -> {
            assertThat(page.summary()).as(page.name(" ")).endsWith(".");
            assertThat(page.spec().args())
                    .filteredOn(argument -> !argument.hidden())
                    .filteredOn(argument -> CommandPage.description(argument).isBlank())
                    .extracting(ArgSpec::paramLabel)
                    .as("undescribed in " + page.name(" "))
                    .isEmpty();
            assertThat(ManPage.of(page)).containsPattern("(?s)SH EXAMPLES.*" + page.name(" ") + " .*SH EXIT");
        });
    }

    @Test
    void manRendersEveryPageWithoutAWarning() throws Exception {
        for (CommandPage page : PAGES) {
            ProcessBuilder man = Programs.command(
                    program("man"), "--warnings=w", "-l", ROOT.resolve("man/" + page.name("-") + ".1"));
            man.environment().putAll(Map.of("LC_ALL", "C.UTF-8", "MANWIDTH", "80"));
            assertThat(Programs.quietly(man))
                    .contains(page.name(" ") + " [OPTIONS]", "EXAMPLES", "EXIT STATUS")
                    .doesNotContain("${");
        }
    }

    @Test
    void bashCompletesAtARealPrompt(@TempDir Path scratch) throws Exception {
        assertCompletes(scratch, program("bash") + " --norc -i", "source \"$COMPLETIONS/vwip.bash\"");
    }

    @Test
    void zshCompletesAtARealPrompt(@TempDir Path scratch) throws Exception {
        assertCompletes(
                scratch, program("zsh") + " -f -i", "fpath=($COMPLETIONS $fpath); autoload compinit; compinit -u -D");
    }

    /** Types into a shell on a terminal, where vwip is a function that notes its arguments. */
    private static void assertCompletes(Path scratch, String shell, String setup) throws Exception {
        Files.createFile(Files.createDirectory(scratch.resolve("my captures")).resolve("first run.pcap"));
        Files.writeString(scratch.resolve("keys"), setup + "\n" + """
                vwip() { printf '<%s>' "$@" >>typed; echo >>typed; }
                vwip cap\tdeco\tmy\tfi\t--pack\t
                vwip schema val\t--format sar\t--str\t
                vwip schema validate --format=git\t
                vwip capture encode -o my\tfi\t
                exit
                """);
        // zsh/zpty is a terminal that a script can type into, and read until the shell ends.
        ProcessBuilder terminal = Programs.command(
                program("zsh"),
                "-f",
                "-c",
                "zmodload zsh/zpty; zpty shell \"$1\"; zpty -w -n shell \"$(<keys)\"$'\\n'; zpty -r shell; true",
                "zsh",
                shell);
        terminal.environment()
                .putAll(Map.of(
                        "COMPLETIONS",
                        ROOT.resolve("completions").toString(),
                        "TERM",
                        "xterm",
                        "HOME",
                        scratch.toString()));
        String screen = Programs.run(terminal.directory(scratch.toFile())).out();
        assertThat(scratch.resolve("typed")).as(screen).hasContent("""
                <capture><decode><my captures/first run.pcap><--packets>
                <schema><validate><--format><sarif><--strict>
                <schema><validate><--format=github>
                <capture><encode><-o><my captures/first run.pcap>
                """);
    }
}
