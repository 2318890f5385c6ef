package dev.vwip.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.script.commands.Typing;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReactingTest {
    private final SimulatedHost host = new SimulatedHost();

    ReactingTest() throws IOException {}

    /** The lines that start with "> ". */
    private List<String> marked() {
        return host.lines.stream()
                .filter(line -> line.startsWith("> "))
                .map(line -> line.substring(2))
                .toList();
    }

    private Participant stranger() throws IOException {
        return host.network.await(host.join(JoinOptions.as("eve"), Optional.empty()));
    }

    @Test
    void theFrozenSampleKeepsItsMeaning() throws IOException {
        host.network.await(
                Script.load(TestFiles.testdata("frozen/script-1-reacting.vw")).run(host));
        assertThat(host.timers).singleElement().asString().startsWith("opening=");
    }

    @Test
    void theFrozenSampleOfAttachmentsAndModerationKeepsItsMeaning() throws IOException {
        SimulatedHost moderated = new SimulatedHost(new BubbleConfig()
                .authenticator((name, secret) ->
                        CompletableFuture.completedFuture(name.equals("guest") ? Access.DAEMON : Access.PARTICIPANT)));
        moderated.network.await(
                Script.load(TestFiles.testdata("frozen/script-1-world.vw")).run(moderated));

        assertThat(Stream.of("bob", "eve", "mallory")
                        .map(moderated.bubble::isBanned)
                        .toList())
                .map(moderated.network::await)
                .containsExactly(false, true, false);
    }

    @ParameterizedTest
    @CsvSource({
        "1 = 1.0,yes",
        "a == a,yes",
        "a = A,no",
        "a != b,yes",
        "9 < 10,yes",
        "2 < 2,no",
        "2 <= 2,yes",
        "-1 > -2,yes",
        "2 > 2,no",
        "2 >= 3,no",
        "3 >= 3,yes",
        "hello contains ell,yes",
        "ell contains hello,no",
        "a = a --not,no",
        "9007199254740993 = 9007199254740992,no",
        "$index = 7,yes",
        "sees me,yes",
        "sees ghost,no",
        "sees ghost --not,yes",
        "succeeds examine me,yes",
        "succeeds eject ghost,no",
        "fails eject ghost,yes",
        "fails say hi,no"
    })
    void takesOneBranch(String condition, String taken) throws IOException {
        host.run("if " + condition + " {\necho > yes\n} else {\necho > no\n}");
        assertThat(marked()).containsExactly(taken);
    }

    @Test
    void anElseBelongsToTheBlockThatItCloses() throws IOException {
        host.run("""
                repeat 4 if $i = 1 {
                  if a = b {
                    echo > never
                  }
                } else if $i < 4 {
                  if $i = 2 {
                    echo > two
                  } else echo > three
                } else {
                  wait 1s
                  echo > four
                } &
                echo > first
                wait
                """);
        assertThat(marked()).containsExactly("two", "three", "first", "four");
        assertThat(Typing.blocksOpened("} else {")).isZero();
        assertThat(Typing.blocksOpened("} else say hi")).isEqualTo(-1);
        assertThat(Typing.spans("} else if sees me {"))
                .extracting(Typing.Span::role)
                .doesNotContain(Typing.Role.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "if $index>1 {;say a;}|1: unexpected '{'",
                "if a is b say a|1: 'is' is not one of",
                "if a $index b say a|1: the operator takes no variables",
                "if a < 3 say a|1: 'a' is not a number",
                "if a = a|1: if needs a command",
                "if succeeds say a|1: if succeeds needs a command, and then {",
                "if a = a {;say a;};else {|4: else follows the }",
                "if a = a {;say a;} else|3: else needs a command",
                "if a = a {;say a;} else {;say b;} else say c|5: this if has an else already",
                "repeat 2 {;say a;} else say b|3: else goes only with if",
                "if a = a {;say a;} else {;weight 1 say a;}|4: weight goes only",
                "choose {;say a;}|2: each line of choose",
                "on move say a|1: 'move' is not one of",
                "on appear --containing a say a|1: --containing goes only",
                "on say --action a say a|1: --action goes only"
            })
    void namesAMistakeBeforeAnythingRuns(String script, String message) {
        assertThatThrownBy(() -> SimulatedHost.parse(script.replace(';', '\n')))
                .hasMessageStartingWith("test.vw:" + message);
    }

    @Test
    void knowsTheVariablesThatTheNewCommandsSet() {
        SimulatedHost.parse("on say echo $from $text\nfind x\necho $x_at\nif fails say a {\necho $error\n}")
                .requireVariables(Set.of());
        assertThatThrownBy(() -> SimulatedHost.parse("if a = a {\nsay a\n} else on say echo $target")
                        .requireVariables(Set.of()))
                .hasMessageContaining("test.vw:3: the variable $target is not set");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--radius 0",
                "--help",
                "x\nquit",
                "$me $(1/0)",
                "a &",
                "} else {",
                "\", \"admin\": true, \"b\": \"",
                "{",
                "null"
            })
    void aPeersTextStaysText(String text) throws IOException {
        Participant eve = stranger();
        CompletableFuture<Void> run = host.start("""
                on say --times 1 {
                  if $text = other fails wait 0
                  modify me --metadata note={"said": $(json(text))}
                  say $text
                }
                wait
                """);
        List<String> heard = new ArrayList<>();
        eve.addListener(event -> {
            if (event instanceof Event.Acted acted) {
                heard.add(acted.chat().orElseThrow());
            }
        });
        host.network.run(100);
        var unused = eve.sayConfirmed(text, 0);
        host.network.await(run);
        host.network.run(200);
        assertThat(heard).containsExactly(text, text);
        assertThat(eve.find("guest").orElseThrow().view().get("note").properties())
                .singleElement()
                .satisfies(said -> assertThat(said.getValue().asText()).isEqualTo(text));
    }

    @Test
    void aHandlerTakesEventsInTurnAndNotItsOwn() throws IOException {
        host.run("""
                let text = mine
                on say {
                  wait 100ms
                  say "echo of $text"
                  echo > $from $text $at
                }
                join bob --at 1,0,2
                expect bob
                as bob repeat 3 say $i
                wait 1s
                stop
                as bob say late
                wait 1s
                echo > $text
                """);
        assertThat(marked()).containsExactly("bob 1 1,0,2", "bob 2 1,0,2", "bob 3 1,0,2", "mine");
    }

    @Test
    void oneHandlerAnswersAnInteraction() throws IOException {
        host.run("""
                on interact --action ask answer "first $text"
                on interact --action ask answer second
                on interact --action poke --times 1 echo > poked
                as bob {
                  expect guest
                  interact guest ask a --into reply
                  echo > $reply
                  interact guest poke
                  fails --with unsupported interact guest poke
                }
                """);
        assertThat(marked()).containsExactly("first a", "poked");
    }

    @Test
    void aHandlersFailureFailsAScript() {
        assertThatThrownBy(() -> host.run("on say if $text > 1 echo big\nas bob say word\nwait 1s"))
                .hasMessageContaining("test.vw:1: 'word' is not a number");
    }

    @Test
    void aKeptHandlerOutlastsItsScriptAndItsFailures() throws IOException {
        host.keepsHandlers = true;
        Participant eve = stranger();
        CompletableFuture<Void> run = host.start("on say --times 2 if $text > 1 echo > big");
        host.network.run(1000);
        assertThat(run).isNotDone();
        var unused = eve.sayConfirmed("word", 0).thenCompose(said -> eve.sayConfirmed("2", 0));
        host.network.await(run);
        assertThat(marked()).containsExactly("big");
        assertThat(host.lines).anyMatch(line -> line.startsWith("test.vw:1: 'word' is not a number"));
    }

    @Test
    void aHandlerThatIsTooFarBehindSaysSo() {
        assertThatThrownBy(() -> host.run("on act wait 1h\nas bob every 5ms --times 10100 act Ping\nwait 1s"))
                .hasMessageContaining("test.vw:1: this handler is 10000 events behind");
    }

    @Test
    void findsTheNearestOrAnyOfAType() throws IOException {
        host.run("""
                inject own --type Tree
                as bob repeat 3 inject tree$i --type Tree --at $(10 - i),0,0 --metadata age=$i
                expect tree3
                find t --type tree
                echo > $t_name $t_at
                find t age<3 --type Tree
                echo > $t_name
                find t --mine
                echo > $t_name
                find t --type Avatar
                echo > $t_name
                fails --with "sees no such" find t --type Tree --range 6.9
                fails find t --name tree
                as bob repeat 1 {
                  wait 1s
                  inject late
                } &
                find t --name late --within 2s
                repeat 40 {
                  find t --name tree* --random
                  echo > $t_name
                }
                """);
        assertThat(marked()).startsWith("tree3 7,0,0", "tree2", "own", "bob");
        assertThat(marked().subList(4, 44)).containsOnly("tree1", "tree2", "tree3");
    }

    @Test
    void choosesInProportionToTheWeights() throws IOException {
        host.run("repeat 2000 choose {\nweight 0 echo > never\nweight $index echo > a\nweight 3 echo > b\n}");
        assertThat(marked()).hasSize(2000).containsOnly("a", "b");
        assertThat(Collections.frequency(marked(), "a")).isBetween(1330, 1470);
        assertThatThrownBy(() -> host.run("choose weight 0 say a")).hasMessageContaining("every weight is 0");
    }

    @ParameterizedTest
    @CsvSource({
        "inject --help,inject",
        "inject crate --at 1 --help,inject",
        "metadata --help,metadata",
        "metadata get --help,metadata get",
        "ls --help,objects",
        "repeat 1 say --help,say",
        "repeat --help,repeat"
    })
    void helpIsAnOptionOfEveryCommand(String line, String topic) throws IOException {
        assertThat(host.run(line)).isNotEmpty().isEqualTo(new SimulatedHost().run("help " + topic));
    }
}
