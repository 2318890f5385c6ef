package dev.vwip.capture.history;

import static dev.vwip.capture.RecordedWorld.history;
import static dev.vwip.capture.RecordedWorld.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.Coded;
import dev.vwip.capture.RecordedWorld;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorldHistoryTest {
    @Test
    void theReferencesStoryIsToldFromBothSides() throws IOException {
        try (WorldHistory story = history(sample("story.pcap"))) {
            assertThat(names(story, story.bubble(""), 0.06)).isEmpty();
            assertThat(names(story, story.bubble(""), 0.066)).containsExactly("Ada", "Björn");
            assertThat(names(story, story.participant("bob", 1), 0.066)).isEmpty();
            assertThat(names(story, story.bubble("1253"), 1.122)).containsExactly("Ada", "Björn", "Open crate");
            assertThat(names(story, story.participant("bob", 1), 1.122)).containsExactly("Björn", "Ada", "Crate");
            assertThat(names(story, story.bubble(""), 2)).containsExactly("Ada", "Björn");
            assertThat(names(story, story.bubble(""), 5)).isEmpty();
            assertThat(at(story, story.bubble(""), 1.065).get(0).location()).isEqualTo(new Vec3(11, 0, 5));
            assertThat(at(story, story.participant("ada", 1), 1.065).get(1).location())
                    .isEqualTo(new Vec3(10.5f, 0, 4.75f));
            assertThat(story.window(137, 10)).extracting(LoggedMessage::number).containsExactly(137L, 138L);
            assertThatThrownBy(() -> story.participant("eve", 1)).hasMessageEndingWith("it has ada, bob");
        }
    }

    @Test
    void aFileThatIsCutShortGivesWhatCameBefore() throws IOException {
        byte[] whole = sample("story.pcap");
        try (WorldHistory half = history(Arrays.copyOf(whole, whole.length * 3 / 4))) {
            assertThat(half.summary().damage()).isPresent();
            assertThat(names(half, half.bubble(""), 9)).containsExactly("Ada", "Björn", "Crate");
        }
    }

    @Test
    void linksAreNotParticipants() throws IOException {
        try (WorldHistory linked = history(sample("handover.pcap"))) {
            assertThat(linked.bubbles()).extracting(Viewpoint::name).containsExactly("Bubble1253");
            assertThat(linked.connections()).extracting(CapturedPeer::isLink).containsExactly(true, false);
            assertThat(at(linked, linked.bubble(""), 2.25).get(0).location()).isEqualTo(new Vec3(101, 0, 0));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void itAgreesWithTheLiveBubbleAndItsParticipants(int seed) throws IOException {
        RecordedWorld world = new RecordedWorld(seed);
        List<Participant> crowd = busy(world);
        try (WorldHistory history = history(world.capture())) {
            assertThat(history.view(history.bubble(""), history.messages()).objects())
                    .hasSizeGreaterThan(3)
                    .containsExactlyInAnyOrderElementsOf(world.bubble.objects().stream()
                            .map(resident -> resident.object())
                            .toList());
            for (int i = 0; i < crowd.size(); i++) {
                assertThat(history.view(history.participant("p" + i, 1), history.messages())
                                .objects())
                        .usingElementComparator(Comparator.comparing(seen -> seen.object() + " " + seen.extras()))
                        .containsExactlyInAnyOrderElementsOf(crowd.get(i).objects());
            }
        }
    }

    @Test
    void seekingGivesWhatPlayingGives() throws IOException {
        RecordedWorld world = new RecordedWorld(5);
        busy(world);
        byte[] late = RecordedWorld.edited(world.capture(), line -> line.contains("JOIN_") ? "" : line);
        for (byte[] capture : List.of(world.capture(), late, sample("story.pcap"))) {
            try (WorldHistory history = history(capture)) {
                SeekIndex index = new SeekIndex(history, 7);
                List<Viewpoint> viewpoints = new ArrayList<>(history.connections());
                viewpoints.add(history.bubble(""));
                for (Viewpoint viewpoint : viewpoints) {
                    HistoryView played = history.start(viewpoint);
                    for (long position = 0; position <= history.messages(); position += 3) {
                        assertThat(index.seek(viewpoint, position).objects())
                                .isEqualTo(history.advance(played, position).objects());
                    }
                }
            }
        }
    }

    @Test
    void theObjectsOfAPeerThatFallsSilentGoAfterFiveSeconds() throws IOException {
        RecordedWorld world = new RecordedWorld(6);
        world.join("stays", true);
        world.prop(world.join("crashes", false), "door");
        byte[] capture;
        try (WorldHistory before = history(world.capture())) {
            world.network.remove(before.participant("crashes", 1).address().toSocketAddress());
            world.network.run(10_000);
            capture = world.capture();
        }
        try (WorldHistory history = history(capture)) {
            assertThat(names(history, history.bubble(""), 4)).containsExactly("stays", "crashes", "door");
            assertThat(names(history, history.bubble(""), 9)).containsExactly("stays");
        }
    }

    @Test
    void aCaptureThatBeginsLateHasOutlinesOfWhatMoves() throws IOException {
        byte[] late = RecordedWorld.edited(sample("story.pcap"), line -> line.contains("MOVEMENT_EVENT") ? line : "");
        try (WorldHistory history = history(late)) {
            assertThat(history.bubble("").address().port()).isEqualTo(1253);
            Snapshot mover = at(history, history.bubble(""), 9).get(0);
            assertThat(List.of(mover.name(), mover.location())).containsExactly("#1", new Vec3(11, 0, 5));
            assertThat(EarlierObjects.isMadeUp(mover.id())).isTrue();
            assertThat(names(history, history.participant("50948", 1), 9)).containsExactly("#1");
        }
    }

    @Test
    void aSessionThatMovesToANewAddressStaysOnePeer() throws IOException {
        RecordedWorld world = new RecordedWorld(7);
        Participant ada = world.join("ada", false);
        try (WorldHistory before = history(world.capture())) {
            world.network
                    .path(before.participant("ada", 1).address().toSocketAddress())
                    .changeSourcePorts();
        }
        world.prop(ada, "door");
        world.network.run(1000);
        assertThat(Coded.json(world.capture()).out()).contains("ADDRESS_PROOF");
        try (WorldHistory history = history(world.capture())) {
            assertThat(history.connections()).hasSize(1);
            assertThat(names(history, history.participant("ada", 1), 9)).containsExactly("ada", "door");
        }
        assertThat(new CaptureReader()
                        .stats(new ByteArrayInputStream(world.capture()))
                        .peers())
                .hasSize(2);
    }

    /** Three participants, one of them plain, who do things at random on a network that loses datagrams. */
    private static List<Participant> busy(RecordedWorld world) throws IOException {
        List<Participant> crowd = List.of(world.join("p0", false), world.join("p1", false), world.join("p2", true));
        Participant leaver = world.join("leaver", false);
        world.prop(leaver, "goes");
        RandomGenerator random = world.network.random();
        world.network.faults(0.05, 0.05, Duration.ofMillis(5));
        for (int step = 0; step < 25; step++) {
            Participant owner = crowd.get(random.nextInt(2));
            UUID prop = world.prop(owner, "prop" + step);
            owner.move(prop, new Vec3(random.nextFloat(9), 0, 1), Quat.yaw(random.nextFloat(3)));
            crowd.get(2).move(crowd.get(2).avatarId(), new Vec3(step, 0, 0));
            world.network.await(
                    random.nextInt(3) == 0
                            ? owner.eject(prop)
                            : owner.modify(
                                    prop, new Attributes().set("open", true).metadata("step", step)));
        }
        world.network.heal();
        world.network.await(leaver.leave());
        world.network.run(2000);
        return crowd;
    }

    private static List<Snapshot> at(WorldHistory history, Viewpoint viewpoint, double seconds) throws IOException {
        return history.view(viewpoint, history.positionAt((long) (seconds * 1e9)))
                .objects();
    }

    private static List<String> names(WorldHistory history, Viewpoint viewpoint, double seconds) throws IOException {
        return at(history, viewpoint, seconds).stream().map(Snapshot::name).toList();
    }
}
