package dev.vwip.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.io.BadInputException;
import dev.vwip.script.syntax.ScriptSource;
import dev.vwip.script.syntax.Word;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            echo a   b # a comment => a b
            echo "a   b" 'c $index' => a   b c $index
            echo it's #1 for $5! => it's #1 for $5!
            echo C:\\new\\table "C:\\new" => C:\\new\\table C:\\new
            echo "\\"\\$index\\\\" => "$index\\
            echo {"a": "x\\\\y\\"! $index }", "b": [$index]} => {"a": "x\\\\y\\"! $index }", "b": [7]}
            echo name="Open crate" => name=Open crate
            echo box${index}a $me "--not-an-option" => box7a guest --not-an-option
            echo $(1 + index * 2) $((1 + 2) * -$index) $(7 % 4 / 2) $(0.1 + 0.2) => 15 -21 1.5 0.3
            echo $(round(2.5)),$(floor(-0.5)),$(sin(30)),$(cos(90)) => 3,-1,0.5,0
            echo $(pick("only one")) $(randint(4, 4)) => only one 4
            repeat 1 --counter=n echo $n => 1
            """)
    void readsWords(String line, String printed) throws IOException {
        assertThat(new SimulatedHost().run(line)).containsExactly(printed);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            injct crate => there is no command 'injct'; did you mean 'inject'?
            metadata put a b => use one of: metadata get, metadata set
            inject crate --att 1,2,3 => inject has no option --att; did you mean '--at'?
            inject crate --at => --at needs a value: --at X,Y,Z
            inject crate --at 1, 2, 3 => --at: '1,' is not a point such as 3,0,-1.5: three numbers within 1e9, with no spaces
            move crate --to 1,5,0,0 => --to: '1,5,0,0' is not a point such as 3,0,-1.5: three numbers within 1e9, with no spaces
            move crate --to 1,2,3 --to 1,2,3 => --to is given twice
            move crate => move takes exactly one of --to, --by
            eject => eject needs OBJECT; usage: eject OBJECT
            modify crate --set name=Open crate => unexpected 'crate'; usage: modify OBJECT [OPTIONS]
            wait 200 => '200' is not a time such as 250ms, 10s or 1m30s
            wait 1,5s => '1,5s' is not a time such as 250ms, 10s or 1m30s
            wait 8760h1s => a time may be a year at most
            wait 9000h => a time may be a year at most
            every 0 say a => every needs a time of 1ms or more
            say "hello => the closing " is missing
            say “hello” => “ is a curly quote; use a straight one, " or '
            echo $(1 +) => expected a name or a value at column 11
            echo $(rnadom(1, 2)) => there is no function 'rnadom'; did you mean 'random'?
            repeat 3 => repeat needs a command, or { to start a block
            repeat 3 { => this block has no closing }
            } => this } closes no block
            walk --to 1,0,0 --area 3 => --area goes only with --random
            inject crate --set name=a => --set goes only with --schema
            inject crate --schema prop.xml --set name=a => the property 'mesh' is required
            inject abcdefghijklmnopqrstu => MXP gives this name 1 to 20 bytes, which 'abcdefghijklmnopqrstu' is not
            """)
    void namesTheMistakeAndItsLine(String line, String message) {
        assertThatThrownBy(() -> Script.parse("# first\n\n" + line, "a.vw", 10, SimulatedHost.SCHEMAS))
                .isInstanceOf(BadInputException.class)
                .hasMessage("a.vw:12: " + message);
    }

    @Test
    void checksALaterChangeAgainstTheObjectsSchema() {
        assertThatThrownBy(() -> SimulatedHost.parse(
                        "inject a --schema prop.xml --set name=a --set mesh=a\nmodify a --set opne=true"))
                .hasMessageStartingWith("test.vw:2: ")
                .hasMessageEndingWith("did you mean 'open'?");
    }

    @Test
    void checksVariablesAndFacilitiesOnRequest() {
        Script script = SimulatedHost.parse("let a = 1\nrepeat 2 --counter n echo $a $n $i $me $indx\nas bob say hi");
        script.requireVariables(Set.of("indx"));
        assertThatThrownBy(() -> script.requireVariables(Set.of("index")))
                .hasMessage("test.vw:2: the variable $indx is not set; did you mean 'index'?");
        assertThatThrownBy(script::requireNoFacilities).hasMessageStartingWith("test.vw:3: 'as' works in the shell");
    }

    @Test
    void refusesWhatIsPastALimit() {
        Map.of(
                        "#\n".repeat(Script.MAX_LENGTH),
                        "a script may have 1048576 characters",
                        "say " + "a".repeat(Word.MAX_LENGTH),
                        "a line may have 131072 characters",
                        "try ".repeat(10_000) + "jobs",
                        "nested 32 deep",
                        "try {\n".repeat(10_000),
                        "nested 32 deep",
                        "echo " + "$(".repeat(10_000),
                        "100 terms",
                        "let a = a\nrepeat let a = $a$a",
                        "values may have 131072 characters",
                        "let a = a\nrepeat 16 let a = $a$a\necho" + " $a".repeat(10_000),
                        "values may have 131072 characters",
                        "repeat let v$i = 1",
                        "256 variables",
                        "repeat {\nwait 1h &\n}",
                        "1000 background jobs")
                .forEach((text, message) -> assertThatThrownBy(() -> new SimulatedHost().run(text))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining(message));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAFileAsWindowsSavesIt(String charset, @TempDir Path folder) throws IOException {
        String text = "\ufeffrepeat 1 { \r\n\techo\u00a0\"Ünï\"  \r\n}\r\n\r\necho last";
        Path file = Files.write(folder.resolve("a.vw"), text.getBytes(charset));
        SimulatedHost host = new SimulatedHost();
        host.network.await(Script.load(file).run(host));
        assertThat(host.lines).containsExactly("Ünï", "last");
    }

    @Test
    void namesAFileThatIsNotUtf8(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("a.vw"), "say Ünï".getBytes(ISO_8859_1));
        assertThatThrownBy(() -> Script.load(file)).hasMessage(file + ": this is not UTF-8 text; save it as UTF-8");
    }

    @Test
    void looksBesideTheScriptAndThenInTheWorkingDirectory(@TempDir Path folder) throws IOException {
        ScriptSource source = new ScriptSource("a.vw", folder);
        assertThat(source.find("pom.xml")).isEqualTo(Path.of("pom.xml"));
        assertThat(Files.createFile(folder.resolve("pom.xml"))).isEqualTo(source.find("pom.xml"));
    }
}
