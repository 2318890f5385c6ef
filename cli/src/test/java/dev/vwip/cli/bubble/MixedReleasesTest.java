package dev.vwip.cli.bubble;

import static dev.vwip.testkit.TestFiles.ROOT;
import static dev.vwip.testkit.TestFiles.release1;
import static dev.vwip.testkit.TestFiles.testdata;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Programs;
import dev.vwip.cli.Release;
import dev.vwip.cli.Vwip;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Release 1's shell and bubble work with today's, as processes on loopback. */
class MixedReleasesTest {
    private static final String BIG_TEXT = "abcdefghij".repeat(5000);

    @BeforeAll
    static void isBuilt() {
        release1();
    }

    @ParameterizedTest
    @EnumSource
    void aShellOfEachReleaseMeetsTheOtherInABubbleOf(Release release, @TempDir Path scratch) throws Exception {
        Path recording = scratch.resolve("bubble.pcap");
        try (Served bubble = new Served(release, new Object[] {"--record", recording})) {
            runInBothShells("meet.vw", bubble);
            assertThat(bubble.stop()).isZero();
        }

        assertThat(Vwip.run("capture", "decode", recording).out())
                .contains("SCHEMA_TABLE", "MODIFICATION_EVENT", "MOVEMENT_BATCH_EVENT");
    }

    @ParameterizedTest
    @CsvSource({"FIRST, TODAY", "TODAY, FIRST"})
    void objectsAreHandedBothWaysOverALink(Release listener, Release dialler) throws Exception {
        try (Served east = new Served(listener, new Object[] {"--name", "east", "--range", 100, "--http", 0});
                Served west = new Served(dialler, new Object[] {
                    "--name", "west", "--range", 100, "--http", 0, "--link", east.url + "@150,0,0"
                })) {
            Served.eventually(() -> west.get("/health").body(), health -> health.contains("\"links\":1"));

            runInBothShells("cross.vw", west);

            // Two crates and two avatars went east, and the avatars came back.
            assertThat(east.get("/metrics").body())
                    .contains("vwip_handovers_in_total 4", "vwip_handovers_out_total 2", "vwip_malformed_total 0");
            assertThat(west.get("/metrics").body())
                    .contains("vwip_handovers_in_total 2", "vwip_handovers_out_total 4", "vwip_malformed_total 0");
        }
    }

    @Test
    void release1SeesAnObjectOfTableFormat2AsAPlainPeerDoes(@TempDir Path scratch) throws Exception {
        Path recording = scratch.resolve("bubble.pcap");
        try (Served bubble = new Served("--record", recording)) {
            FutureTask<Vwip.Result> first =
                    new FutureTask<>(() -> shell(Release.FIRST, Release.TODAY, "hero-watched.vw", bubble));
            new Thread(first).start();
            try {
                shell(Release.TODAY, Release.FIRST, "hero.vw", bubble);
            } finally {
                first.get();
            }
            assertThat(bubble.stop()).isZero();
        }

        List<String> lines = Vwip.run("capture", "decode", recording, "--format", "jsonl")
                .out()
                .lines()
                .toList();
        assertThat(lines).filteredOn(line -> line.contains("\"SCHEMA_TABLE\"")).hasSize(1);
        assertThat(lines)
                .anyMatch(
                        line -> line.contains("\"PATCH_REQUEST\"") && line.contains("\"changes\":{\"bag.1.count\":9}"));
        assertThat(lines)
                .anyMatch(line ->
                        line.contains("\"PERCEPTION_EVENT\"") && line.contains("{\"item\":\"torch\",\"count\":9}"));
    }

    @Test
    void aBubbleOfRelease1RefusesTableFormat2ButKeepsAnObjectThatItIsHanded() throws Exception {
        try (Served east = new Served(Release.FIRST, new Object[] {"--name", "east", "--range", 100, "--http", 0});
                Served west =
                        new Served("--name", "west", "--range", 100, "--http", 0, "--link", east.url + "@150,0,0")) {
            Served.eventually(() -> west.get("/health").body(), health -> health.contains("\"links\":1"));

            String inject = "inject hero --schema '" + testdata("game/hero.xml") + "' --set name=Ada\n";
            Vwip.Result refused = Vwip.pipe(inject.getBytes(UTF_8), "bubble", "shell", east.url);
            shell(Release.TODAY, Release.FIRST, "hero-abroad.vw", west);

            assertThat(refused.status()).isEqualTo(1);
            assertThat(refused.err()).contains("needs table format 2, and this bubble's vwip is too old");
            assertThat(east.get("/metrics").body())
                    .contains("vwip_handovers_in_total 1", "vwip_handovers_out_total 1", "vwip_malformed_total 0");
        }
    }

    private static void runInBothShells(String script, Served bubble) throws Exception {
        FutureTask<Vwip.Result> first = new FutureTask<>(() -> shell(Release.FIRST, Release.TODAY, script, bubble));
        new Thread(first).start();
        try {
            shell(Release.TODAY, Release.FIRST, script, bubble);
        } finally {
            first.get();
        }
    }

    private static Vwip.Result shell(Release own, Release other, String script, Served bubble) throws Exception {
        return Programs.succeeding(own.process(
                "bubble",
                "shell",
                bubble.url,
                "--as=" + own,
                "--script=" + ROOT.resolve("cli/src/test/resources/mixed-releases/" + script),
                "--var=other=" + other,
                "--var=big=" + BIG_TEXT,
                "--var=hero=" + testdata("game/hero.xml"),
                "--var=schema=" + testdata("schemas/prop.xml")));
    }
}
