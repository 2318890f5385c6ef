package dev.vwip.web.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import dev.vwip.web.gateway.WorldJson;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CapturePagesTest {
    private static final String STORY = "captures/story.pcap";
    private static final String VILLAGE = "demo/village.pcap.gz";

    @ParameterizedTest
    @ValueSource(strings = {STORY, "captures/handover.pcap", VILLAGE})
    void framesInAnyOrderGiveWhatPlayingGives(String name) throws IOException {
        try (ViewedCapture capture = new ViewedCapture(name)) {
            CaptureOverview overview = new CaptureOverview(capture.history, name);
            Random random = new Random(1);
            int compared = 0;
            for (JsonNode view : overview.json().get("views")) {
                String id = view.get("id").asText();
                Map<String, JsonNode> world = new HashMap<>();
                long from = 0;
                for (int jump = 0; jump < 15; jump++) {
                    long to = random.nextLong(capture.history.messages() + 1);
                    apply(capture.json("/capture/world?view=" + id + "&from=" + from + "&position=" + to), world);
                    List<Snapshot> played =
                            capture.history.view(overview.view(id), to).objects();
                    assertThat(world.values().stream().map(JsonNode::toString))
                            .containsExactlyInAnyOrderElementsOf(played.stream()
                                    .map(object -> reread(WorldJson.object(
                                            object, object.object().index())))
                                    .toList());
                    compared += played.size();
                    from = to;
                }
            }
            assertThat(compared).isGreaterThan(15);
        }
    }

    private static String reread(JsonNode json) {
        try {
            return new ObjectMapper().readTree(json.toString()).toString();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static void apply(JsonNode frame, Map<String, JsonNode> world) {
        frame.get("gone").forEach(id -> world.remove(id.asText()));
        frame.get("objects").forEach(object -> world.put(object.get("id").asText(), object));
        for (JsonNode move : frame.get("moves")) {
            ObjectNode object = (ObjectNode) world.get(move.get(0).asText());
            object.putArray("location")
                    .addAll(move.valueStream().skip(1).limit(3).toList());
            object.putArray("orientation").addAll(move.valueStream().skip(4).toList());
        }
    }

    @Test
    void whatManyAreToldIsOneEventAndWhatIsSaidAgainIsAnother() throws IOException {
        try (ViewedCapture village = new ViewedCapture(VILLAGE)) {
            assertThat(lines(village, "view=b0&topics=say"))
                    .filteredOn("bob Ask at the stall."::equals)
                    .hasSizeGreaterThan(4);
            assertThat(lines(village, "view=b0&topics=say&events"))
                    .filteredOn("bob Ask at the stall."::equals)
                    .hasSize(2);
            assertThat(lines(village, "view=b0&topics=change,interact,error&events"))
                    .containsSubsequence(
                            "chest is asked to open", "chest answers: The lid creaks.", "chest unauthorized")
                    .anyMatch(line -> line.startsWith("chest ") && line.contains("open = true"));
        }
    }

    private static List<String> lines(ViewedCapture capture, String query) throws IOException {
        return capture.json("/capture/messages?position=0&count=500&" + query)
                .get("rows")
                .valueStream()
                .map(row -> row.get("name").asText() + " " + row.get("text").asText())
                .toList();
    }

    @Test
    void anObjectsLastChangesAreKnownAfterASeek() throws IOException {
        try (ViewedCapture village = new ViewedCapture(VILLAGE)) {
            JsonNode opened = village.json("/capture/messages?view=b0&position=0&count=1&events&topics=change")
                    .at("/rows/0");
            String changes =
                    "/capture/changes?view=b0&object=" + opened.get("object_id").asText() + "&position=";
            JsonNode known = village.json(changes + (opened.get("number").asInt() + 50));

            assertThat(known.at("/changes/0/before/state/open").toString()).isEqualTo("false");
            assertThat(known.at("/changes/0/after/state/open").toString()).isEqualTo("true");
            assertThat(village.json(changes + (opened.get("number").asInt() - 1))
                            .get("changes"))
                    .isEmpty();
        }
    }

    @Test
    void trafficCountsEveryMessageOnce() throws IOException {
        try (ViewedCapture story = new ViewedCapture(STORY)) {
            JsonNode bins = story.json("/capture/traffic?view=b0&since=0&until=999999999999&bins=37")
                    .get("bins");

            assertThat(bins.valueStream()
                            .mapToLong(bin -> bin.get(0).asLong() + bin.get(1).asLong())
                            .sum())
                    .isEqualTo(story.history.messages());
            assertThat(bins.toString()).contains("say", "join", "appear", "change", "disappear", "interact", "leave");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {STORY, "captures/handover.pcap", "frozen/every-message.pcapng"})
    void everyMessageHasFieldsAndNoSecret(String name) throws IOException {
        try (ViewedCapture capture = new ViewedCapture(name)) {
            Map<String, JsonNode> byType = new HashMap<>();
            for (int number = 1; number <= capture.history.messages(); number++) {
                JsonNode message =
                        capture.json("/capture/message?number=" + number).get("message");
                byType.put(message.get("type").asText(), message.get("fields"));
            }

            assertThat(byType.get("JOIN_REQUEST").get("secret").asText()).isEqualTo("***");
            assertThat(byType.get("MOVEMENT_EVENT").get("location")).hasSize(3);
        }
    }

    @Test
    void aLinkedBubbleLiesBesideTheOneThatIsShown() throws IOException {
        try (ViewedCapture handover = new ViewedCapture("captures/handover.pcap")) {
            JsonNode bubbles = handover.json("/info").at("/capture/views/0/bubbles");

            assertThat(bubbles.valueStream()
                            .map(one -> one.get("name").asText() + one.get("center") + one.get("range")))
                    .containsExactly("Bubble1253[0,0,0]100.0", "Bubble1263[150.0,0.0,0.0]100.0");
        }
    }

    @Test
    void aFileThatIsCutShortIsShownUpToTheCut() throws IOException {
        byte[] whole = Files.readAllBytes(TestFiles.testdata(STORY));
        try (ViewedCapture cut = new ViewedCapture(Arrays.copyOf(whole, whole.length / 2))) {
            assertThat(cut.json("/info").at("/capture/damage").asText()).isNotEmpty();
            assertThat(cut.json("/capture/world?view=b0&nanos=999999999999").get("objects"))
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "/capture/world?view=b7&nanos=1, 400, view:",
        "/capture/world?view=b0&nanos=-1, 400, nanos:",
        "/capture/message?number=0, 400, number:",
        "/capture/%zz, 400, ''",
        "/viewer/../client.js, 404, ''",
        "/viewer//dev/vwip/web/client.js, 404, ''",
        "/viewer/ViewerFiles.class, 404, ''",
        "/viewer/model?asset=../README.md, 404, not among the assets",
        "/viewer/model?asset=ramp.obj, 422, ramp.obj",
        "/viewer/model?asset=figure.blat.bz2, 200, glTF",
    })
    void eachAddressGetsItsAnswer(String address, int status, String words) throws IOException {
        try (ViewedCapture story = new ViewedCapture(STORY)) {
            assertThat(story.text(address, status)).contains(words);
        }
    }

    @Test
    void mutatedAddressesGetAnswers() {
        byte[] addresses = """
                /capture/world?view=p1&nanos=1200000000&from=90
                /capture/messages?view=b0&position=70&count=3&topics=say,act&object=0-0-0-0-1
                /capture/traffic?view=b0&since=10&until=2000000000&bins=10
                /capture/changes?view=b0&position=70&object=0-0-0-0-1
                /capture/message?number=12
                /viewer/scene/stage.js
                """.getBytes(UTF_8);
        assertThat(CapturePagesFuzzer.answered(addresses)).isEqualTo(6);
        Mutations.of(addresses, 300).forEach(CapturePagesFuzzer::fuzzerTestOneInput);
    }
}
