package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.scenario;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.io.BadInputException;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Vec3;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioTest {
    private static final Path FROZEN = TestFiles.testdata("frozen/scenario-1.yaml");

    @Test
    void readsTheFrozenScenario() throws IOException {
        assertIsFrozen(scenario(FROZEN));
    }

    private static void assertIsFrozen(Scenario scenario) {
        assertThat(scenario.name()).isEqualTo("Café");
        assertThat(scenario.groups().get(0)).isEqualTo(new Group("guest", 6, 5, 40, Vec3.ZERO, 1.4, null));
        Group staff = scenario.groups().get(1);
        assertThat(staff.script()).isNotNull();
        assertThat(staff).isEqualTo(new Group("staff", 2, 2.5, 8, new Vec3(10, 0, -4.5f), 0.5, staff.script()));
        assertThat(scenario.stages())
                .containsExactly(new Stage(Duration.ofMillis(1500), 0.5), new Stage(Duration.ofSeconds(90), 1));
        assertThat(scenario.warmUp()).isEqualTo(Duration.ofMillis(500));
        assertThat(scenario.duration()).isEqualTo(Duration.ofSeconds(91));
        assertThat(scenario.thresholds()).hasToString("[latency.p99.9<100ms, delivered>=99%, response.say.max<=1s]");
    }

    @Test
    void theFrozenScenarioPasses() throws IOException {
        assertThat(new SimulatedPlatform().run(scenario(FROZEN)).passed()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsWhatWindowsSaves(String charset) throws IOException {
        byte[] saved = ("\ufeff" + Files.readString(FROZEN).replace("\n", "\r\n")).getBytes(charset);
        assertIsFrozen(Scenario.read(FROZEN, new ByteArrayInputStream(saved)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            version: 1 => version: 2 => 2: this vwip reads scenarios of version 1, not 2
            rate: 5 => rate: 500 => 4: rate must be from 0.1 to 100 movements a second
            rate: 5 => rate: 2,5 => 4: '2,5' is not a number such as 12 or 1.5
            rate: 5 => area: 5 => 5: 'area' is given twice
            rate: 5 => rate: => 4: a value is missing
            rate: 5 => duration: 5s => 4: a scenario has a duration or stages, not both
            warm-up: 500ms => warm-up: 500 => 6: '500' is not a time such as 250ms, 10s or 1m30s
            warm-up: 500ms => warmup: 1s => 6: a scenario has no key 'warmup'; did you mean 'warm-up'?
            target: 4 => target: 0.5 => 8: a target is a share such as 50%, or a number up to the groups' 8 participants, not '0.5'
            participants: 6 => participants: 1.000 => 12: '1.000' is not a number of participants, such as 1500
            participants: 6 => speed: 6 => 11: 'participants' is missing
            name: staff => name: guest => 13: there is another group named 'guest'
            [10, 0, -4.5] => [10, 0] => 17: center must be [X, Y, Z]
            script: | => script: > => 19: write a script of several lines after 'script: |', which keeps the lines apart
            $member => $membr => 21: the variable $membr is not set; did you mean 'member'?
            delivered >= 99% => delivred >= 99% => 24: unknown metric 'delivred'; did you mean 'delivered'?
            delivered >= 99% => delivered >= 99 => 24: '99' is not a share from 0 to 1, or from 0% to 100%
            """)
    void aMistakeIsReportedWithItsLine(String right, String wrong, String message) throws IOException {
        String text = Files.readString(FROZEN).replace(right, wrong);
        assertThatThrownBy(() -> scenario(text))
                .isInstanceOf(BadInputException.class)
                .hasMessage("test.yaml:" + message);
    }

    @Test
    void brokenYamlIsReportedWithItsLine() {
        assertThatThrownBy(() -> scenario("groups:\n\t- name: a\n"))
                .hasMessageStartingWith("test.yaml:2: ")
                .hasMessageContaining("TAB");
        assertThatThrownBy(() -> scenario("name: a\n\nrate: \0")).hasMessageStartingWith("test.yaml:3: ");
        assertThatThrownBy(() -> scenario("# nothing")).hasMessage("test.yaml:1: the file is empty");
    }

    @Test
    void inputPastALimitIsRefused() {
        assertThatThrownBy(() -> scenario("#".repeat(262_145))).hasMessageContaining("at most 262,144 characters");
        assertThatThrownBy(() -> scenario("[".repeat(10_000))).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> scenario("groups: [" + "a,".repeat(101) + "]"))
                .hasMessageContaining("at most 100 items");
        assertThatThrownBy(() -> scenario("groups: [{name: a, participants: 600000}, {name: b, participants: 600000}]"))
                .hasMessage("test.yaml:1: participants must be from 1 to 1,000,000");
    }

    @Test
    void aScriptFileIsFoundBesideTheScenario(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("s.yaml"), "groups:\n- {name: a, participants: 1, script-file: a.vw}");
        assertThatThrownBy(() -> scenario(file)).hasMessage(file + ":2: " + folder.resolve("a.vw") + ": no such file");
        Files.writeString(folder.resolve("a.vw"), "say hello");
        assertThat(new SimulatedPlatform()
                        .run(scenario(file))
                        .run
                        .total()
                        .response("say")
                        .getTotalCount())
                .isOne();
    }

    @Test
    void optionsScaleGroupsAndStages() throws IOException {
        Scenario scaled =
                scenario(FROZEN).withParticipants(101).withWarmUp(Duration.ZERO).withDuration(Duration.ofSeconds(61));
        assertThat(scaled.groups()).extracting(Group::participants).containsExactly(76, 25);
        assertThat(scaled.stages())
                .extracting(Stage::duration)
                .containsExactly(Duration.ofSeconds(1), Duration.ofMinutes(1));
    }

    @Test
    void survivesMutations() throws IOException {
        for (byte[] mutant : Mutations.of(Files.readAllBytes(FROZEN), 2000)) {
            ScenarioFuzzer.fuzzerTestOneInput(mutant);
        }
    }
}
