package dev.vwip.cli;

import static dev.vwip.testkit.TestFiles.ROOT;
import static dev.vwip.testkit.TestFiles.release1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.PluginJars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What was written against release 1 still runs. */
class FirstReleaseTest {
    /** An option in the line that heads its paragraph of a man page. */
    private static final Pattern OPTION = Pattern.compile("(?<=\\\\fB)\\\\-[-\\\\\\w]*?(?=\\\\fR)");

    @Test
    void aProgramAndAPluginThatWereCompiledAgainstItRunToday(@TempDir Path scratch) throws Exception {
        String first = Release.FIRST.classPath();
        Path plugin = PluginJars.build(release1().resolve("lib/src/examples/health"), first, scratch);
        Path program = scratch.resolve("program");
        LibraryProbe.javac("-proc:none", "-cp", first, "-d", program, LibraryProbe.SOURCE);

        LibraryProbe.run(
                scratch,
                plugin,
                "-cp",
                program + File.pathSeparator + Release.TODAY.classPath(),
                LibraryProbe.MAIN_CLASS);
    }

    /** {@link GeneratedFilesTest} holds the man pages to the commands. */
    @Test
    void everyCommandAndOptionIsStillThere() throws IOException {
        List<String> first = commandsAndOptions(release1());

        assertThat(first).contains("vwip-bubble-shell.1 --script");
        assertThat(commandsAndOptions(ROOT)).containsAll(first);
    }

    private static List<String> commandsAndOptions(Path checkout) throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> pages = Files.list(checkout.resolve("man"))) {
            for (Path page : pages.toList()) {
                found.add(page.getFileName().toString());
                OPTION.matcher(Files.readString(page))
                        .results()
                        .map(MatchResult::group)
                        .forEach(option -> found.add(page.getFileName() + " " + option.replace("\\", "")));
            }
        }
        return found;
    }
}
