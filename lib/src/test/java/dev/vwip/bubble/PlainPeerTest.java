package dev.vwip.bubble;

import static dev.vwip.wire.MessageType.INJECT_RESPONSE;
import static dev.vwip.wire.MessageType.INTERACT_REQUEST;
import static dev.vwip.wire.MessageType.JOIN_RESPONSE;
import static dev.vwip.wire.MessageType.LEAVE_REQUEST;
import static dev.vwip.wire.MessageType.PERCEPTION_EVENT;
import static dev.vwip.wire.MessageType.SYNCHRONIZATION_BEGIN_EVENT;
import static dev.vwip.wire.MessageType.SYNCHRONIZATION_END_EVENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a bare 0.5 peer finds on the wire. */
class PlainPeerTest {
    private static final UUID THING = new UUID(1, 1);

    private final TestBubble stage = new TestBubble(new BubbleConfig().name("plaza"));

    @Test
    void joinsByIdInEitherOrderByNameOrWithTheNilId() {
        UUID dotNet = UUID.fromString("e0b10b0b-0000-0040-8000-00000000000a");

        assertThat(stage.raw().join(TestBubble.ID, "", "a", "").failureCode()).isZero();
        assertThat(stage.raw().join(dotNet, "", "a", "").failureCode()).isZero();
        assertThat(stage.raw().join(Ids.NIL, "plaza", "a", "").failureCode()).isZero();
        assertThat(stage.raw().join(Ids.NIL, "", "a", "").bubbleId()).isEqualTo(TestBubble.ID);
        assertThat(stage.raw().join(THING, "", "a", "").failureCode()).isEqualTo(2);
        assertThat(stage.raw().join(Ids.NIL, "elsewhere", "a", "").failureCode())
                .isEqualTo(2);
    }

    @Test
    void theAnswerToARepeatedOpeningStartsWithItsAcknowledgement() {
        RawPeer peer = stage.raw();
        peer.acknowledges = false;
        List<SimulatedNetwork.Datagram> answers = new ArrayList<>();
        stage.network.onSend(
                datagram -> answers.addAll(datagram.to().equals(peer.address) ? List.of(datagram) : List.of()));
        byte[] join = peer.datagrams(new Mxp.JoinRequest(Ids.NIL, THING, "", "", "a", "", 0, "", Program.PLAIN))
                .get(0);

        peer.transmit(join);
        stage.network.run(50);
        peer.transmit(join);
        stage.network.run(50);

        assertThat(answers)
                .hasSize(2)
                .allMatch(answer -> answer.bytes()[18] == 1 && Bytes.i32(answer.bytes(), 28) == Bytes.i32(join, 4));
        assertThat(stage.bubble.status().participants()).hasSize(1);
    }

    @Test
    void perceivesNothingUntilItsAvatarIsInAndIsThenSynchronised() throws IOException {
        stage.join("ada", 1);
        RawPeer peer = stage.raw();
        peer.join(Ids.NIL, "", "raw", "");
        assertThat(peer.story()).containsExactly(JOIN_RESPONSE);

        peer.ask(new Mxp.InjectRequest(RawPeer.object(peer.avatarId, 0)), Mxp.InjectResponse.class);

        assertThat(peer.story())
                .containsExactly(
                        JOIN_RESPONSE,
                        INJECT_RESPONSE,
                        SYNCHRONIZATION_BEGIN_EVENT,
                        PERCEPTION_EVENT,
                        PERCEPTION_EVENT,
                        SYNCHRONIZATION_END_EVENT);
        assertThat(peer.all(Mxp.SynchronizationBeginEvent.class).get(0).objectCount())
                .isEqualTo(2);
        assertThat(peer.seen(peer.avatarId).index()).isPositive();
        assertThat(peer.seen(peer.avatarId).ownerId())
                .isEqualTo(peer.all(Mxp.JoinResponse.class).get(0).participantId());
    }

    @Test
    void onlyAnOwnerChangesAnObjectAndAnUnknownIdIsSaidToBe() {
        RawPeer owner = stage.raw().enter(0);
        RawPeer other = stage.raw().enter(1);
        ObjectState theirs = other.seen(owner.avatarId);

        assertThat(other.ask(new Mxp.ModifyRequest(theirs), Mxp.ModifyResponse.class)
                        .failureCode())
                .isEqualTo(1);
        assertThat(other.ask(new Mxp.EjectRequest(theirs.id()), Mxp.EjectResponse.class)
                        .failureCode())
                .isEqualTo(1);
        assertThat(other.ask(new Mxp.InjectRequest(theirs), Mxp.InjectResponse.class)
                        .failureCode())
                .isEqualTo(3);
        assertThat(other.ask(new Mxp.ModifyRequest(RawPeer.object(THING, 0)), Mxp.ModifyResponse.class)
                        .failureCode())
                .isEqualTo(2);
        assertThat(other.ask(new Mxp.EjectRequest(THING), Mxp.EjectResponse.class)
                        .failureCode())
                .isEqualTo(2);
        assertThat(other.ask(new Mxp.ExamineRequest(THING, 0), Mxp.ExamineResponse.class)
                        .failureCode())
                .isEqualTo(2);
        other.send(new Mxp.MovementEvent(theirs.index(), new Vec3(9, 9, 9), Quat.IDENTITY));
        other.send(new Mxp.ActionEvent("Chat", theirs.id(), 10, Payload.text("not me")));
        assertThat(other.ask(new Mxp.ExamineRequest(Ids.NIL, theirs.index()), Mxp.ExamineResponse.class)
                        .object())
                .isEqualTo(theirs);
        assertThat(owner.all(Mxp.ActionEvent.class)).isEmpty();
    }

    @Test
    void anInteractionsAnswerCarriesTheAskersOwnRequestIdAndTheTrueSource() {
        RawPeer target = stage.raw().enter(0);
        RawPeer asker = stage.raw().enter(1);

        int asked = asker.send(new Mxp.InteractRequest(
                new Interaction("lift", THING, asker.avatarId, Ids.NIL, target.avatarId, Payload.text("up"))));
        stage.network.run(100);
        Interaction relayed = target.all(Mxp.InteractRequest.class).get(0).interaction();
        target.send(
                new Mxp.InteractResponse(target.idOfLast(INTERACT_REQUEST), 0, relayed.reply("lifted", Payload.NONE)));
        stage.network.run(100);

        assertThat(relayed.sourceParticipantId())
                .isEqualTo(asker.seen(asker.avatarId).ownerId());
        assertThat(asker.all(Mxp.InteractResponse.class))
                .containsExactly(new Mxp.InteractResponse(asked, 0, relayed.reply("lifted", Payload.NONE)));
    }

    @Test
    void objectsGoWithTheirOwnerWhetherItLeavesOrFallsSilent() {
        RawPeer watcher = stage.raw().enter(0);
        RawPeer polite = stage.raw().enter(1);
        RawPeer crashed = stage.raw().enter(2);

        assertThat(polite.ask(new Mxp.LeaveRequest(), Mxp.LeaveResponse.class).failureCode())
                .isZero();
        assertThat(watcher.seen(polite.avatarId)).isNull();
        stage.network.remove(crashed.address);
        stage.network.run(4000);
        assertThat(watcher.seen(crashed.avatarId)).isNotNull();
        stage.network.run(1200);
        assertThat(watcher.seen(crashed.avatarId)).isNull();
    }

    @Test
    void getsTheWholePayloadAndUntouchedFloatsFromAnExtendedOwner() throws IOException {
        RawPeer peer = stage.raw().enter(0);
        Participant ada = stage.join("ada", 1);
        UUID crate = stage.done(ada.inject(TestBubble.crate())).id();

        stage.done(ada.modify(crate, new Attributes().set("open", true).metadata("health", 3)));
        ada.move(crate, new Vec3(1.2345678f, -0f, 3e-7f), new Quat(0.1f, 0.2f, 0.3f, 0.4f));
        stage.network.run(50);

        ObjectState seen = peer.seen(crate);
        assertThat(seen.typeId()).isEqualTo(Actor.PROP.fingerprint());
        assertThat(Actor.PROP.decode(seen.payload().data()))
                .hasToString("{\"name\":\"Crate\",\"mesh\":\"crate.blat.bz2\",\"open\":true}");
        assertThat(seen.location()).isEqualTo(new Vec3(1.2345678f, -0f, 3e-7f));
        assertThat(seen.orientation()).isEqualTo(new Quat(0.1f, 0.2f, 0.3f, 0.4f));
    }

    @Test
    void hearsOfADelayedChangeWhenItTakesEffect() throws IOException {
        RawPeer peer = stage.raw().enter(0);
        Participant ada = stage.join("ada", 1);

        stage.done(ada.modify(ada.avatarId(), Attributes.named("later").in(Duration.ofMillis(500))));

        assertThat(peer.seen(ada.avatarId()).name()).isEqualTo("ada");
        stage.network.run(500);
        assertThat(peer.seen(ada.avatarId()).name()).isEqualTo("later");
    }

    @Test
    void aLongMessageIsTakenWithItsFramesInAnyOrderAndOnce() {
        RawPeer peer = stage.raw().enter(0);
        ObjectState big = new Snapshot(RawPeer.object(THING, 0), Extras.NONE, null)
                .apply(textPatch("x".repeat(5000)))
                .object();
        List<byte[]> datagrams = new ArrayList<>(peer.datagrams(new Mxp.InjectRequest(big)));
        datagrams.addAll(List.copyOf(datagrams));
        Collections.shuffle(datagrams, new Random(3));
        peer.forget();

        datagrams.forEach(peer::transmit);
        stage.network.run(200);

        assertThat(peer.story()).containsExactly(INJECT_RESPONSE, PERCEPTION_EVENT);
        assertThat(peer.seen(THING).payload()).isEqualTo(big.payload());
    }

    @Test
    void aChangeOrMovementThatWasOvertakenDoesNotLand() {
        RawPeer peer = stage.raw().enter(0);
        ObjectState avatar = peer.seen(peer.avatarId);
        Snapshot base = new Snapshot(avatar, Extras.NONE, null);
        List<byte[]> sent = Stream.of(
                        new Mxp.ModifyRequest(base.apply(textPatch("old")).object()),
                        new Mxp.ModifyRequest(base.apply(textPatch("new")).object()),
                        new Mxp.MovementEvent(avatar.index(), new Vec3(1, 0, 0), Quat.IDENTITY),
                        new Mxp.MovementEvent(avatar.index(), new Vec3(2, 0, 0), Quat.IDENTITY))
                .map(message -> peer.datagrams(message).get(0))
                .toList();

        IntStream.of(3, 1, 2, 0).forEach(i -> peer.transmit(sent.get(i)));
        stage.network.run(200);

        assertThat(peer.seen(peer.avatarId).payload().asText()).contains("new");
        assertThat(peer.seen(peer.avatarId).location()).isEqualTo(new Vec3(2, 0, 0));
    }

    @Test
    void aChallengeIsEchoedAndBubblesAreListed() throws IOException {
        TestBubble east = stage.neighbour(new BubbleConfig().name("east"), 1500);
        RawPeer peer = stage.raw().enter(0);
        byte[] challenge = new byte[64];
        new Random(1).nextBytes(challenge);

        peer.send(new Mxp.ChallengeRequest(challenge));
        peer.send(new Mxp.ListBubblesRequest(0));
        peer.send(new Mxp.ListBubblesRequest(1));
        stage.network.run(100);

        assertThat(peer.all(Mxp.ChallengeResponse.class).get(0).data()).isEqualTo(challenge);
        assertThat(peer.all(Mxp.ListBubblesResponse.class))
                .map(list -> list.bubbles().get(0))
                .map(info -> info.name() + " " + info.center().x() + " " + info.port())
                .containsExactly("plaza 0.0 " + stage.address.getPort(), "east 1500.0 " + east.address.getPort());
    }

    @Test
    void aStoppingBubbleTakesItsLeave() throws IOException {
        RawPeer peer = stage.raw().enter(0);

        stage.network.await(stage.bubble.stop());

        assertThat(peer.story()).endsWith(LEAVE_REQUEST);
    }

    private static Patch textPatch(String text) {
        return new Patch(
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                Payload.text(text),
                null,
                null,
                null,
                null);
    }
}
