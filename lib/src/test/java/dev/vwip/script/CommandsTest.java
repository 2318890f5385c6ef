package dev.vwip.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.Row;
import dev.vwip.bubble.Storage;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.script.render.MapPicture;
import dev.vwip.testkit.TestFiles;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    private static final String CRATE =
            "inject crate --at 3,0,0 --schema prop.xml --set name=Crate --set mesh=crate.blat.bz2\n";

    private final SimulatedHost host = new SimulatedHost();

    CommandsTest() throws IOException {}

    @Test
    void anotherParticipantSeesEachOfTheCoreCommands() throws IOException {
        host.run("join bob\nwatch all --as bob\n" + CRATE + """
                wait 100ms
                move crate --to 4,0,0
                wait 100ms
                watch default --as bob
                modify crate --set name="Open crate" --in 500ms
                examine crate
                say "hello"
                wait 0.1s100ms
                eject crate
                wait 100ms
                """);
        assertThat(host.lines)
                .containsSubsequence(
                        "[bob] crate appeared at 3,0,0",
                        "[bob] crate moved to 4,0,0",
                        "[bob] crate changed: name=\"Open crate\" (in 500ms)",
                        "[bob] guest says: hello",
                        "[bob] crate was ejected");
    }

    @Test
    void aChangeOfOnesOwnIsToldOnce() throws IOException {
        assertThat(host.run(CRATE + "modify crate --set open=yes\neject crate\nwait 2s"))
                .containsExactly("injected crate at 3,0,0", "modified crate", "ejected crate");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            expect crate name=Box => guest sees 'crate' with name="Crate", and not name=Box
            expect crate name!=Crate => guest sees 'crate' with name="Crate", and not name!=Crate
            expect crate nmae!=Box => guest sees 'crate' with no 'nmae'; did you mean 'name'?
            expect crate position.0>3 => guest sees 'crate' with position.0=3.0, and not position.0>3
            expect crate --at 3,0,0.1 => guest sees 'crate' at 3,0,0, not at 3,0,0.1
            expect crate --gone => guest still sees 'crate'
            expect box => guest sees no object 'box'
            expect --say hi --from bob => guest has not heard 'hi' from bob
            expect --bubble east => guest is in 'home', not in 'east'
            """)
    void anExpectationSaysWhatWasThereInstead(String line, String message) {
        assertThatThrownBy(() -> host.run(CRATE + line + " --within 300ms"))
                .hasMessage("test.vw:2: after 300ms, " + message);
        assertThat(host.elapsedMillis()).isBetween(300L, 350L);
    }

    @Test
    void oneThingHeardMeetsOneExpectation() {
        assertThatThrownBy(() -> host.run("as bob say hi\nwait 1s\nexpect --say hi\nexpect --say hi"))
                .hasMessageStartingWith("test.vw:4: ");
    }

    @Test
    void upgradeKeepsTheIdAndTheValues() throws IOException {
        host.run(
                "inject door --schema ../versions/door-1.0.xml --at 1,2,3 --set name=Front --set angle=30 --metadata hp=5");
        UUID id = host.participant().find("door").orElseThrow().id();
        host.run(
                "upgrade door --schema ../versions/door-1.1.xml --set locked=true\nas bob expect door hp=5 --at 1,2,3");
        Snapshot door = host.participant().find(id).orElseThrow();
        assertThat(door.object().payload().minor()).isEqualTo(1);
        assertThat(door.state()).hasToString("{\"name\":\"Front\",\"angle\":30,\"locked\":true}");
    }

    @Test
    void anUpgradeThatCannotWorkLeavesTheObject() {
        assertThatThrownBy(() -> host.run("inject box\nupgrade box --schema prop.xml"))
                .hasMessageContaining("'name' and 'mesh' are required");
        assertThat(host.participant().find("box")).isPresent();
    }

    @Test
    void anUpgradeThatSetsWhatTheBubbleWritesLeavesTheObject() throws IOException {
        host.run("""
                inject hero --schema ../game/hero.xml --set name=Ada
                fails --with "only the bubble writes" upgrade hero --schema ../game/hero.xml --set coins=7
                examine hero
                """);
    }

    @Test
    void aPersistentObjectIsUpgradedWithWhatIsAttachedToIt() throws IOException {
        Storage forgetful = new Storage() {
            @Override
            public void load(Consumer<Row> rows) {}

            @Override
            public CompletableFuture<Void> commit(Collection<Write> writes) {
                return CompletableFuture.completedFuture(null);
            }
        };
        new SimulatedHost(new BubbleConfig().storage(forgetful)).run("""
                inject door --persistent --schema ../versions/door-1.0.xml --set name=Front --set angle=30
                inject knob --persistent --attach door
                upgrade door --schema ../versions/door-1.1.xml --set locked=true
                upgrade door --schema ../versions/door-1.1.xml --set name=Back
                move door --to 4,0,0
                as bob expect door name=Back angle=30 locked=true
                as bob expect knob --at 4,0,0
                """);
    }

    @Test
    void linksHandsOverAndDetaches() throws IOException {
        InetSocketAddress east = host.network.add(new Bubble(new BubbleConfig().name("east")));
        host.run("attach mxp://127.0.0.1:" + east.getPort() + "@1500,0,0\n" + """
                links
                map
                move --to 750,0,0
                handover me --to east
                expect --bubble east
                walk --to 0,0,0 --speed 200
                expect --bubble home
                detach east
                wait 1s
                fails --with "no link to 'east'" detach east
                """);
        assertThat(host.lines)
                .contains(
                        "attached to east at 1500,0,0",
                        "guest was handed to east",
                        "guest was handed to home",
                        "detached from east")
                .anyMatch(line -> line.matches("east +\\w{8} +127.0.0.1:\\d+ +1500,0,0 +1000"))
                .anyMatch(line -> line.matches("┃.*home.*east.*┃"));
    }

    @Test
    void theMapHasXToTheRightAndForwardUp() throws IOException {
        host.run("inject right --at 4,0,0\nas bob move --to 0,0,-4\nexpect bob --at 0,0,-4\nmodify me --awareness 5");
        List<String> map = new MapPicture(host.participant()).draw(85, 24, 1);
        assertThat(map.get(11)).startsWith("┃    ·                   @ guest         * right  ┃");
        assertThat(map.get(3).indexOf("o bob")).isEqualTo(25);
    }

    @Test
    void aFloodIsCounted() throws IOException {
        host.run(
                "join bob\nwatch say --limit 2\nas bob every 7ms --times 150 say $i &\nwait 3s\nas bob say calm\nwait 100ms");
        Matcher told = Pattern.compile(
                        "says: 1\n.*says: 2\n... and (\\d+) more chat lines\n... and (\\d+) more chat lines\n.*\n.*says: calm$")
                .matcher(String.join("\n", host.lines));
        assertThat(told.find()).as("%s", host.lines).isTrue();
        assertThat(Integer.parseInt(told.group(1)) + Integer.parseInt(told.group(2)))
                .isEqualTo(148);
    }

    @Test
    void aPeersTextCannotSteerTheTerminal() throws IOException {
        Participant eve = host.network.await(host.join(JoinOptions.as("e\033[2Jve"), Optional.empty()));
        host.network.after(10, () -> eve.say("\033]0;x\007"));
        assertThat(host.run("wait 100ms\nobjects\nparticipants\nmap"))
                .contains("e\\u001b[2Jve says: \\u001b]0;x\\u0007")
                .noneMatch(line -> line.contains("\033"));
    }

    @Test
    void namesakesNeedAnId() {
        assertThatThrownBy(
                        () -> host.run(
                                "as ada inject box\nas bob inject box\nwait 1s\nas bob eject box\nas bob inject box\nwait 1s\nexamine box"))
                .hasMessageStartingWith("test.vw:7: 2 objects are called 'box'; use an id, such as ");
    }

    @Test
    void twoJobsThatNameANewParticipantShareIt() throws IOException {
        host.run("as bob say a &\nas bob say b &\nwait\nparticipants");
        assertThat(host.lines)
                .filteredOn(line -> line.matches("bob +\\w{8} .*"))
                .hasSize(1);
    }

    @Test
    void aScriptThatSourcesItselfIsStopped(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("self.vw"), "echo again\nsource self.vw");
        assertThatThrownBy(() -> host.network.await(Script.load(file).run(host)))
                .hasMessage(file + ":2: scripts may source each other 8 deep at most");
    }

    /** Every line of this file must go on meaning what it does. It checks its own results. */
    @Test
    void theFrozenScriptRuns() throws IOException {
        host.network.await(Script.load(TestFiles.testdata("frozen/script-1.vw")).run(host));
        assertThat(host.lines).contains("7 -21 box2 $index", "the end").doesNotContain("not reached");
    }
}
