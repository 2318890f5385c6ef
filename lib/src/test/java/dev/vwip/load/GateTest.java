package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.json;
import static dev.vwip.load.SimulatedPlatform.result;
import static dev.vwip.load.SimulatedPlatform.scenario;
import static dev.vwip.load.SimulatedPlatform.walkers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class GateTest {
    private static LoadResult run(Scenario scenario, LoadOptions options) throws IOException {
        return result(json(new SimulatedPlatform().prepare(options).run(scenario)));
    }

    private static LoadOptions path(double loss, int delayMs) {
        return new LoadOptions().impairment(new Impairment(loss, Duration.ofMillis(delayMs), Duration.ZERO));
    }

    private static String text(IOConsumer<OutputStream> writing) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writing.accept(out);
        return out.toString(UTF_8);
    }

    @Test
    void aSlowerRunIsARegressionUntilTheToleranceCoversIt() throws IOException {
        LoadResult base = run(walkers(10, 3), path(0, 10));
        LoadResult slow = run(walkers(10, 3), path(0, 30));
        LoadComparison comparison = slow.comparedWith(base, 0.1);
        assertThat(comparison.regressions()).containsExactly("latency.p50", "latency.p90");
        assertThat(comparison.warnings())
                .singleElement()
                .asString()
                .startsWith("the two are not the same test: the network was");
        assertThat(slow.comparedWith(base, 3).regressions()).isEmpty();
        assertThat(base.comparedWith(slow, 0.1).regressions()).isEmpty();
        assertThat(text(comparison::writeMarkdown))
                .contains("2 regressions beyond 10%", "| `latency.p50` | ", "**worse**");
        assertThat(text(comparison::writeText)).containsPattern("latency.p99 .* too few samples");
        assertThat(text(comparison::writeHtml)).contains("class=\"line0 baseline\"", "WORSE");
        assertThat(new ObjectMapper()
                        .readTree(text(comparison::writeJson))
                        .path("passed")
                        .asBoolean(true))
                .isFalse();
    }

    @Test
    void lossBytesAndFailuresEachCount() throws IOException {
        LoadResult base = run(walkers(10, 3), new LoadOptions());
        assertThat(run(walkers(10, 3), path(0.08, 0)).comparedWith(base, 0.1).regressions())
                .contains("delivered");
        assertThat(run(walkers(10, 3), new LoadOptions().plain(true))
                        .comparedWith(base, 0.1)
                        .regressions())
                .contains("bytes_per_update", "bytes_per_s");
        LoadResult failing = run(walkers(10, 3), new LoadOptions());
        failing.run.total().failed("refused", 2);
        assertThat(failing.comparedWith(base, 0.1).regressions()).containsExactly("failures");
    }

    @Test
    void chanceAndAHandfulOfSamplesAreNoRegression() throws IOException {
        LoadResult base = run(walkers(8, 3), path(0.02, 5));
        for (int seed = 2; seed < 8; seed++) {
            LoadComparison comparison =
                    run(walkers(8, 3), path(0.02, 5).seed(seed)).comparedWith(base, 0.1);
            assertThat(comparison.regressions()).isEmpty();
            assertThat(comparison.warnings()).isEmpty();
        }
        LoadComparison few = run(walkers(2, 1), path(0, 50)).comparedWith(run(walkers(2, 1), path(0, 0)), 0.1);
        assertThat(few.regressions()).isEmpty();
        assertThat(few.warnings()).contains("there are too few samples to judge any time; measure for longer");
    }

    @Test
    void theBytesOfUpdatesThatUsedToBeLostAreNoRegression() throws IOException {
        LoadResult lossy = run(walkers(10, 3), path(0.2, 0));
        LoadResult mended = run(walkers(10, 3), path(0, 0));
        assertThat(mended.value("bytes_per_s")).isGreaterThan(1.2 * lossy.value("bytes_per_s"));
        assertThat(mended.comparedWith(lossy, 0.1).regressions()).isEmpty();
    }

    @Test
    void theBytesOfAFewRandomDeedsAreNoRegression() throws IOException {
        Scenario scenario = scenario("""
                duration: 6s
                groups:
                  - name: a
                    participants: 4
                    area: 5
                    script: |
                      every 200ms choose {
                        weight 1 say %s
                        weight 1 wait 1ms
                      }
                """.formatted("word ".repeat(40)));
        List<LoadResult> nights = new ArrayList<>();
        for (int seed = 1; seed < 8; seed++) {
            nights.add(run(scenario, new LoadOptions().seed(seed)));
        }
        for (LoadResult base : nights) {
            assertThat(nights)
                    .flatMap(next -> next.comparedWith(base, 0.1).regressions())
                    .isEmpty();
        }
    }

    @Test
    void aBubbleSoSlowThatFewAnswersComeIsARegression() throws IOException {
        Scenario scenario =
                scenario("duration: 4s\ngroups: [{name: a, participants: 1, script: repeat timer look examine me}]");
        LoadResult base = run(scenario, path(0, 10));
        assertThat(run(scenario, path(0, 200)).comparedWith(base, 0.1).regressions())
                .containsExactly("response.examine.p50", "timer.look.p50");
        assertThat(run(scenario.withDuration(Duration.ofMillis(300)), path(0, 10))
                        .comparedWith(base, 0.1)
                        .regressions())
                .noneMatch(metric -> metric.endsWith(".p50"));
    }

    @Test
    void aChangeOnTheLineOfAnElseMakesAnotherTest() throws IOException {
        String yaml = """
                duration: 1s
                groups:
                  - name: a
                    participants: 1
                    script: |
                      if $n = 2 {
                        say hi
                      } else say %s
                """;
        assertThat(run(scenario(yaml.formatted("bye")), new LoadOptions())
                        .comparedWith(run(scenario(yaml.formatted("ciao")), new LoadOptions()), 0.1)
                        .warnings())
                .anyMatch(warning -> warning.contains("not the same test: the group 'a'"));
    }

    @Test
    void itWarnsOfAnotherScriptAndOfALateGenerator() throws IOException {
        String yaml = "name: '@all <b>|`'\nduration: 1s\ngroups: [{name: 'a|@b', participants: 2, script: say %s}]";
        LoadResult next = run(scenario(yaml.formatted("bye")), new LoadOptions());
        next.run.total().lagged(900_000_000);
        LoadComparison comparison = next.comparedWith(run(scenario(yaml.formatted("hi")), new LoadOptions()), 0.1);
        assertThat(comparison.warnings())
                .anyMatch(warning -> warning.contains("not the same test: the group 'a|@b'"))
                .anyMatch(warning -> warning.startsWith("in the new result, the generator is the bottleneck"));
        assertThat(text(comparison::writeMarkdown).replaceAll("`[^`]*`", "")).doesNotContain("@", "<b>");
    }

    @Test
    void aResultOfTheFirstReleaseIsABaseline() throws IOException {
        LoadResult old = result(Files.readString(TestFiles.testdata("frozen/load-result-1.json")));
        assertThat(old.comparedWith(old, 0).regressions()).isEmpty();
        assertThat(text(run(walkers(4, 2), new LoadOptions()).comparedWith(old, 0.1)::writeText))
                .contains("latency.p50");
    }

    @Test
    void junitHasACaseForEachThreshold() throws Exception {
        LoadResult result = run(
                walkers(3, 1).withThresholds(List.of(Threshold.parse("joined==3"), Threshold.parse("walker:joined<3"))),
                new LoadOptions());
        Document page = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(text(result::writeJunit).getBytes(UTF_8)));
        assertThat(page.getElementsByTagName("testcase").getLength()).isEqualTo(2);
        assertThat(page.getElementsByTagName("failure").getLength()).isOne();
        assertThat(page.getElementsByTagName("failure")
                        .item(0)
                        .getParentNode()
                        .getAttributes()
                        .getNamedItem("name")
                        .getNodeValue())
                .isEqualTo("walker:joined<3");
    }

    @ParameterizedTest
    @CsvSource({
        "latency.p99<50ms, true",
        "latency.max<50ms, true",
        "delivered>=0.999, true",
        "resends<0, true",
        "latency.p50<500ms, false",
        "delivered>=0.5, false",
        "updates>=500, false"
    })
    void aRunStopsEarlyOnlyWhenAThresholdIsLost(String threshold, boolean lost) throws IOException {
        LoadResult result = run(
                walkers(4, 30).withThresholds(List.of(Threshold.parse(threshold))),
                path(0.03, 40).stopEarly(true));
        assertThat(result.passed()).isEqualTo(!lost);
        assertThat(result.run.conditions().seconds()).isBetween(lost ? 0.0 : 30.0, lost ? 7.0 : 30.0);
        assertThat(result.warnings())
                .isEqualTo(
                        lost
                                ? List.of("the run was stopped early, since " + threshold + " was already lost")
                                : List.of());
    }

    @Test
    void theCrowdBeginsAtItsMomentAndSaysIfItWasLate() throws IOException {
        SimulatedPlatform platform = new SimulatedPlatform();
        Instant moment = Instant.EPOCH.plusNanos(platform.nowNanos()).plusSeconds(20);
        List<Long> running = new ArrayList<>();
        LoadOptions options = new LoadOptions().startAt(moment).progress(progress -> {
            if (progress.phase().equals("running")) {
                running.add(Duration.between(moment, Instant.EPOCH.plusNanos(platform.nowNanos()))
                        .toMillis());
            }
        });
        assertThat(platform.prepare(options).run(walkers(3, 1)).warnings()).isEmpty();
        assertThat(running).singleElement().matches(millis -> millis >= 2000 && millis < 2005);
        assertThat(platform.prepare(options).run(walkers(3, 1)).warnings())
                .singleElement()
                .asString()
                .contains("after its moment to start");
    }

    @Test
    void prometheusIsGivenTheFiguresSoFar() throws IOException {
        List<String> pages = new ArrayList<>();
        LoadOptions options = new LoadOptions();
        LoadRun run = new SimulatedPlatform().prepare(options);
        options.progress(progress -> pages.add(Uncheck.get(() -> text(run::writeMetrics))));
        LoadResult result = run.run(walkers(3, 3).withThresholds(List.of(Threshold.parse("joined==3"))));
        assertThat(pages.get(2))
                .contains(
                        "vwip_load_present 3.0",
                        "vwip_load_threshold_met{threshold=\"joined==3\"} 1.0",
                        "vwip_load_movements_total{group=\"walker\"} 30.0");
        assertThat(text(run::writeMetrics))
                .contains("vwip_load_latency_seconds_bucket{group=\"walker\",le=\"0.25\"} "
                        + (long) result.value("updates") + "\n");
    }
}
