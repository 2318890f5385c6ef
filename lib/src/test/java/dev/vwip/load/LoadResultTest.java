package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.json;
import static dev.vwip.load.SimulatedPlatform.result;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.measure.TimeSeries;
import dev.vwip.load.report.GeneratorRun;
import dev.vwip.load.report.HistogramText;
import dev.vwip.load.report.RunConditions;
import dev.vwip.load.report.RunResult;
import dev.vwip.load.report.TextReport;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class LoadResultTest {
    private static final Path FROZEN = TestFiles.testdata("frozen/load-result-1.json");

    /** A shard whose movements took these times. */
    private static LoadResult shard(String shard, String name, int samples, long millis) {
        LoadTally tally = new LoadTally();
        IntStream.range(0, samples).forEach(i -> tally.arrived(millis * 1_000_000));
        TimeSeries timeline = new TimeSeries(1);
        timeline.add(0, 1, 2, tally);
        RunConditions conditions = new RunConditions(
                name,
                "mxp://h:1",
                true,
                Impairment.NONE,
                Instant.EPOCH,
                1,
                false,
                Map.of(),
                Set.of(),
                "",
                0,
                List.of());
        List<GeneratorRun> parts = List.of(new GeneratorRun(UUID.randomUUID().toString(), Shard.parse(shard)));
        return new LoadResult(new RunResult(conditions, parts, tally, timeline, List.of(), List.of()));
    }

    @Test
    void percentilesAreThoseOfAllSamplesTogether() throws IOException {
        LoadResult sum = result(json(shard("0/3", "a", 980, 1))).merge(result(json(shard("1/3", "a", 20, 500))));
        assertThat(sum.value("latency.p50")).isEqualTo(1);
        assertThat(sum.value("latency.p97.5")).isEqualTo(1);
        assertThat(sum.value("latency.p99")).isCloseTo(500, within(0.5));
        assertThat(sum.value("latency.mean")).isCloseTo(10.98, within(0.02));
        assertThat(sum.warnings()).containsExactly("only 2 of 3 shards are here");
    }

    private static LoadResult ran(String shard, String more, Impairment path) throws IOException {
        Scenario scenario = SimulatedPlatform.scenario(
                "duration: 1s\ngroups: [{name: a, participants: 3%s}, {name: b, participants: 1}]".formatted(more));
        LoadOptions options = new LoadOptions().shard(Shard.parse(shard)).impairment(path);
        return result(json(new SimulatedPlatform().prepare(options).run(scenario)));
    }

    @Test
    void shardsThatAreNotTheSameTestAreWarnedOf() throws IOException {
        LoadResult first = ran("1/3", "", Impairment.NONE);
        LoadResult second = ran("2/3", "", Impairment.NONE);
        LoadResult third = ran("3/3", "", Impairment.NONE);
        LoadResult whole = result(json(first.merge(second).merge(third)));
        assertThat(whole.warnings()).isEmpty();
        assertThat(whole.run.conditions().groups().get("b")).startsWith("1 participant");

        LoadResult stored = result(json(first.merge(ran("2/3", ", erratic: true", Impairment.NONE))));
        assertThat(stored.merge(third).warnings())
                .singleElement()
                .asString()
                .startsWith("the shards are not the same test: the group 'a' is (3 participants")
                .contains("erratic");
        LoadResult delayed = ran("2/3", "", new Impairment(0, Duration.ofMillis(5), Duration.ZERO));
        assertThat(first.merge(delayed).merge(third).warnings())
                .singleElement()
                .asString()
                .startsWith("the shards are not the same test: the network is ");
    }

    @Test
    void whatDoesNotBelongTogetherIsRefused() {
        LoadResult first = shard("0/2", "a", 1, 1);
        assertThatThrownBy(() -> first.merge(shard("2/2", "a", 1, 1))).hasMessage("shard 0/2 has been counted already");
        assertThatThrownBy(() -> first.merge(shard("1/3", "a", 1, 1))).hasMessage("shard 1/3 does not go with 0/2");
        assertThatThrownBy(() -> first.merge(shard("1/2", "b", 1, 1))).hasMessageContaining("a run of 'b'");
    }

    @Test
    void warnsWhenTheGeneratorsLagIsMuchOfTheLatency() {
        LoadResult result = shard("0/1", "a", 100, 100);
        result.run.total().lagged(20_000_000);
        assertThat(result.warnings()).isEmpty();
        result.run.total().lagged(60_000_000);
        assertThat(result.warnings()).singleElement().asString().startsWith("the generator is the bottleneck");
    }

    @Test
    void warnsOfAGraveLagHoweverLongTheLatency() {
        LoadResult result = shard("0/1", "a", 100, 5000);
        result.run.total().lagged(190_000_000);
        assertThat(result.warnings()).isEmpty();
        result.run.total().lagged(210_000_000);
        assertThat(result.warnings()).singleElement().asString().startsWith("the generator is the bottleneck");
    }

    @Test
    void namesStayText() throws IOException {
        LoadResult result = shard("0/1", "</title><script>\u001b[2J", 1, 1);
        result.run.total().failed("<img src=x>", 1);
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        result.writeHtml(page);
        assertThat(page.toString(UTF_8))
                .contains("&lt;script&gt;", "&lt;img src=x&gt;")
                .doesNotContain("<script", "<img", "http:");
        assertThat(TextReport.of(result.run)).doesNotContain("\u001b");
    }

    @Test
    void aLongRunKeepsABoundedTimeline() {
        TimeSeries timeline = new TimeSeries(1);
        LoadTally tally = shard("0/1", "a", 3, 1).run.total();
        IntStream.range(0, 1300).forEach(second -> timeline.add(second, 1, 2, tally));
        timeline.addAlongside(shard("0/1", "a", 5, 1).run.timeline());
        assertThat(timeline.intervalSeconds()).isEqualTo(4);
        assertThat(timeline.points()).hasSize(325);
        assertThat(timeline.at(0).latency.getTotalCount()).isEqualTo(4 * 3 + 5);
    }

    @Test
    void readsTheFrozenResult() throws IOException {
        JsonNode stored = new ObjectMapper().readTree(FROZEN.toFile());
        JsonNode again = new ObjectMapper().readTree(json(result(Files.readString(FROZEN))));
        for (String path : List.of(
                "/participants",
                "/joined",
                "/delivered",
                "/bytes_per_update",
                "/latency/p50_ms",
                "/latency/p99_ms",
                "/response/say/max_ms",
                "/thresholds",
                "/runs",
                "/timeline/points/1/p99_ms")) {

            assertThat(again.requiredAt(path)).as(path).isEqualTo(stored.requiredAt(path));
        }
    }

    @Test
    void saysWhatIsWrongWithAFile() throws IOException {
        String good = Files.readString(FROZEN);
        assertThatThrownBy(() -> result("")).hasMessage("r.json: it is not a result of `vwip load run`");
        assertThatThrownBy(() -> result(good + good)).hasMessageContaining("it is not the JSON");
        assertThatThrownBy(() -> result("{\"vwip_load\": 2}")).hasMessageContaining("format version 2");
        assertThatThrownBy(() -> result(good.replace("\"joined\"", "\"x\""))).hasMessage("r.json: 'joined' is missing");
        assertThatThrownBy(() -> result("[" + "0,".repeat(300_000))).hasMessageContaining("larger than any result");
    }

    @Test
    void survivesMutations() throws IOException {
        for (byte[] mutant : Mutations.of(Files.readAllBytes(FROZEN), 300)) {
            ResultFuzzer.fuzzerTestOneInput(mutant);
        }
    }

    /** A checksum stops nearly all damage to a compressed histogram, so this damages it before compression. */
    @Test
    void survivesDamageInsideAHistogram() throws IOException {
        Histogram times = shard("0/1", "a", 300, 70).run.total().transit;
        ByteBuffer plain = ByteBuffer.allocate(times.getNeededByteBufferCapacity());
        int length = times.encodeIntoByteBuffer(plain);
        String good = json(shard("0/1", "a", 300, 70));
        assertThat(good).contains(HistogramText.encode(times));
        for (byte[] mutant : Mutations.of(Arrays.copyOf(plain.array(), length), 500)) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            packed.write(new byte[8]);
            try (OutputStream out = new DeflaterOutputStream(packed)) {
                out.write(mutant);
            }
            String damaged = Base64.getEncoder().encodeToString(packed.toByteArray());
            ResultFuzzer.fuzzerTestOneInput(
                    good.replace(HistogramText.encode(times), damaged).getBytes(UTF_8));
        }
    }
}
