package dev.vwip.cli;

import static dev.vwip.testkit.TestFiles.testdata;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.common.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class FailuresTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            schem                          | unknown command 'schem'; did you mean 'schema'?                   | vwip
            encode x                       | unknown command 'encode'; did you mean 'vwip schema encode' or 'vwip capture encode'? | vwip
            capture decdoe x               | unknown command 'decdoe'; did you mean 'decode'?                  | vwip capture
            capture decode x --fromat=text | unknown option '--fromat'; did you mean '--format'?               | vwip capture decode
            capture decode x --zzz         | unknown option '--zzz'                                            | vwip capture decode
            capture decode                 | missing required parameter: 'FILE'                                | vwip capture decode
            capture stats a b              | unexpected argument 'b'                                           | vwip capture stats
            capture replay x y             | invalid value for URL: 'y' is not of the form mxp://HOST[:PORT][/BUBBLE[/LOCATION]], or mxps:// | vwip capture replay
            load run --rate 2,5            | invalid value for option '--rate': '2,5' is not a number such as 2.5 | vwip load run
            load run --participants 1k     | invalid value for option '--participants': '1k' is not a whole number, or is too large | vwip load run
            schema validate x --format jsno | invalid value for option '--format': 'jsno' is not one of text, json, sarif, github, junit; did you mean 'json'? | vwip schema validate
            schema compat x --direction=up | invalid value for option '--direction': 'up' is not one of both, old-readers, new-readers | vwip schema compat
            load merge x -o - --report -   | -o and --report may not both be '-'                               | vwip load merge
            load merge x -o y --report ./y | -o and --report may not both be 'y'                               | vwip load merge
            """)
    void aWrongCommandLineGetsTwoLines(String line, String complaint, String command) {
        Vwip.Result result = Vwip.run((Object[]) line.split(" "));
        assertThat(result.err()).isEqualTo("vwip: " + complaint + "\nSee '" + command + " --help'.\n");
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void everyOptionWithChoicesListsThoseThatItTakes() {
        Console console = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                Console.Terminals.NONE);
        int options = 0;
        for (CommandLine command : HelpLayout.leaves(CommandTree.whole(console))) {
            for (OptionSpec option : command.getCommandSpec().options()) {
                if (option.auxiliaryTypes()[0].isEnum()) {
                    options++;
                    String start = command.getCommandSpec().qualifiedName().replaceFirst("vwip ", "") + " "
                            + option.longestName() + "=";
                    String complaint = Vwip.run((Object[]) (start + "zzzzzz").split(" "))
                            .err()
                            .lines()
                            .findFirst()
                            .orElseThrow();
                    assertThat(complaint)
                            .matches("vwip: invalid value for option '--[a-z-]+': 'zzzzzz' is not one of [a-z0-9, -]+");
                    for (String choice :
                            complaint.replaceFirst(".* one of ", "").split(", ", -1)) {
                        assertThat(Vwip.run((Object[]) (start + choice + " --no-such-option").split(" "))
                                        .err())
                                .doesNotContain("invalid value");
                    }
                }
            }
        }
        assertThat(options).isGreaterThan(10);
    }

    @Test
    void helpIsAResultOnlyWhenAskedFor() {
        Vwip.Result asked = Vwip.run("schema", "--help");
        Vwip.Result bare = Vwip.run("schema");
        assertThat(asked.status()).isZero();
        assertThat(bare.status()).isEqualTo(2);
        assertThat(bare.out()).isEmpty();
        assertThat(bare.err()).isEqualTo(asked.out()).contains("validate");
    }

    @Test
    void helpMayBeAskedForAsACommand() {
        String page = Vwip.run("schema", "validate", "--help").out();
        assertThat(page).contains("--strict");
        assertThat(Vwip.run("help", "schema", "validate").out()).isEqualTo(page);
        assertThat(Vwip.run("schema", "help", "validate").out()).isEqualTo(page);
        assertThat(Vwip.run("help").status()).isZero();
        assertThat(Vwip.run("schema", "validate", "help").err()).isEqualTo("vwip: help: no such file or directory\n");
    }

    @ParameterizedTest
    @CsvSource({"schema, compile", "capture, encode", "blat, import", "blat, export", "blat, preview"})
    void anOutputDoesNotReplaceItsInput(String group, String command, @TempDir Path scratch) throws IOException {
        Path source = Files.writeString(scratch.resolve("source"), "the only copy");
        Vwip.Result result = Vwip.run(group, command, source, "-o", scratch.resolve("./source"));
        assertThat(result.err()).contains("may not both be");
        assertThat(result.status()).isEqualTo(2);
        assertThat(source).hasContent("the only copy");
    }

    @Test
    void aMissingFileIsTheEnvironmentsFault(@TempDir Path scratch) {
        Vwip.Result result = Vwip.run("capture", "decode", scratch.resolve("absent.pcap"));
        assertThat(result.err()).isEqualTo("vwip: " + scratch.resolve("absent.pcap") + ": no such file or directory\n");
        assertThat(result.status()).isEqualTo(3);
    }

    @Test
    void aClosedPipeEndsACommandQuietly() throws Exception {
        Process process = Vwip.process("capture", "decode", "-").start();
        process.getInputStream().close();
        try (var in = process.getOutputStream()) {
            Files.copy(testdata("captures/story.pcap"), in);
        }
        assertThat(process.getErrorStream()).isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void eachFailureHasItsLineAndStatus() {
        assertThat(report(new UncheckedIOException(new AccessDeniedException("a\nb"))))
                .isEqualTo("3 vwip: a\\nb: permission denied\n");
        assertThat(report(new CompletionException(new IOException("no answer"))))
                .isEqualTo("3 vwip: no answer\n");
        assertThat(report(new UnknownHostException("nowhere"))).isEqualTo("3 vwip: nowhere: unknown host\n");
        assertThat(report(new OutOfMemoryError()))
                .matches("3 vwip: out of memory in a heap of \\d+ MB; VWIP_OPTS=-Xmx\\d+m allows more\n");
        assertThat(report(new StackOverflowError()))
                .startsWith("70 vwip: this is a bug")
                .contains("\tat dev.vwip.cli.");
    }

    private static String report(Throwable failure) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        int status = Failures.report(
                new Console(InputStream.nullInputStream(), text, text, Console.Terminals.NONE), failure);
        return status + " " + text.toString(UTF_8);
    }
}
