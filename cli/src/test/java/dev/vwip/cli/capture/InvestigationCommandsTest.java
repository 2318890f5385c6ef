package dev.vwip.cli.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.cli.Vwip;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code state}, {@code cut}, {@code anonymise}, {@code diff} and {@code scenario}, as a script sees them. */
class InvestigationCommandsTest {
    private static final Path DOOR = TestFiles.testdata("captures/door.pcapng");
    private static final Path STORY = TestFiles.testdata("captures/story.pcap");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"'', true", "--peer cleo, true", "--peer bob, false"})
    void stateHasTheKeysThatScriptsRead(String peer, boolean open) {
        Vwip.Result result = capture("state DOOR --at 2s --format json " + peer);
        assertThat(result.status()).isZero();
        JsonNode door = Table.parseJson(result.out()).at("/objects/3");
        assertThat(door.fieldNames())
                .toIterable()
                .contains("id", "name", "owner_id", "location", "orientation", "state", "metadata");
        assertThat(door.at("/state/open").toString()).isEqualTo(String.valueOf(open));
    }

    @Test
    void differencesAreFindings() {
        Vwip.Result result = capture("state DOOR --differences --format json");
        assertThat(result.status()).isEqualTo(1);
        assertThat(Table.parseJson(result.out()).findValuesAsText("field"))
                .containsExactlyInAnyOrder("state.name", "state.open");
        assertThat(capture("state DOOR --differences --peer cleo").status()).isZero();
    }

    @Test
    void aCaptureThatBeginsLateStillShowsTheChangeThatWasHeldUp() {
        byte[] late = lateDoor();
        Vwip.Result result = capture(late, "state - --differences --format json");
        JsonNode whole = Table.parseJson(
                capture("state DOOR --differences --format json").out());
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("it begins after a join");
        assertThat(Table.parseJson(result.out()).get("differences"))
                .singleElement()
                .satisfies(span -> {
                    assertThat(span.get("field").asText()).isEqualTo("delivery");
                    assertThat(span.get("bubble").asText()).startsWith("MODIFICATION_EVENT #");
                    assertThat(span.get("duration_s")).isEqualTo(whole.at("/differences/0/duration_s"));
                    assertThat(span.get("mended").asBoolean()).isTrue();
                });
    }

    @Test
    void diffSaysWhenItCanOnlyGuessWhoIsWho() {
        assertThat(capture(lateDoor(), "diff - DOOR").err()).contains("standard input: it begins after a join");
        assertThat(capture("diff DOOR DOOR").err()).doesNotContain("after a join");
    }

    /** The door's recording as it would be had it begun just before the door opened. */
    private byte[] lateDoor() {
        byte[] packets =
                capture("decode DOOR --since 0.9s --packets --format jsonl").bytes();
        return capture(packets, "encode - -o -").bytes();
    }

    @ParameterizedTest
    @CsvSource({"DOOR, 0, true", "STORY, 1, false"})
    void diffSaysWhetherTwoAreTheSame(String other, int status, boolean same) {
        Vwip.Result result = capture("diff DOOR " + other + " --format json");
        JsonNode json = Table.parseJson(result.out());
        assertThat(result.status()).isEqualTo(status);
        assertThat(json.get("same").toString()).isEqualTo(String.valueOf(same));
        assertThat(json.get("differences").isEmpty()).isEqualTo(same);
        assertThat(json.get("differences"))
                .allSatisfy(each ->
                        assertThat(each.fieldNames()).toIterable().contains("kind", "subject", "field", "old", "new"));
    }

    @Test
    void aCutIsAnonymisedThroughAPipeAndTellsTheSameStory() {
        Vwip.Result cut = capture("cut DOOR --since 0.9s -o -");
        Vwip.Result copy = capture(cut.bytes(), "anonymize - -o -");
        assertThat(Stream.of(cut, copy)).extracting(Vwip.Result::status).containsOnly(0);
        assertThat(new String(cut.bytes(), ISO_8859_1)).contains("cleo", "Secret gate");
        assertThat(new String(copy.bytes(), ISO_8859_1)).doesNotContain("cleo", "Secret gate");
        assertThat(capture(copy.bytes(), "state - --differences").out()).contains("state.open: told false");
    }

    @Test
    void onlyTheSameKeyGivesTheSameCopy() {
        assertThat(capture("anonymise DOOR --key a -o -").bytes())
                .isEqualTo(capture("anonymise DOOR --key a -o -").bytes())
                .isNotEqualTo(capture("anonymise DOOR --key b -o -").bytes());
        assertThat(capture("anonymise DOOR -o -").bytes())
                .isNotEqualTo(capture("anonymise DOOR -o -").bytes());
    }

    @Test
    void aScenarioHasItsTablesBesideIt() {
        assertThat(capture("scenario DOOR -o OUT").status()).isZero();
        assertThat(folder.resolve("out")).content().contains("name: bob", "--schema out-prop.vwt");
        assertThat(folder.resolve("out-prop.vwt")).isNotEmptyFile();
    }

    @Test
    void statsBlamesTheFiltersWhenTheyChooseNothing() {
        Vwip.Result result = capture("stats DOOR --peer nobody");
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("no message in it passes the filters");
        assertThat(capture("stats DOOR --peer bob").err()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "state DOOR, 2, give --at TIME",
        "state DOOR --at noon, 2, not a time",
        "state DOOR --at 1s --peer nobody, 1, no participant is called 'nobody'",
        "state MISSING --at 1s, 3, missing",
        "cut DOOR, 2, --output",
        "cut DOOR --since 1h -o OUT, 1, no MXP in that span",
        "cut DOOR --peer nobody -o OUT, 1, no participant is called 'nobody'",
        "cut MISSING -o OUT, 3, missing",
        "cut TEXT -o OUT, 1, prop.xml",
        "anonymise DOOR --key= -o OUT, 2, --key is empty",
        "anonymise MISSING -o OUT, 3, missing",
        "anonymise TEXT -o OUT, 1, prop.xml",
        "diff - -, 2, only one of the captures",
        "diff DOOR MISSING, 3, missing",
        "diff TEXT DOOR, 1, prop.xml",
        "scenario DOOR --bubble nowhere -o OUT, 1, nowhere",
        "scenario MISSING -o OUT, 3, missing",
        "scenario TEXT -o OUT, 1, prop.xml"
    })
    void aFailureNamesItsCauseAndLeavesTheOutputAsItWas(String line, int status, String cause) throws IOException {
        Path out = Files.writeString(folder.resolve("out"), "earlier");
        Vwip.Result result = capture(line);
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).contains(cause);
        assertThat(result.out()).isEmpty();
        assertThat(out).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"state - --at 1s", "cut - -o -", "anonymise - -o -", "diff - STORY", "scenario - -o OUT"})
    void aCaptureThatIsCutShortGivesItsGoodPartAndStatusOne(String line) throws IOException {
        byte[] whole = Files.readAllBytes(STORY);
        Vwip.Result result = capture(Arrays.copyOf(whole, whole.length - 5), line);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("standard input: cut short");
        assertThat(line.endsWith("OUT") ? Files.readAllBytes(folder.resolve("out")) : result.bytes())
                .isNotEmpty();
        if (line.endsWith("-o -")) {
            assertThat(capture(result.bytes(), "decode -").status()).isZero();
        }
    }

    private Vwip.Result capture(String line) {
        return capture(new byte[0], line);
    }

    private Vwip.Result capture(byte[] input, String line) {
        Map<String, Object> files = Map.of(
                "DOOR", DOOR,
                "STORY", STORY,
                "TEXT", TestFiles.testdata("schemas/prop.xml"),
                "MISSING", folder.resolve("missing"),
                "OUT", folder.resolve("out"));
        return Vwip.pipe(
                input,
                Stream.of(("capture " + line).split(" "))
                        .map(word -> files.getOrDefault(word, word))
                        .toArray());
    }
}
