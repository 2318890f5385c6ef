package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.json;
import static dev.vwip.load.SimulatedPlatform.result;
import static dev.vwip.load.SimulatedPlatform.scenario;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.io.BadInputException;
import dev.vwip.testkit.Mutations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupsTest {
    private static final String HERO = """
            <vwipschema target="entity" id="urn:example:hero" version="1.0">
              <struct name="slot"><property nid="1"><name>item</name><type>string</type></property></struct>
              <property nid="1"><name>title</name><type>string</type></property>
              <property nid="2"><name>level</name><type>uint8</type></property>
              <optional><property nid="3"><name>bag</name><type of="slot">list</type></property></optional>
              <optional><property nid="4"><name>home</name><type>vec3</type></property></optional>
            </vwipschema>
            """;

    private final SimulatedPlatform platform = new SimulatedPlatform();

    @TempDir
    private Path folder;

    private Scenario read(String yaml, Map<String, String> variables) throws IOException {
        Files.writeString(folder.resolve("hero.xml"), HERO);
        Files.writeString(folder.resolve("hero2.xml"), HERO.replace("version=\"1.0\"", "version=\"1.1\""));
        Files.writeString(folder.resolve("people.csv"), "user,Nick,level\nada,Ada,3\nbob,Bob,5\ncy,Cy,7\n");
        return Scenario.read(folder.resolve("s.yaml"), new ByteArrayInputStream(yaml.getBytes(UTF_8)), variables);
    }

    @Test
    void avatarsCarryTheirSchemaAndTheirRowsValues() throws IOException {
        Scenario scenario = read("""
                vars: {rank: Page, crowd: 1}
                duration: 3s
                hero: &hero
                  participants: $crowd
                  schema: hero.xml
                  data: people.csv
                  as: $user
                  avatar: $nick
                  set: {title: '$rank ${Nick}s \\$1', level: $level, bag: [{item: $n}], home: [1, $level, 3]}
                groups:
                  - {<<: *hero, name: a, script: upgrade me --schema hero2.xml}
                  - {name: b, participants: 1, <<: *hero}
                """, Map.of("rank", "Sir", "crowd", "2"));
        Map<String, String> seen = new TreeMap<>();
        LoadResult result = platform.prepare(new LoadOptions()
                        .progress(progress -> platform.bubble.objects().stream()
                                .map(resident -> resident.object())
                                .forEach(object -> seen.put(
                                        object.extras().username() + "/" + object.name(),
                                        requireNonNull(object.table()).minor() + " " + object.state()))))
                .run(scenario);
        assertThat(result.run.total().failures).isEmpty();
        assertThat(seen).containsOnlyKeys("ada/Ada", "bob/Bob", "cy/Cy");
        assertThat(seen.get("bob/Bob"))
                .isEqualTo(
                        "1 {\"title\":\"Sir Bobs $1\",\"level\":5,\"bag\":[{\"item\":\"2\"}],\"home\":[1.0,5.0,3.0]}");
        assertThat(seen.get("cy/Cy")).startsWith("0 ");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            participants: 1, set: {a: 1} => 'set' needs a 'schema'
            participants: 1, schema: hero.xml, set: {title: a} => level
            participants: 1, schema: hero.xml, data: people.csv, set: {title: a, level: "${level}0"  , home: [1, 2]} => row 1
            participants: 1, schema: hero.xml, data: people.csv, set: {title: a, level: "${level}00"} => row 1 of the values in people.csv
            participants: 1, data: people.csv, as: $usr => the variable $usr is not set; did you mean 'user'?
            participants: 1, data: nobody.csv => nobody.csv: no such file
            participants: $crowd => the variable $crowd is not set
            arrivals: 5, stay: 1s => '5' is not a rate such as 5/s
            arrivals: 5/s => 'stay' is missing
            arrivals: 5/s, stay: [2s, 1s] => the shorter time first
            arrivals: 5/s, stay: 1s, participants: 5 => participants or arrivals, not both
            participants: 1, url: ftp://a => is not of the form
            participants: 1, thresholds: [timer.buy<1s] => did you mean 'timer.buy.p99'?
            participants: 1, script: timer buy say hi, thresholds: [timer.buyy.p99<1s] => no script has a timer 'buyy'; did you mean 'buy'?
            participants: 1, <<: 5 => '<<' takes a mapping
            participants: 1, schema: hero.xml, set: &s {bag: *s} => nested at most 50 deep
            """)
    void aMistakeInAGroupIsReportedWithItsLine(String keys, String message) {
        assertThatThrownBy(() -> read("groups:\n- {name: a, " + keys + "}", Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("s.yaml:2: ")
                .hasMessageContaining(message);
    }

    @Test
    void aValueThatOnlyALateNumberBreaksIsAFailure() throws IOException {
        LoadResult result = platform.run(read(
                "duration: 1s\ngroups: [{name: a, participants: 7, schema: hero.xml, set: {title: a, level: 25$n}}]",
                Map.of()));
        assertThat(result.value("joined")).isEqualTo(5);
        assertThat(result.value("failures")).isEqualTo(2);
    }

    @Test
    void visitorsArriveAtTheirRateBesideAFixedCrowd() throws IOException {
        Scenario scenario = scenario("""
                duration: 10s
                groups:
                  - {name: staff, participants: 3, area: 20}
                  - {name: guest, arrivals: 240/m, stay: [1s, 3s], area: 20}
                """);
        List<Integer> present = new ArrayList<>();
        LoadResult result = platform.prepare(new LoadOptions().progress(progress -> present.add(progress.present())))
                .run(scenario);
        assertThat(result.value("guest:joined")).isEqualTo(40);
        assertThat(result.value("staff:joined")).isEqualTo(3);
        assertThat(result.value("delivered")).isGreaterThan(0.99);
        assertThat(result.passed()).isTrue();
        assertThat(present.subList(4, 10)).allMatch(count -> count >= 8 && count <= 14);
        assertThat(platform.sockets).isZero();
        assertThat(platform.run(scenario.withParticipants(22)).value("guest:joined"))
                .isEqualTo(80);
    }

    @Test
    void stagesScaleArrivalsAndShardsShareThem() throws IOException {
        Scenario scenario =
                scenario("stages: [{duration: 10s, target: 100%}]\ngroups: [{name: a, arrivals: 4/s, stay: 500ms}]");
        assertThat(platform.run(scenario).value("joined")).isEqualTo(19);
        assertThat(platform.prepare(new LoadOptions().shard(new Shard(1, 2)))
                        .run(scenario)
                        .value("joined"))
                .isEqualTo(9);
    }

    @Test
    void aGivenVariableThatTheScenarioDoesNotKnowIsRefused() throws IOException {
        String yaml = """
                vars: {crowd: 1, spare: 1}
                duration: ${time}s
                groups:
                  - name: a
                    participants: $crowd
                    as: $who
                    schema: hero.xml
                    set: {title: $title, level: 1}
                    script: |
                      if 1 = 2 {
                        say no
                      } else if $(luck + 1) = 2 {
                        say yes
                      }
                """;
        Map<String, String> given =
                new TreeMap<>(Map.of("spare", "2", "time", "2", "who", "ada", "title", "Sir", "luck", "1"));
        assertThat(read(yaml, given).duration()).hasSeconds(2);
        given.put("crwod", "200");
        assertThatThrownBy(() -> read(yaml, given))
                .isInstanceOf(BadInputException.class)
                .hasMessageEndingWith(
                        "s.yaml:1: the variable 'crwod' was given, and the scenario neither lists nor uses it; did you mean 'crowd'?");
    }

    @ParameterizedTest
    @CsvSource({"speed", "walk", "Sir", "ada"})
    void aWordThatIsNoVariableDoesNotUseAGivenOne(String word) {
        String yaml = """
                groups:
                  - {name: a, participants: 1, as: ada, schema: hero.xml, set: {title: Sir, level: 1}, script: walk --random --speed 2}
                """;
        assertThatThrownBy(() -> read(yaml, Map.of(word, "3"))).hasMessageContaining("neither lists nor uses it");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pace     | ada,pw,Ada,3,x  | variables
            rank     | ada,pw,Ada,3,x  | variables
            spare    | ada,pw,Eve,3,x  | data
            spare    | ada,pw,Ada,4,x  | data
            spare    | eve,new,Ada,3,y |
            pepper   | ada,pw,Ada,3,x  |
            """)
    void theVariablesAndDataThatAGroupActsOnMakeAnotherTest(String variable, String row, String changed)
            throws IOException {
        String yaml = """
                vars: {pace: 1, rank: 1, spare: 1, pepper: 1}
                duration: 1s
                groups:
                  - name: a
                    participants: 1
                    data: accounts.csv
                    as: $user
                    secret: $password$pepper
                    avatar: $nick
                    schema: hero.xml
                    set: {title: a, level: $level, bag: [{item: $rank}]}
                    script: say $(pace * 2) $Password $pepper
                """;
        String heading = "user,Password,nick,level,remark\n";
        Files.writeString(folder.resolve("accounts.csv"), heading + "ada,pw,Ada,3,x");
        LoadResult base = platform.run(read(yaml, Map.of()));
        Files.writeString(folder.resolve("accounts.csv"), heading + row);
        assertThat(platform.run(read(yaml, Map.of(variable, "2")))
                        .comparedWith(base, 0.1)
                        .warnings())
                .filteredOn(warning -> warning.contains("not the same test"))
                .hasSize(changed == null ? 0 : 1)
                .noneMatch(warning -> warning.matches(".*(" + changed + " \\w{8}).*\\1.*"));
    }

    private static final String KNOCKERS = """
            duration: 4s
            groups:
              - name: keeper
                participants: 1
                script: |
                  on interact {
                    %s
                  }
                  inject door
              - name: guest
                %s
                script: |
                  expect door
                  repeat interact door open
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            answer yes | participants: 5
            wait 300ms | participants: 5
            wait 100ms | <<: {arrivals: 3/s, stay: 1s}
            """)
    void anInteractionThatIsUnderWayWhenTheTimeIsUpIsNoFailure(String handler, String crowd) throws IOException {
        LoadResult result = platform.run(scenario(KNOCKERS.formatted(handler, crowd)));
        assertThat(result.run.total().failures).isEmpty();
        assertThat(result.value("response.interact.max")).isPositive();
        assertThat(platform.sockets).isZero();
    }

    @Test
    void anInteractionThatIsRefusedOrLeftUnansweredIsStillAFailure() throws IOException {
        assertThat(platform.run(scenario(KNOCKERS.formatted("answer --refuse", "participants: 1")))
                        .value("guest:failures"))
                .isGreaterThan(10);
        String patient = KNOCKERS.replace("4s", "9s").formatted("wait 1m", "<<: {arrivals: 1/s, stay: 1s}");
        assertThat(platform.run(scenario(patient)).run.total().failures.keySet())
                .anyMatch(reason -> reason.contains("INTERACT got no answer"));
    }

    private static final String THIEVES = """
            duration: 3s
            groups:
              - name: keeper
                participants: 1
                script: inject chest
              - name: thief
                participants: 4
                script: |
                  wait 1s
                  fails eject chest
                  timer look {
                    examine chest
                    wait 200ms
                  }
                  %s
            """;

    @Test
    void anExpectedRefusalIsNoFailure() throws IOException {
        LoadResult result = result(json(platform.run(scenario(THIEVES.formatted("fails move chest --to 1,0,0")))));
        assertThat(result.run.total().failures).isEmpty();
        assertThat(result.value("thief:expected_refusals")).isEqualTo(8);
        assertThat(result.value("thief:timer.look.min")).isBetween(200.0, 230.0);
        assertThat(result.value("keeper:timer.look.min")).isNaN();
    }

    @Test
    void equalFailuresAreOneLineWithTheirCountAndPlace() throws IOException {
        LoadResult result = platform.run(scenario(THIEVES.formatted("try eject chest\n      examine box$n")));
        assertThat(result.run.total().failures).hasSize(2).containsValue(4L);
        assertThat(result.run.total().failures.keySet())
                .satisfiesExactly(
                        reason ->
                                assertThat(reason).startsWith("test.yaml:15: ").contains("unauthorized"),
                        reason -> assertThat(reason).startsWith("test.yaml:16: "));
    }

    @Test
    void aGroupsThresholdExcusesOnlyThatGroup() throws IOException {
        LoadResult result = result(json(platform.run(scenario(THIEVES.formatted("eject chest")))));
        assertThat(result.passed()).isFalse();
        assertThat(result.withThresholds(List.of(Threshold.parse("thief:failures<=4")))
                        .passed())
                .isTrue();
        assertThat(result.withThresholds(List.of(Threshold.parse("keeper:failures<=4")))
                        .passed())
                .isFalse();
        assertThat(platform.run(scenario(THIEVES.formatted("eject chest") + "    thresholds: [failures==4]"))
                        .passed())
                .isTrue();
        assertThatThrownBy(() -> result.withThresholds(List.of(Threshold.parse("theif:failures<1"))))
                .hasMessage("there is no group 'theif'; did you mean 'thief'?");
    }

    @Test
    void aGatewayThatBreaksItsProtocolOrHangsUpIsAFailure() throws IOException {
        assertThat(GatewayReplyFuzzer.run("<html>").run.total().failures.keySet())
                .anyMatch(reason -> reason.contains("what its protocol does not allow: '<html>'"));
        assertThat(GatewayReplyFuzzer.run("{\"event\":\"disconnect\",\"reason\":\"kicked\"}")
                        .run
                        .total()
                        .failures
                        .keySet())
                .anyMatch(reason -> reason.matches("disconnected: .*kicked.*"));
        String events = """
                {"event":"appear","object":{"id":"00000000-0000-0000-0000-000000000002","index":7,"name":"a","location":[1,2,3]}}
                {"event":"move","moves":[[7,1,0,0,0,0,0,1]]}
                {"event":"act","name":"wave","payload":{"dialect":"X","base64":"AA=="}}
                """;
        for (byte[] mutant : Mutations.of(events.getBytes(UTF_8), 60)) {
            GatewayReplyFuzzer.fuzzerTestOneInput(mutant);
        }
    }

    @Test
    void aGatewaysAnswerIsNotTimedBeforeItCame() throws IOException {
        LoadResult result = GatewayReplyFuzzer.run("", "modify me --name b", 50_000_000);
        assertThat(result.value("response.modify.min")).isBetween(49.0, 55.0);
    }

    @Test
    void everyMovementThatAGatewaySendsIsCounted() throws IOException {
        String appear = "{\"event\":\"appear\",\"object\":{\"id\":\"%s\",\"index\":%d,\"orientation\":[0,0,0,1]}}\n";
        StringBuilder events = new StringBuilder();
        IntStream.range(2, 502).forEach(index -> events.append(appear.formatted(new UUID(1, index), index)));
        IntStream.rangeClosed(1, 10)
                .forEach(x -> events.append(IntStream.range(2, 502)
                        .mapToObj(index -> "[" + index + "," + x + ",0,0,0,0,0,1]")
                        .collect(Collectors.joining(",", "{\"event\":\"move\",\"moves\":[", "]}\n"))));
        assertThat(GatewayReplyFuzzer.run(events.toString()).run.total().allUpdates())
                .isEqualTo(5000);
    }
}
