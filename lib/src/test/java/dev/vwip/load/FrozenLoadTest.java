package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.result;
import static dev.vwip.load.SimulatedPlatform.scenario;
import static dev.vwip.testkit.TestFiles.testdata;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.load.scenario.GroupMember;
import dev.vwip.table.Table;
import dev.vwip.testkit.FrozenJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every later version must still read of the scenarios and results of version 0.2. */
class FrozenLoadTest {
    private static LoadResult frozenResult() throws IOException {
        return result(Files.readString(testdata("frozen/load-result-1-groups.json")));
    }

    @Test
    void theScenarioMeansWhatItMeant() throws IOException {
        Scenario scenario = scenario(testdata("frozen/scenario-1-feed.yaml"));
        Group buyers = scenario.groups().get(0);
        Group visitors = scenario.groups().get(1);

        assertThat(buyers)
                .extracting(Group::participants, Group::rate, Group::area)
                .containsExactly(3, 2.0, 12.0);
        assertThat(IntStream.range(0, 3).mapToObj(row -> new GroupMember(buyers, 0, 0, row)))
                .map(member -> member.identifier() + "/" + member.secret().orElseThrow() + "/" + member.name())
                .containsExactly("ada/a;b/ada of Malmö", "bob/sesame/bob of The \"Hill\"", "ada/a;b/ada of Malmö");
        assertThat(new GroupMember(buyers, 0, 0, 1).values().toString()).contains("\"item\":\"rope\"");
        assertThat(visitors)
                .extracting(Group::visits, Group::rate, Group::erratic, Group::url)
                .containsExactly(
                        new Visits(2, Duration.ofSeconds(1), Duration.ofSeconds(2)), 4.0, true, "mxp://127.0.0.1:1253");
        assertThat(scenario.thresholds())
                .map(Threshold::toString)
                .containsExactlyInAnyOrder("visitor:failures==0", "buyer:timer.greet.max<1s");
    }

    @Test
    void theResultHasItsFigures() throws IOException {
        LoadResult result = frozenResult();
        JsonNode stored = Table.parseJson(Files.readString(testdata("frozen/load-result-1-groups.json")));

        assertThat(result.passed()).isTrue();
        assertThat(result.value("buyer:joined")).isEqualTo(3);
        assertThat(result.value("buyer:timer.greet.max"))
                .isEqualTo(stored.at("/groups/buyer/timer/greet/max_ms").doubleValue());
        // A histogram's header has its capacity, which depends on how it grew.
        stored.at("/timeline/points").forEach(point -> ((ObjectNode) point).remove("latency"));
        FrozenJson.assertHasAllOf(Table.parseJson(SimulatedPlatform.json(result)), stored);
    }

    @Test
    void aComparisonKeepsItsKeys() throws IOException {
        LoadResult base = result(Files.readString(testdata("frozen/load-result-1.json")));
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        frozenResult().comparedWith(base, 0.1).writeJson(json);

        FrozenJson.assertHasAllOf(
                Table.parseJson(json.toString(UTF_8)),
                Table.parseJson(Files.readString(testdata("frozen/load-comparison-1.json"))));
    }
}
