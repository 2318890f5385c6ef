package dev.vwip.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.script.commands.Typing;
import java.io.IOException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypingTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            inj => inject
            `metadata ` => get|set
            repeat 3 as bob ej => eject
            `as ` => guest|bob
            eject cr => crate
            eject big => "big box"
            eject "big b => "big box"
            `move crate --to 1,2,3 ` => --by|--facing
            modify crate --set m => mesh=
            modify crate --set open= => open=true|open=false
            expect crate br => brightness=
            inject a --schema ../testdata/schemas/pr => ../testdata/schemas/prop.xml
            inject a --schema ../testdata/schemas/prop.xml --set so => sound=
            inject a --schema missing.xml --set so => ``
            metadata get crate he => health
            watch ha => handover
            echo $in => $index
            """)
    void suggests(String line, String expected) throws IOException {
        SimulatedHost host = new SimulatedHost();
        ScriptSession session = new ScriptSession(host, failure -> {});
        host.network.await(
                session.run(
                        SimulatedHost.parse(
                                "inject crate --schema prop.xml --set name=a --set mesh=a --metadata health=1\nas bob inject \"big box\"\nexpect \"big box\"")));
        assertThat(session.suggest(line).stream().map(Suggestion::text).collect(Collectors.joining("|")))
                .isEqualTo(expected);
    }

    @Test
    void tellsWordsApart() {
        String line = "as bob inject a --att 1 --at $p \"open";
        assertThat(Typing.spans(line))
                .extracting(span -> line.substring(span.start(), span.end()) + ":" + span.role())
                .containsExactly(
                        "as:COMMAND",
                        "bob:PLAIN",
                        "inject:COMMAND",
                        "a:PLAIN",
                        "--att:UNKNOWN",
                        "1:PLAIN",
                        "--at:OPTION",
                        "$p:QUOTED",
                        "\"open:QUOTED");
    }
}
