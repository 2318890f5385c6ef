package dev.vwip.replay;

import static dev.vwip.capture.RecordedWorld.edited;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CapturedMessage;
import dev.vwip.capture.Coded;
import dev.vwip.capture.RecordedWorld;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays against the real bubble, in virtual time. */
class ReplayTest {
    private static final ReplayOptions VERIFY = ReplayOptions.of(1, true);

    @ParameterizedTest
    @ValueSource(doubles = {0.25, 1, 10, ReplayOptions.MAX_SPEED})
    void theStoryVerifiesAmongOtherObjects(double speed) throws IOException {
        RecordedWorld world = new RecordedWorld(1);
        world.network.await(world.join("resident", false).inject(Attributes.named("takes index 2")));
        ReplayReport report = world.replay(story(), ReplayOptions.of(speed, true));
        assertThat(report.differences()).isEmpty();
        assertThat(List.of(report.sent(), report.skipped(), report.codesCompared(), report.statesCompared()))
                .containsExactly(32L, 0L, 10L, 6L);
    }

    @Test
    void timesAreKeptFromOneStart() throws IOException {
        RecordedWorld world = new RecordedWorld(2);
        ReplayReport report = world.replay(story(), ReplayOptions.of(0.5, false));
        long start = received(world, Mxp.JoinRequest.class).get(0).epochNanos();
        assertThat(received(world, Mxp.EjectRequest.class).get(0).epochNanos() - start)
                .isBetween(2_333_000_000L, 2_345_000_000L);
        assertThat(received(world, Mxp.LeaveRequest.class).get(0).epochNanos() - start)
                .isEqualTo(2 * 4_685_378_000L);
        assertThat(report.lateness().orElseThrow().p50Millis()).isZero();
    }

    @Test
    void guaranteedMessagesKeepTheirOrderOnABadNetwork() throws IOException {
        byte[] still = edited(story(), line -> line.contains("MOVEMENT_EVENT") ? "" : line);
        for (int seed = 0; seed < 20; seed++) {
            RecordedWorld world = new RecordedWorld(seed);
            world.network.faults(0.1, 0.1, Duration.ofMillis(30));
            assertThat(world.replay(still, ReplayOptions.of(ReplayOptions.MAX_SPEED, true))
                            .differences())
                    .as("seed " + seed)
                    .isEmpty();
        }
    }

    @Test
    void aChangedCaptureGivesAReadableDifference() throws IOException {
        assertThat(differences(story(), "\"INJECT_RESPONSE\",\"id\":56", "\"failure_code\":0", "\"failure_code\":3"))
                .containsExactly("ada, INJECT_REQUEST #77 for Crate: recorded reserved id, live success");
        assertThat(differences(story(), "\"INTERACT_RESPONSE\",\"id\":175", "\"failure_code\":0", "\"failure_code\":1"))
                .containsExactly("bob, INTERACT_REQUEST #164: recorded unauthorized, live success");
        assertThat(differences(story(), "\"MOVEMENT_EVENT\",\"id\":142", "[11.0,", "[11.01,"))
                .containsExactly(
                        "ada sees Ada: location: recorded [11.0, 0.0, 5.0], live [11.01, 0.0, 5.0]",
                        "bob sees Ada: location: recorded [11.0, 0.0, 5.0], live [11.01, 0.0, 5.0]");
        assertThat(differences(story(), "\"PERCEPTION_EVENT\",\"id\":60", "Björn", "Bob"))
                .containsExactly("ada sees Björn: name: recorded \"Bob\", live \"Björn\"");
        assertThat(new RecordedWorld(3)
                        .replay(edited(story(), line -> line.contains("EJECT_REQUEST") ? "" : line), VERIFY)
                        .differences())
                .containsExactly(
                        "ada sees Crate: recorded not in view, live in view",
                        "bob sees Crate: recorded not in view, live in view");
    }

    @Test
    void copiesAreIndependentCrowds() throws IOException {
        RecordedWorld world = new RecordedWorld(4);
        ReplayReport report = world.replay(story(), new ReplayOptions(1, 3, true, "", List.of()));
        assertThat(report.differences()).isEmpty();
        assertThat(report.statesCompared()).isEqualTo(18);
        assertThat(received(world, Mxp.JoinRequest.class))
                .extracting(m -> ((Mxp.JoinRequest) m.message()).identifier())
                .containsExactlyInAnyOrder("ada-1", "bob-1", "ada-2", "bob-2", "ada-3", "bob-3");
        assertThat(received(world, Mxp.InjectRequest.class))
                .extracting(m -> ((Mxp.InjectRequest) m.message()).object().id())
                .hasSize(9)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, ReplayOptions.MAX_SPEED})
    void ourOwnPeersReplayPlainOrExtended(double speed) throws IOException {
        ReplayReport report =
                new RecordedWorld(6).replay(ownSession(), new ReplayOptions(speed, 2, true, "", List.of()));
        assertThat(report.differences()).isEmpty();
        assertThat(report.skipped()).isZero();
        assertThat(report.refused()).isEqualTo(2);
        assertThat(report.statesCompared()).isEqualTo(2 * 3 * 4);
    }

    @Test
    void aChangedPropertyIsNamed() throws IOException {
        byte[] changed = edited(
                ownSession(),
                line -> line.contains("PATCH_REQUEST") && line.contains("\"open\":true")
                        ? line.replaceFirst("\"delta\":\"[^\"]*\",", "").replace("\"open\":true", "\"open\":false")
                        : line);
        assertThat(new RecordedWorld(7).replay(changed, VERIFY).differences())
                .contains("bob sees crate: state.open: recorded true, live false");
    }

    @Test
    void ofSeveralBubblesOneIsChosenAndNamed() throws IOException {
        String lines = Coded.json(story()).out()
                + "{\"type\":\"JOIN_REQUEST\",\"src\":\"127.0.0.1:9\",\"dst\":\"127.0.0.1:1300\"}";
        Replay busiest = read(Coded.encode(lines), VERIFY);
        assertThat(busiest.bubble()).isEqualTo("Bubble1253 at 127.0.0.1:1253");
        assertThat(busiest.otherBubbles()).containsExactly("the bubble at 127.0.0.1:1300");
        assertThat(read(Coded.encode(lines), new ReplayOptions(1, 1, false, "1300", List.of()))
                        .participants())
                .isEqualTo(1);
        assertThatThrownBy(() -> read(Coded.encode(lines), new ReplayOptions(1, 1, true, "1300", List.of())))
                .hasMessageEndingWith("nothing to verify against");
        byte[] handover = Files.readAllBytes(TestFiles.testdata("captures/handover.pcap"));
        assertThat(read(handover, VERIFY).otherBubbles()).containsExactly("Bubble1263 at 127.0.0.1:1264");
        assertThat(new RecordedWorld(8).replay(handover, VERIFY).differences()).isEmpty();
    }

    @Test
    void aSilentOrVanishingBubbleEndsTheReplay() throws IOException {
        RecordedWorld silent = new RecordedWorld(9);
        silent.network.remove(silent.address);
        assertThat(silent.replay(story(), VERIFY).answered()).isFalse();

        RecordedWorld crashing = new RecordedWorld(9);
        crashing.network.after(500, () -> crashing.network.remove(crashing.address));
        assertThat(crashing.replay(story(), ReplayOptions.of(1, false)).differences())
                .containsExactlyInAnyOrder(
                        "ada: the bubble stopped answering; 1 message was not delivered",
                        "bob: the bubble stopped answering");
    }

    @Test
    void aStoppedReplayTakesItsLeave() throws IOException {
        RecordedWorld world = new RecordedWorld(10);
        Replay.Run run = world.start(story(), VERIFY);
        world.network.after(500, run::stop);
        ReplayReport report = world.network.await(run.finished());
        assertThat(report.stopped()).isTrue();
        assertThat(report.duration()).isLessThan(Duration.ofSeconds(1));
        assertThat(received(world, Mxp.LeaveRequest.class)).hasSize(2);
    }

    @Test
    void onANarrowPathEverythingArrivesAndNoAnswerIsOverdue() throws IOException {
        RecordedWorld world = new RecordedWorld(11);
        world.network.path(world.address).roundTrip(Duration.ofMillis(200)).bandwidth(128_000, 16_000);
        ReplayReport report = world.replay(longSpeech(), ReplayOptions.of(ReplayOptions.MAX_SPEED, true));
        assertThat(report.duration()).isGreaterThan(Duration.ofSeconds(15));
        assertThat(report.differences()).isEmpty();
        assertThat(received(world, Mxp.ActionEvent.class)).hasSize(301);
        assertThat(report.refused()).as("the action, and the EXAMINE behind it").isEqualTo(2);
    }

    @Test
    void aFastReplayWaitsForItsPathAndCountsWhatADeadBubbleNeverGot() throws IOException {
        RecordedWorld world = new RecordedWorld(11);
        world.network.path(world.address).bandwidth(128_000, 16_000);
        world.network.after(500, () -> world.network.remove(world.address));
        ReplayReport report = world.replay(longSpeech(), ReplayOptions.of(ReplayOptions.MAX_SPEED, false));
        assertThat(report.differences())
                .singleElement()
                .asString()
                .matches("ada: .*; 2[56]\\d messages were not delivered");
        assertThat(report.sent()).isLessThan(20);
        assertThat(report.sent() + report.skipped()).isEqualTo(304);
    }

    /** An action that is refused, 300 kB of chat, and the leave behind it. */
    private static byte[] longSpeech() throws IOException {
        RecordedWorld world = new RecordedWorld(5);
        Participant ada = world.join("ada", false);
        ada.animate(new UUID(1, 1), "wave");
        for (int line = 0; line < 300; line++) {
            ada.say("x".repeat(1000));
        }
        world.network.run(5000);
        world.network.await(ada.leave().exceptionally(refused -> null));
        return world.capture();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, ReplayOptions.MAX_SPEED})
    void thoseWhoJoinedBeforeTheCaptureAreActedOutToo(double speed) throws IOException {
        byte[] late = from(story(), "\"MOVEMENT_EVENT\",\"id\":100");
        assertThat(read(late, VERIFY).participantsJoinedEarlier()).isEqualTo(2);
        RecordedWorld world = new RecordedWorld(11);
        ReplayReport report = world.replay(late, ReplayOptions.of(speed, true));
        assertThat(report.differences()).isEmpty();
        assertThat(List.of(report.joined(), (int) report.skipped(), (int) report.refused()))
                .containsExactly(2, 0, 0);
        assertThat(received(world, Mxp.MovementEvent.class)).hasSize(15);
        assertThat(report.codesCompared()).isEqualTo(5);
        assertThat(differences(late, "\"MOVEMENT_EVENT\",\"id\":142", "[11.0,", "[11.5,"))
                .contains("peer-1 sees #1: location: recorded [11.0, 0.0, 5.0], live [11.5, 0.0, 5.0]");
    }

    @Test
    void aLateCaptureOfOurOwnPeersVerifies() throws IOException {
        byte[] late = from(ownSession(), "MOVEMENT_EVENT");
        List<Table> tables = List.of(Table.load(TestFiles.testdata("schemas/prop.xml")));
        ReplayReport report = new RecordedWorld(12).replay(late, new ReplayOptions(1, 2, true, "", tables));
        assertThat(report.differences()).isEmpty();
        assertThat(report.joined()).isEqualTo(6);
        assertThat(report.statesCompared()).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"never", "changes", "is shown"})
    void aRefusedRequestInALateCaptureDoesNotMakeItsSenderTheOwner(String later) throws IOException {
        RecordedWorld world = new RecordedWorld(5);
        SimulatedNetwork network = world.network;
        Participant ada = world.join("ada", false);
        Participant bob = world.join("bob", false);
        UUID door = world.prop(ada, "door");
        network.run(500);
        network.await(bob.eject(door).handle((answer, failure) -> true));
        ada.move(ada.avatarId(), new Vec3(1, 0, 0));
        if (later.equals("changes")) {
            network.await(ada.modify(door, new Attributes().metadata("note", "x")));
        } else if (later.equals("is shown")) {
            network.await(bob.examine(door));
        }
        network.run(1000);
        List<Table> tables = List.of(Table.load(TestFiles.testdata("schemas/prop.xml")));
        ReplayReport report = new RecordedWorld(12)
                .replay(from(world.capture(), "EJECT_REQUEST"), new ReplayOptions(1, 1, true, "", tables));
        assertThat(report.differences()).isEmpty();
        assertThat(report.refused()).isEqualTo(1);
    }

    /** The capture as one that began at a line would have it. */
    private static byte[] from(byte[] capture, String first) throws IOException {
        boolean[] begun = {false};
        return edited(
                capture,
                line -> (begun[0] |= line.contains(first))
                        ? line.replaceAll(",\"(state|changes)\":\\{[^}]*}", "")
                        : "");
    }

    /** Two extended participants and a plain one, who use all that replay has to map. */
    private static byte[] ownSession() throws IOException {
        RecordedWorld world = new RecordedWorld(5);
        SimulatedNetwork network = world.network;
        Participant ada = world.join("ada", false);
        Participant bob = world.join("bob", false);
        Participant old = world.join("old", true);
        Attributes prop = Attributes.named("crate").schema(Table.load(TestFiles.testdata("schemas/prop.xml")));
        UUID crate = network.await(
                        ada.inject(prop.set("name", "Crate").set("mesh", "m").metadata("note", "x")))
                .id();
        ada.move(crate, new Vec3(1.234f, 0, 5), Quat.yaw(1));
        old.move(old.avatarId(), new Vec3(9, 0, 0));
        network.await(ada.modify(crate, new Attributes().set("open", true)));
        network.await(old.examine(crate));
        ada.addListener(event -> {
            if (event instanceof Event.Interacted asked
                    && asked.interaction().name().equals("open")) {
                asked.answer().send(Failure.NONE, "opened", Payload.NONE);
            }
        });
        network.await(old.interact(crate, "open", Payload.NONE));
        // Nobody answers this one, so the bubble refuses it in the end.
        network.await(bob.interact(crate, "lift", Payload.text("up")).handle((answer, failure) -> true));
        network.await(ada.modify(crate, new Attributes().owner(bob.id())));
        ada.transmit(ada.avatarId(), "voice", 10, new byte[600]);
        network.run(1000);
        List.of(ada, bob, old)
                .forEach(participant ->
                        network.after(1, () -> assertThat(participant.leave()).isNotCancelled()));
        network.run(1000);
        return world.capture();
    }

    private static List<String> differences(byte[] capture, String inLineWith, String from, String to)
            throws IOException {
        byte[] changed = edited(capture, line -> line.contains(inLineWith) ? line.replace(from, to) : line);
        return new RecordedWorld(3).replay(changed, VERIFY).differences();
    }

    private static List<CapturedMessage> received(RecordedWorld world, Class<?> type) throws IOException {
        List<CapturedMessage> all = new ArrayList<>();
        new CaptureReader().read(new ByteArrayInputStream(world.capture()), all::add);
        all.removeIf(m -> !m.to().toSocketAddress().equals(world.address) || !type.isInstance(m.message()));
        return all;
    }

    private static byte[] story() throws IOException {
        return Files.readAllBytes(TestFiles.testdata("captures/story.pcap"));
    }

    private static Replay read(byte[] capture, ReplayOptions options) throws IOException {
        return Replay.read(new ByteArrayInputStream(capture), new CaptureReader(), options);
    }
}
