package dev.vwip.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.MessageFilter;
import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.capture.RecordedWorld;
import dev.vwip.capture.RecordingNode;
import dev.vwip.capture.edit.CaptureCutter;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays a capture of two linked bubbles, in which an avatar walks from one into the other. */
class LinkedReplayTest {
    /** Two bubbles side by side, recorded into one file. */
    private static final class Pair {
        final SimulatedNetwork network;
        final List<MxpUrl> urls = new ArrayList<>();
        final List<InetSocketAddress> addresses = new ArrayList<>();
        final ByteArrayOutputStream recorded = new ByteArrayOutputStream();

        Pair(long seed, boolean linked) throws IOException {
            network = new SimulatedNetwork(seed);
            CaptureWriter file = CaptureWriter.pcapng(recorded);
            List<Bubble> bubbles = new ArrayList<>();
            for (String name : List.of("west", "east")) {
                Bubble bubble = new Bubble(new BubbleConfig()
                        .name(name)
                        .range(100)
                        .allowLinks(host -> true)
                        .random(network.random()));
                RecordingNode recorder = new RecordingNode(bubble);
                recorder.record(file);
                bubbles.add(bubble);
                addresses.add(network.add(recorder));
                urls.add(MxpUrl.of(addresses.get(addresses.size() - 1), bubble.id()));
            }
            if (linked) {
                var unused =
                        bubbles.get(0).attach(addresses.get(1), bubbles.get(1).id(), new Vec3(150, 0, 0));
            }
            network.run(500);
        }

        Participant join(String name, float x) throws IOException {
            Participant participant = new Participant(
                    addresses.get(0), urls.get(0), JoinOptions.as(name).random(network.random()));
            network.add(participant);
            network.await(participant.ready());
            participant.move(participant.avatarId(), new Vec3(x, 0, 0));
            return participant;
        }

        ReplayReport replay(byte[] capture, double speed) throws IOException {
            Replay.Run run = read(capture, speed, List.of("", "")).against(urls, addresses, network.random());
            run.participants().forEach(network::add);
            return network.await(run.finished());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, ReplayOptions.MAX_SPEED})
    void theHandedOverAvatarIsComparedInBothBubbles(double speed) throws IOException {
        ReplayReport report = new Pair(2, true).replay(crossing(), speed);
        assertThat(report.differences()).isEmpty();
        assertThat(List.of((long) report.joined(), report.statesCompared(), report.statesInFlight()))
                .containsExactly(3L, 4L, 0L);
    }

    @Test
    void aChangeAfterTheHandoverIsFound() throws IOException {
        byte[] changed = RecordedWorld.edited(
                crossing(), line -> line.contains("PATCH_REQUEST") ? line.replace("arrived", "strayed") : line);
        assertThat(new Pair(2, true).replay(changed, 1).differences())
                .containsExactlyInAnyOrder(
                        "ada sees ada: metadata.note: recorded \"arrived\", live \"strayed\"",
                        "bob sees ada: metadata.note: recorded \"arrived\", live \"strayed\"");
    }

    @Test
    void aHandoverThatDoesNotHappenIsADifference() throws IOException {
        assertThat(new Pair(2, false).replay(crossing(), 1).differences())
                .contains("ada: recorded handed over, live not");
    }

    @Test
    void bubblesArePairedByNameOrInOrder() throws IOException {
        byte[] capture = crossing();
        assertThat(read(capture, 1, List.of("east", "")).bubble()).matches("east at .* and west at .*");
        assertThatThrownBy(() -> read(capture, 1, List.of("", "", "")))
                .hasMessageStartingWith("3 live bubbles are given");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, ReplayOptions.MAX_SPEED})
    void anOwnerWithObjectsInBothBubblesIsComparedBeforeItsFirstLeave(double speed) throws IOException {
        assertThat(new Pair(2, true).replay(straddling(), speed).differences()).isEmpty();
    }

    @Test
    void aCutInjectsEachObjectOnceWhereverItBegins() throws IOException {
        byte[] capture = straddling();
        SortedSet<Long> starts = new TreeSet<>(Set.of(4_000_000_000L));
        try (WorldHistory history = RecordedWorld.history(capture)) {
            history.play(1, history.messages(), message -> {
                if (message.type() == MessageType.ENTITY_HANDOVER_EVENT
                        || message.type() == MessageType.PATCH_REQUEST) {
                    starts.add(message.nanos() + 1000);
                }
            });
        }
        assertThat(starts).hasSizeGreaterThan(3);
        for (long start : starts) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Optional<Moment> since = Optional.of(new Moment.Elapsed(Duration.ofNanos(start)));
            CaptureCutter.Result cut = CaptureCutter.cut(
                    new ByteArrayInputStream(capture),
                    new CaptureReader(),
                    new MessageFilter(Set.of(), Set.of(), Set.of(), since, Optional.empty()),
                    CaptureWriter.pcapng(out));
            assertThat(cut.objects()).as("from %d ns", start).isEqualTo(4);
            assertThat(new Pair(2, true).replay(out.toByteArray(), 1).differences())
                    .as("from %d ns", start)
                    .isEmpty();
        }
    }

    /** Ada stays in the west and has her cart in the east. She leaves the west first. */
    private static byte[] straddling() throws IOException {
        Pair pair = new Pair(1, true);
        Participant bob = pair.join("bob", 90);
        Participant ada = pair.join("ada", 95);
        UUID door = pair.network
                .await(ada.inject(Attributes.named("door").at(90, 0, 0)))
                .id();
        UUID cart = pair.network
                .await(ada.inject(Attributes.named("cart").at(99, 0, 0)))
                .id();
        ada.move(cart, new Vec3(110, 0, 0));
        pair.network.run(5000);
        pair.network.await(ada.modify(door, new Attributes().metadata("note", "open")));
        pair.network.run(1000);
        pair.network.await(ada.leave());
        pair.network.await(bob.leave());
        return pair.recorded.toByteArray();
    }

    private static byte[] crossing() throws IOException {
        Pair pair = new Pair(1, true);
        Participant bob = pair.join("bob", 90);
        Participant ada = pair.join("ada", 95);
        for (int x = 96; x <= 103; x++) {
            pair.network.run(100);
            ada.move(ada.avatarId(), new Vec3(x, 0, 0));
        }
        pair.network.run(2000);
        pair.network.await(ada.modify(ada.avatarId(), new Attributes().metadata("note", "arrived")));
        pair.network.run(1000);
        pair.network.await(ada.leave());
        pair.network.await(bob.leave());
        return pair.recorded.toByteArray();
    }

    private static Replay read(byte[] capture, double speed, List<String> bubbles) throws IOException {
        return Replay.read(
                new ByteArrayInputStream(capture), new CaptureReader(), ReplayOptions.of(speed, true), bubbles);
    }
}
