package dev.vwip.web.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.load.Impairment;
import dev.vwip.load.LoadOptions;
import dev.vwip.load.LoadResult;
import dev.vwip.load.LoadRun;
import dev.vwip.load.Scenario;
import dev.vwip.net.LoadNetwork;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.MxpUrl;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatewayLoadTest {
    @TempDir
    private Path folder;

    private static Scenario scenario(String yaml, Map<String, String> variables) throws IOException {
        return Scenario.read(
                TestFiles.testdata("schemas/test.yaml"), new ByteArrayInputStream(yaml.getBytes(UTF_8)), variables);
    }

    private static String summary(LoadResult result) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        result.writeText(out);
        return out.toString(UTF_8);
    }

    @Test
    void groupsByTheGatewayAndByMxpMeetAndRunTheSameScript() throws IOException {
        String yaml = """
                duration: 2m
                x-player: &player
                  participants: 2
                  area: 10
                  speed: 1.4
                  schema: prop.xml
                  set: {name: $group, mesh: a.blat.bz2}
                  script: |
                    timer all {
                      inject box$n --schema prop.xml --set name=Box --set mesh=b.blat.bz2 --metadata hp=3
                      modify box$n --set open=true
                      expect box$n open=true --within 30s
                      examine box$n
                      move box$n --to 1,0,1
                      say hello
                      act wave
                      expect web-1 name=web --within 30s
                      expect keeper-1 --within 30s
                      fails --with unauthorized eject keeper-1
                      fails interact keeper-1 open
                      inject spare$n
                      eject spare$n
                      wait 1s
                    }
                groups:
                  - {name: keeper, participants: 1, area: 10}
                  - {<<: *player, name: udp}
                  - {<<: *player, name: web, url: $gateway}
                """;
        try (ServedBubble served = new ServedBubble(new BubbleConfig());
                LoadNetwork network = LoadNetwork.open(1)) {
            LoadOptions options = new LoadOptions();
            LoadRun run = new LoadRun(network, MxpUrl.of(served.endpoint.address(), served.bubble.id()), options);
            URI metrics = URI.create(network.serveMetrics(ServedBubble.ANY_PORT, run));
            options.progress(progress -> {
                String page = Uncheck.get(() -> IOUtils.toString(metrics, UTF_8));
                if (progress.failures() > 0
                        || Stream.of("udp", "web")
                                .allMatch(group -> page.contains(
                                        "timer_seconds_count{group=\"" + group + "\",timer=\"all\"} 2"))) {
                    run.stop();
                }
            });
            LoadResult result = run.run(scenario(yaml, Map.of("gateway", served.http.url())));
            String summary = summary(result);
            assertThat(result.passed()).as(summary).isTrue();
            assertThat(result.value("web:expected_refusals")).as(summary).isEqualTo(4);
            assertThat(result.value("web:timer.all.max")).as(summary).isPositive();
            assertThat(result.value("web:response.say.max")).as(summary).isPositive();
            assertThat(result.value("web:updates")).as(summary).isPositive();
            assertThat(result.value("web:bytes_per_update"))
                    .as(summary)
                    .isGreaterThan(result.value("udp:bytes_per_update"));
        }
    }

    @Test
    void aMovementThatComesInsideAChangeIsDelivered() throws IOException {
        String yaml = """
                duration: 2m
                groups:
                  - name: mover
                    participants: 1
                    script: |
                      expect web-1 --within 60s
                      repeat 20 {
                        move --to $i,0,0
                        wait 5ms
                        modify me --mass $i
                        expect --say seen --within 60s
                      }
                      timer done wait 2s
                  - name: web
                    participants: 1
                    url: $gateway
                    script: |
                      repeat 20 {
                        expect mover-1 --at $i,0,0 --within 60s
                        say seen
                      }
                """;
        try (ServedBubble served = new ServedBubble(new BubbleConfig());
                LoadNetwork network = LoadNetwork.open(1)) {
            LoadOptions options = new LoadOptions();
            LoadRun run = new LoadRun(network, MxpUrl.of(served.endpoint.address(), served.bubble.id()), options);
            options.progress(progress -> {
                ByteArrayOutputStream page = new ByteArrayOutputStream();
                Uncheck.run(() -> run.writeMetrics(page));
                if (progress.failures() > 0 || page.toString(UTF_8).contains("timer=\"done\"} 1")) {
                    run.stop();
                }
            });
            LoadResult result = run.run(scenario(yaml, Map.of("gateway", served.http.url())));
            assertThat(result.value("web:updates")).as(summary(result)).isGreaterThanOrEqualTo(19);
            assertThat(result.value("web:delivered")).as(summary(result)).isOne();
        }
    }

    @Test
    void aRunSaysWhichGroupsItsLossDidNotReach() throws IOException {
        String yaml =
                "duration: 100ms\ngroups: [{name: udp, participants: 1}, {name: web, participants: 1, url: $gateway}]";
        try (ServedBubble served = new ServedBubble(new BubbleConfig());
                LoadNetwork network = LoadNetwork.open(1)) {
            LoadOptions options = new LoadOptions().impairment(new Impairment(0.001, Duration.ZERO, Duration.ZERO));
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            new LoadRun(network, MxpUrl.of(served.endpoint.address(), served.bubble.id()), options)
                    .run(scenario(yaml, Map.of("gateway", served.http.url())))
                    .writeJson(json);
            assertThat(LoadResult.read("r.json", new ByteArrayInputStream(json.toByteArray()))
                            .warnings())
                    .contains(
                            "loss and jitter were not applied to those who came through the gateway, which is TCP: web");
        }
    }

    @Test
    void whatTheGatewayRefusesOrCannotReachEndsTheRunWithItsReason() throws IOException {
        try (ServedBubble served = new ServedBubble(new BubbleConfig());
                LoadNetwork network = LoadNetwork.open(1)) {
            assertThatThrownBy(() -> LoadRun.at(network, served.http.url() + "/nowhere", new LoadOptions())
                            .run(Scenario.walkers()))
                    .isInstanceOf(NoAnswerException.class)
                    .hasMessageContaining("status 404");
            Path schema = Files.writeString(folder.resolve("a.xml"), """
                    <vwipschema target="entity" id="urn:example:a" version="1.0">
                      <property nid="1"><name>a</name><type>bool</type></property>
                    </vwipschema>
                    """);
            Scenario unknown = scenario(
                    "groups: [{name: a, participants: 1, schema: $schema, set: {a: true}}]",
                    Map.of("schema", schema.toString()));
            assertThatThrownBy(() -> LoadRun.at(network, served.uri().toString(), new LoadOptions())
                            .run(unknown))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("schema");
        }
    }
}
