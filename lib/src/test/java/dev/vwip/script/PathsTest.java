package dev.vwip.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths such as {@code bag.1.count}, through structs, lists and maps. */
class PathsTest {
    private static final String HERO = """
            inject hero --schema ../game/hero.xml --set name=Ada --set bag.0.item=rope --set bag.1={"item": "7", "count": 3} --set scores.ada=10
            as bob expect hero
            """;

    private final SimulatedHost host = new SimulatedHost();

    PathsTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(strings = {"", "join eve --plain\nas eve\n"})
    void setsAndExpects(String first) throws IOException {
        host.run("inject spare --schema ../game/hero.xml --set name=B\n" + first
                + HERO.replace("as bob expect hero\n", "") + """
                modify hero --set bag.1.count=5 --set bag.2.item=torch --set scores.b.c=-4 --set held.item=axe
                expect hero bag.1.count=5 bag.1.count>4 bag.1.item=7 bag.0.count=null bag.2={"item":"torch"} bag.3=null
                expect hero scores.ada=10 scores.b.c=-4 scores.eve=null held.item=axe
                modify hero --set bag.0=null --set scores.ada=null
                as guest expect hero scores.ada=null bag.0.count=5
                """);

        assertThat(host.participant().find("hero").orElseThrow().state().retain("bag", "scores", "held"))
                .hasToString(
                        "{\"bag\":[{\"item\":\"7\",\"count\":5},{\"item\":\"torch\"}],\"scores\":{\"b.c\":-4},\"held\":{\"item\":\"axe\"}}");
    }

    @Test
    void showsStateAndChangesByPath() throws IOException {
        host.run(
                HERO
                        + "modify hero --set bag.1.count=5 --set scores.eve=2\nas bob expect hero scores.eve=2\nexamine hero\nmetadata get hero bag.1.count");

        assertThat(host.lines)
                .contains("[bob] hero changed: bag.1.count=5 scores.eve=2", "5")
                .anyMatch(line -> line.matches(" +bag\\.1 +\\{\"item\":\"7\",\"count\":5}"))
                .anyMatch(line -> line.matches(" +scores\\.ada +10"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            expect hero bag.1.count=4 --within 0 => with bag.1.count=3, and not bag.1.count=4
            expect hero bag.1.cuont=3 --within 0 => with no 'bag.1.cuont'; did you mean 'bag.1.count'?
            expect hero bag.1.cuont=null --within 0 => with no 'bag.1.cuont', which its schema cannot have; did you mean 'bag.1.count'?
            expect hero held.cuont.x=null --within 0 => which its schema cannot have
            expect hero bag.count=null --within 0 => which its schema cannot have
            expect hero scores.eve>0 --within 0 => with no 'scores.eve'
            modify hero --set bag.5.count=1 => the list has only 2
            modify hero --set bag.1.count=300 => 300
            modify hero --set bag.1.cuont=3 => did you mean 'count'?
            """)
    void aMistakeIsNamed(String line, String message) {
        assertThatThrownBy(() -> host.run(HERO + line))
                .hasMessageStartingWith("test.vw:3: ")
                .hasMessageContaining(message);
    }

    @Test
    void aNullThatMayBeAMisspeltPropertyHoldsAndIsRemarkedOn() throws IOException {
        assertThat(host.run(HERO + "expect hero held=null health=null bag.7=null nmae=null hled.item=null"))
                .filteredOn(line -> line.contains("=null"))
                .containsExactly(
                        "test.vw:3: nmae=null holds, but the schema has no such property; did you mean 'name'?",
                        "test.vw:3: hled.item=null holds, but the schema has no such property; did you mean 'held'?");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            modify hero --set ba => bag=|bag.
            modify hero --set bag. => bag.0=|bag.0.|bag.1=|bag.1.|bag.2=|bag.2.
            modify hero --set bag.1.c => bag.1.count=
            expect hero scores. => scores.ada=
            expect hero held.i => held.item=
            expect hero mood=a => mood=angry
            inject b --schema ../testdata/game/hero.xml --set bag.0.i => bag.0.item=
            """)
    void completes(String line, String expected) throws IOException {
        ScriptSession session = new ScriptSession(host, failure -> {});
        host.network.await(session.run(SimulatedHost.parse(HERO)));

        assertThat(session.suggest(line).stream().map(Suggestion::text).collect(Collectors.joining("|")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "expect h id>18446744073709551613 id<18446744073709551615 id>=18446744073709551614 id<1e20 --within 0",
                "fails expect h id>=18446744073709551615 --within 0",
                "fails expect h id<=18446744073709551613.5 --within 0",
                "expect h notes.any=null at.0=null health.points=null --within 0"
            })
    void wideIntegersAreExactAndUntypedPartsMayBeAbsent(String line, @TempDir Path folder) throws IOException {
        Path schema = Files.writeString(folder.resolve("h.xml"), """
                <vwipschema target="entity" version="1.0">
                  <property nid="1"><name>id</name><type>uint64</type></property>
                  <optional><property nid="2"><name>notes</name><type>json</type></property></optional>
                  <optional><property nid="3"><name>at</name><type>vec3</type></property></optional>
                </vwipschema>
                """);

        assertThatCode(() -> host.run("inject h --schema '" + schema + "' --set id=18446744073709551614\n" + line))
                .doesNotThrowAnyException();
    }

    @Test
    void anUpgradeFollowsNidsIntoStructs(@TempDir Path folder) throws IOException {
        Files.copy(TestFiles.testdata("game/hero.xml"), folder.resolve("hero.xml"));
        Files.writeString(
                folder.resolve("items.xml"),
                Files.readString(TestFiles.testdata("game/items.xml")).replace(">count<", ">amount<"));

        host.run(HERO + "upgrade hero --schema '" + folder.resolve("hero.xml") + "' --set bag.0.amount=1");

        assertThat(host.participant().find("hero").orElseThrow().state().get("bag"))
                .hasToString("[{\"item\":\"rope\",\"amount\":1},{\"item\":\"7\",\"amount\":3}]");
    }
}
