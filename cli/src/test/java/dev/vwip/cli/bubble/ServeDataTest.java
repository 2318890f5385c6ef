package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.cli.Vwip;
import dev.vwip.net.Network;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --data} and {@code bubble data}, with real processes, real files and SIGKILL. */
class ServeDataTest {
    @TempDir
    Path scratch;

    private Path data() {
        return scratch.resolve("world");
    }

    private static Vwip.Result shell(Served bubble, String script) {
        return Vwip.pipe(script.getBytes(UTF_8), "bubble", "shell", bubble.url, "--as", "ada");
    }

    private static Map<UUID, JsonNode> stored(Path source) {
        Vwip.Result export = Vwip.run("bubble", "data", "export", source);
        assertThat(export.status()).as(export.err()).isZero();
        return export.out()
                .lines()
                .map(Table::parseJson)
                .filter(line -> line.path("kind").asText().equals("object"))
                .collect(Collectors.toMap(line -> UUID.fromString(line.get("id").asText()), line -> line));
    }

    private static Participant join(Network network, Served bubble) throws IOException {
        return network.join(bubble.url, JoinOptions.as("ada").rejoin(false).farewell(Duration.ZERO));
    }

    /** Counts on an object until a request fails, and notes each count that was answered. */
    private static void count(Participant owner, UUID id, int count, Map<UUID, Integer> answered) {
        Attributes next = new Attributes().metadata("count", count);
        CompletableFuture<?> request = count == 0 ? owner.inject(next.id(id).persistent(true)) : owner.modify(id, next);
        var unused = request.thenRun(() -> {
            answered.put(id, count);
            count(owner, id, count + 1, answered);
        });
    }

    @Test
    void whatWasAnsweredSurvivesKillsAndIsInEachBackup() throws Exception {
        Map<UUID, Integer> answered = new ConcurrentHashMap<>();
        Set<UUID> bubbleIds = new HashSet<>();
        List<Participant> orphans = new ArrayList<>();
        try (Network network = Network.open()) {
            for (int round = 0; round < 3; round++) {
                try (Served bubble = new Served("--data", data())) {
                    bubbleIds.add(bubble.url.bubbleId());
                    Participant ada = join(network, bubble);
                    orphans.add(ada);
                    assertThat(answered.keySet()).allMatch(ada::owns);
                    List<UUID> ids = Stream.generate(UUID::randomUUID).limit(20).toList();
                    ids.forEach(id -> count(ada, id, 0, answered));
                    Served.eventually(
                            () -> ids.stream().allMatch(id -> answered.getOrDefault(id, 0) > 5), done -> done);

                    Map<UUID, Integer> before = Map.copyOf(answered);
                    Path backup = scratch.resolve("backup.db");
                    assertThat(Vwip.run("bubble", "data", "backup", data(), "-o", backup)
                                    .status())
                            .isZero();
                    bubble.kill();
                    assertHas(stored(backup), before);
                }
                assertHas(stored(data()), answered);
            }
            Served.eventually(
                    () -> orphans.stream().allMatch(ada -> ada.closed().isDone()), ended -> ended);
        }
        assertThat(bubbleIds).hasSize(1);
    }

    private static void assertHas(Map<UUID, JsonNode> stored, Map<UUID, Integer> counts) {
        assertThat(stored.keySet()).containsAll(counts.keySet());
        counts.forEach((id, count) ->
                assertThat(stored.get(id).at("/metadata/count").asInt()).isGreaterThanOrEqualTo(count));
    }

    @Test
    void theShellsObjectComesBackThroughAnExportAndAnImport() throws Exception {
        try (Served bubble = new Served("--data", data())) {
            Vwip.Result made = shell(
                    bubble,
                    "inject crate --persistent --schema '" + TestFiles.testdata("schemas/prop.xml")
                            + "' --set name=Crate --set mesh=crate.blat.bz2\ninject passing");
            assertThat(made.status()).as(made.err()).isZero();

            Process second = Vwip.process(Served.arguments("--data", data()))
                    .redirectErrorStream(true)
                    .start();
            assertThat(second.inputReader(UTF_8).readLine()).endsWith("world: is in use by another bubble");
            assertThat(second.waitFor()).isEqualTo(3);
            assertThat(Vwip.run("bubble", "data", "backup", data(), "-o", data().resolve("world.db"))
                            .status())
                    .isEqualTo(2);
            assertThat(bubble.stop()).isZero();
        }
        Path copy = scratch.resolve("copy");
        assertThat(Vwip.pipe(
                                Vwip.run("bubble", "data", "export", data()).bytes(),
                                "bubble",
                                "data",
                                "import",
                                "-",
                                copy)
                        .out())
                .isEqualTo("imported 1 object\n");
        try (Served bubble = new Served("--data", copy)) {
            Vwip.Result changed = shell(bubble, "modify crate --set name=Mine");
            assertThat(changed.status()).as(changed.err()).isZero();
        }
        assertThat(stored(copy).values())
                .singleElement()
                .matches(crate -> crate.at("/state/name").asText().equals("Mine"));
    }

    /** A limit on the size of files stands in for the disk's, since it takes no privileges. */
    @Test
    void aDiskThatTakesNoMoreRefusesChangesAndLosesNothing() throws Exception {
        ProcessBuilder limited = Vwip.process(Served.arguments("--data", data()));
        limited.command().addAll(0, List.of(TestFiles.program("bash"), "-c", "ulimit -f 2000 && exec \"$@\"", "bash"));
        Set<UUID> answered = new HashSet<>();
        try (Network network = Network.open();
                Served bubble = new Served(limited)) {
            Participant ada = join(network, bubble);
            Attributes big = Attributes.named("big")
                    .payload(Payload.text("x".repeat(100_000)))
                    .persistent(true);
            assertThatThrownBy(() -> {
                        for (int i = 0; i < 100; i++) {
                            answered.add(Network.await(ada.inject(big)).id());
                        }
                    })
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("cannot store the change");

            Network.await(ada.inject(Attributes.named("passing")));
            Served.eventually(bubble::log, log -> log.contains("changes cannot be stored"));
            bubble.kill();
        }
        assertThat(stored(data()).keySet()).isNotEmpty().isEqualTo(answered);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKillAmongHandoversNeitherLosesNorDoubles(boolean ofSource) throws Exception {
        Path eastData = scratch.resolve("east");
        Set<UUID> ids = new HashSet<>();
        try (Network network = Network.open();
                Served east = new Served("--data", eastData, "--range", 100, "--http", "127.0.0.1:0");
                Served west = new Served("--data", data(), "--range", 100, "--link", east.url + "@150,0,0")) {
            Participant ada = join(network, west);
            for (CompletableFuture<Snapshot> made : Stream.generate(() -> ada.inject(new Attributes().persistent(true)))
                    .limit(300)
                    .toList()) {
                ids.add(Network.await(made).id());
            }
            ids.forEach(id -> ada.move(id, new Vec3(150, 0, 0)));
            Served.eventually(
                    () -> east.get("/metrics").body(),
                    metrics -> metrics.matches("(?s).*\nvwip_handovers_in_total [1-9].*"));
            (ofSource ? west : east).kill();
            (ofSource ? east : west).stop();
            Served.eventually(() -> ada.closed().isDone(), ended -> ended);
        }
        try (Served east = new Served("--data", eastData, "--range", 100);
                Served west = new Served("--data", data(), "--range", 100, "--link", east.url + "@150,0,0")) {
            Served.eventually(
                    () -> stored(data()).values(),
                    left -> left.stream().noneMatch(object -> object.hasNonNull("leaving_for")));
            assertThat(List.of(west.stop(), east.stop())).containsOnly(0);
        }
        assertThat(Stream.of(data(), eastData).flatMap(folder -> stored(folder).keySet().stream()))
                .containsExactlyInAnyOrderElementsOf(ids);
    }
}
