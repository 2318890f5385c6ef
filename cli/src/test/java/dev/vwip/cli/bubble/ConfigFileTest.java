package dev.vwip.cli.bubble;

import static dev.vwip.testkit.TestFiles.testdata;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import dev.vwip.cli.common.Console;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ConfigFileTest {
    private static final Console CONSOLE = new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            OutputStream.nullOutputStream(),
            Console.Terminals.NONE);

    @TempDir
    Path scratch;

    private static List<String> words(Path file, String... typed) throws IOException {
        return ConfigFile.read(file, CONSOLE)
                .arguments()
                .overriddenBy(ServeCommand.parser(CONSOLE).parseArgs(typed))
                .words();
    }

    @Test
    void theFrozenSampleMeansWhatItMeant() throws IOException {
        assertThat(words(testdata("frozen/bubble-1.yaml")))
                .containsExactly(
                        "--name=Café 1",
                        "--listen=[::1]:1253",
                        "--range=500",
                        "--users=" + testdata("frozen/users.txt"),
                        "--protect-world",
                        "--http=127.0.0.1:8080",
                        "--log-format=json",
                        "--max-connections=200",
                        "--grace=30s",
                        "--link=mxp://127.0.0.1:1300@800,0,0",
                        "--link=mxp://127.0.0.1:1310@-800,0,0",
                        "--own-component=health",
                        "--var=greeting=hello there");
    }

    @Test
    void theShippedConfigurationIsRead() throws IOException {
        assertThat(words(TestFiles.ROOT.resolve("deploy/bubble.yaml"))).contains("--data=/var/lib/vwip/world");
    }

    @Test
    void typedOptionsWin() throws IOException {
        Path file = Files.writeString(
                scratch.resolve("a.yaml"), "range: 5\nown-component: [a, b]\nprotect-world: yes\nname: no\n");

        assertThat(words(file, "--range", "7", "--own-component=c", "--own-component=d", "--protect-world=false"))
                .containsExactly("--range=7", "--own-component=c", "--own-component=d", "--name=no");
    }

    @Test
    void aFileFromWindowsIsTheSame() throws IOException {
        String text = "name: Café \r\nrange: 5\r\n";

        assertThat(words(Files.writeString(scratch.resolve("a.yaml"), text, UTF_16)))
                .isEqualTo(words(Files.writeString(scratch.resolve("b.yaml"), "\uFEFF" + text, UTF_8)))
                .containsExactly("--name=Café", "--range=5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            max_objects: 5 | did you mean 'max-objects'?
            config: a.yaml | has no key 'config'
            listen: 1 | 'listen' is given twice
            range: far | range: 'far' is not a number of metres
            threads: 2.5 | threads: '2.5' is not a whole number, or is too large
            seed: 16M | seed: '16M' is not a whole number, or is too large
            range: [1, 2] | expected a single value
            data: ~ | a value is missing
            data: ~/world | write the path in full
            log-format: xml | 'xml' is not one of text, json
            link: [mxp://127.0.0.1] | is not URL@X,Y,Z
            allow-link: nowhere | allow-link: 'nowhere'
            protect-world: perhaps | 'perhaps' is not true or false
            protect-world: true | --protect-world needs --users and --http
            assets: here | --assets needs --http
            version: 2 | version 1, not 2
            name: a: b | mapping values are not allowed
            """)
    void aMistakeIsReportedByLine(String line, String complaint) throws IOException {
        Path file = Files.writeString(scratch.resolve("a.yaml"), "# a bubble\nlisten: 0\n" + line + "\n");

        Vwip.Result result = Vwip.run("bubble", "serve", "--config", file);

        assertThat(result.err()).contains(file + ":3: ", complaint).hasLineCount(1);
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void aDamagedFileIsReadOrRefusedByName() throws IOException {
        for (byte[] mutant : Mutations.of(Files.readAllBytes(testdata("frozen/bubble-1.yaml")), 100)) {
            ConfigFuzzer.fuzzerTestOneInput(mutant);
        }
    }

    @Test
    void aPastedNoBreakSpaceIsNamed() throws IOException {
        Path file = Files.writeString(scratch.resolve("a.yaml"), "listen: 0\nname:\u00a0a\nrange: 5\n");

        assertThat(Vwip.run("bubble", "serve", "--config", file).err()).contains("on line 2 a no-break space");
    }

    @Test
    void aRecordingMayNotReplaceTheUsersFile() throws IOException {
        Path users = Files.copy(testdata("frozen/users.txt"), scratch.resolve("users.pcap"));
        Path file = Files.writeString(scratch.resolve("a.yaml"), "listen: 0\nusers: users.pcap\n");

        assertThat(Vwip.run("bubble", "serve", "--config", file, "--record", users)
                        .err())
                .contains("may not both be");
    }
}
