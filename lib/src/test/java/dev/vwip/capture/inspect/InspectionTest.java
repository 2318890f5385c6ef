package dev.vwip.capture.inspect;

import static dev.vwip.capture.RecordedWorld.edited;
import static dev.vwip.capture.RecordedWorld.history;
import static dev.vwip.capture.RecordedWorld.sample;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureStats;
import dev.vwip.capture.DoorStory;
import dev.vwip.capture.MessageFilter;
import dev.vwip.capture.RecordedWorld;
import dev.vwip.capture.history.Viewpoint;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.wire.MessageType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectionTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void theDoorIsShutForThePeerWhoseDatagramWasLost() throws IOException {
        try (WorldHistory door = history(DoorStory.record(1))) {
            assertThat(List.of(
                            isOpen(door, "", 2),
                            isOpen(door, "cleo", 2),
                            isOpen(door, "bob", 2),
                            isOpen(door, "bob", 5)))
                    .containsExactly(true, true, false, true);
            List<Divergence> found = divergences(door);
            assertThat(found)
                    .extracting(span -> span.peer().name() + " " + span.change().describe("told", "bubble"))
                    .containsExactlyInAnyOrder(
                            "bob state.open: told false, bubble true",
                            "bob state.name: told \"The door\", bubble \"Secret gate\"");
            assertThat(found.get(0).untilNanos() - found.get(0).sinceNanos()).isBetween(2 * SECOND, 3 * SECOND);
            assertThat(found.get(0).mended()).isTrue();
        }
    }

    @Test
    void aDelayedChangeIsNotLateForAPlainPeer() throws IOException {
        RecordedWorld world = new RecordedWorld(1);
        Participant ada = world.join("ada", false);
        world.join("bob", true);
        UUID door = world.prop(ada, "door");
        world.network.await(ada.modify(door, new Attributes().set("open", true).in(Duration.ofSeconds(1))));
        world.network.run(2000);
        try (WorldHistory delayed = history(world.capture())) {
            assertThat(divergences(delayed)).isEmpty();
        }
    }

    @Test
    void aSoundRecordingHasNoDivergence() throws IOException {
        try (WorldHistory story = history(sample("story.pcap"))) {
            assertThat(divergences(story)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "DISAPPEARANCE_EVENT","id":183 | to the end  bob sees Open crate: in view: told yes, bubble no
            "PERCEPTION_EVENT","id":60     | for 4.619 s  ada sees Björn: in view: told no, bubble yes
            "MOVEMENT_EVENT","id":144      | to the end  bob sees Ada: location: told [10.5, 0.0, 4.75], bubble [11.0, 0.0, 5.0]
            """)
    void anEventThatWasNeverSentIsFound(String event, String expected) throws IOException {
        try (WorldHistory story = history(edited(sample("story.pcap"), line -> line.contains(event) ? "" : line))) {
            assertThat(divergences(story))
                    .singleElement()
                    .extracting(Divergence::describe)
                    .asString()
                    .endsWith(expected);
        }
    }

    @Test
    void twoRunsOfOneStoryAreTheSameWhateverTheirIds() throws IOException {
        assertThat(differences(DoorStory.record(1), DoorStory.record(2))).isEmpty();
    }

    @Test
    void eachKindOfDifferenceIsNamed() throws IOException {
        byte[] story = sample("story.pcap");
        assertThat(differences(
                        story,
                        edited(
                                story,
                                line -> line.contains("INTERACT_RESPONSE\",\"id\":175")
                                        ? line.replace("code\":0", "code\":1")
                                        : line)))
                .containsExactly("bob, INTERACT_REQUEST lift for ada's Crate: result: old success, new unauthorized");
        assertThat(differences(story, edited(story, line -> line.contains("\"id\":183") ? "" : line)))
                .containsExactly("bob sees ada's Crate: in view: old no, new yes");
        assertThat(differences(story, edited(story, line -> line.contains("ACTION_EVENT\",\"id\":161") ? "" : line)))
                .containsExactly("ACTION_EVENT from the bubble: count: old 2, new 1");
    }

    @Test
    void statisticsCountOnlyWhatTheFilterKeeps() throws IOException {
        MessageFilter bobsInjection = new MessageFilter(
                Set.of(MessageType.INJECT_REQUEST), Set.of("bob"), Set.of(), Optional.empty(), Optional.empty());
        CaptureStats stats = new CaptureReader().stats(new ByteArrayInputStream(sample("story.pcap")), bobsInjection);
        assertThat(List.of(stats.summary().messages(), stats.summary().datagrams()))
                .containsExactly(1L, 1L);
        assertThat(stats.peers()).extracting(CaptureStats.Peer::name).containsExactly("bob", "Bubble1253");
        assertThat(stats.responses()).extracting(CaptureStats.Timing::count).containsExactly(1L);
    }

    private static boolean isOpen(WorldHistory history, String peer, int seconds) throws IOException {
        Viewpoint viewpoint = peer.isEmpty() ? history.bubble("") : history.participant(peer, 1);
        JsonNode door =
                new WorldState(history, viewpoint, seconds * SECOND).json().at("/objects/3");
        assertThat(door.get("name").asText() + " " + door.get("owner").asText()).isEqualTo("door ada");
        return door.at("/state/open").booleanValue();
    }

    private static List<Divergence> divergences(WorldHistory history) throws IOException {
        List<Divergence> found = new ArrayList<>();
        new DivergenceFinder(history, history.bubble(""), history.connections(), Duration.ofMillis(200))
                .find(found::add);
        return found;
    }

    private static List<String> differences(byte[] old, byte[] next) throws IOException {
        try (WorldHistory before = history(old);
                WorldHistory after = history(next)) {
            List<String> lines = new CaptureComparison(new CaptureOutcome(before), new CaptureOutcome(after)).lines();
            return lines.subList(0, lines.size() - 1);
        }
    }
}
