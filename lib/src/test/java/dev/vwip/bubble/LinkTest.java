package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.transport.Counter;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkTest {
    private final TestBubble west = new TestBubble(small());
    private final TestBubble east = west.neighbour(small(), 150);

    LinkTest() throws IOException {}

    private static BubbleConfig small() {
        return new BubbleConfig().range(100).awareness(50);
    }

    /** An owner that cannot follow an object injects it again, and ejects the first copy only when it reaches that. */
    @Test
    void anOlderCopyIsNotHandedOverANewerOne() throws IOException {
        TestBubble farEast = east.neighbour(small(), 150);
        UUID id = new UUID(1, 1);
        west.join(JoinOptions.as("ada")
                .avatarId(id)
                .avatar(new Attributes().at(60, 0, 0).mass(1)));
        west.network.run(100);
        farEast.join(JoinOptions.as("ada")
                .avatarId(id)
                .avatar(new Attributes().at(-60, 0, 0).mass(2)));
        west.network.run(100);

        assertThatThrownBy(() -> west.done(west.bubble.handOver(id, east.bubble.id())))
                .hasMessageContaining("the neighbour refused");
        assertThat(east.bubble.objects())
                .extracting(resident -> resident.object().object().mass())
                .containsExactly(2f);

        west.done(farEast.bubble.handOver(id, east.bubble.id()));
        assertThat(east.holds(id)).isTrue();
    }

    @Test
    void schemasMetadataActionsInteractionsAndExamineCrossALink() throws IOException {
        Participant ada = west.join("ada", 60);
        Participant bob = east.join("bob", -70);
        ada.addListener(event -> {
            if (event instanceof Event.Interacted asked) {
                asked.answer().send(0, "lifted", Payload.text("heavy"));
            }
        });

        UUID crate = west.done(ada.inject(TestBubble.crate().at(70, 0, 0).metadata("health", 5)))
                .id();
        ada.say("hello");
        ada.transmit(ada.avatarId(), "voice", 30, new byte[] {1});

        assertThat(east.done(bob.examine(crate)).view())
                .hasToString(
                        "{\"position\":[-80.0,0.0,0.0],\"health\":5,\"name\":\"Crate\",\"mesh\":\"crate.blat.bz2\"}");
        assertThat(east.done(bob.interact(crate, "lift", Payload.NONE))
                        .payload()
                        .asText())
                .contains("heavy");
        assertThat(east.heard(bob, Event.Acted.class))
                .singleElement()
                .matches(act -> act.ownerId().equals(ada.id()));
        assertThat(east.heard(bob, Event.Telemetry.class)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aParticipantFollowsItsAvatarAndObserversSeeNoGap(boolean plain) throws IOException {
        Participant ada = west.join(JoinOptions.as("ada").plain(plain).avatar(new Attributes().at(95, 0, 0)));
        Participant bob = west.join("bob", 90);

        ada.move(ada.avatarId(), new Vec3(101, 0, 0));
        west.network.run(1000);
        assertThat(west.holds(ada.avatarId())).isTrue();
        ada.move(ada.avatarId(), new Vec3(105, 0, 0));
        west.network.run(1000);
        ada.move(ada.avatarId(), new Vec3(110, 0, 0));
        west.network.run(15_000);

        assertThat(List.of(west.holds(ada.avatarId()), east.holds(ada.avatarId())))
                .containsExactly(false, true);
        assertThat(ada.bubble().id()).isEqualTo(east.bubble.id());
        assertThat(west.bubble.status().participants())
                .map(BubbleStatus.Member::identifier)
                .containsExactly("bob");
        assertThat(bob.find("ada").orElseThrow().location().x()).isEqualTo(110);
        assertThat(ada.find("bob").orElseThrow().location().x()).isEqualTo(90);
        assertThat(west.heard(bob, Event.HandedOver.class)).hasSize(1);
        assertThat(Stream.of(ada, bob))
                .allMatch(participant ->
                        west.heard(participant, Event.Disappeared.class).isEmpty());
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "IDENTIFY_REQUEST",
                "IDENTIFY_RESPONSE",
                "ENTITY_HANDOVER_REQUEST",
                "HANDOVER_RESPONSE",
                "ENTITY_HANDOVER_EVENT",
                "HANDOVER_CONFIRMATION",
                "JOIN_RESPONSE"
            })
    void anObjectIsNeitherLostNorDoubledWhicheverMessageNeverArrives(MessageType lost) throws IOException {
        Participant ada = west.join("ada", 90);
        UUID crate = west.done(ada.inject(TestBubble.crate())).id();
        west.network.drop(datagram -> datagram.carries(lost));

        ada.move(crate, new Vec3(120, 0, 0));
        west.network.run(1000);
        var unused = ada.modify(crate, new Attributes().set("name", "Moved"));
        west.network.run(40_000);
        west.network.heal();
        west.network.run(20_000);

        assertThat(List.of(west.holds(crate), east.holds(crate))).containsExactly(false, true);
        assertThat(west.done(ada.examine(crate)).state().get("name").asText()).isEqualTo("Moved");
    }

    @Test
    void anObjectThatLeavesAndEntersTheNeighboursViewDuringItsHandoverArrives() throws IOException {
        RawPeer owner = west.raw().enter(90);
        int index = owner.seen(owner.avatarId).index();
        west.network.drop(datagram -> datagram.carries(MessageType.HANDOVER_RESPONSE));
        for (float x : new float[] {120, -90, 120}) {
            owner.send(new Mxp.MovementEvent(index, new Vec3(x, 0, 0), Quat.IDENTITY));
            west.network.run(150);
        }
        west.network.heal();
        west.network.run(3000);
        assertThat(List.of(west.holds(owner.avatarId), east.holds(owner.avatarId)))
                .containsExactly(false, true);
    }

    @Test
    void anObjectThatIsRefusedStays() throws IOException {
        TestBubble full = west.neighbour(small().limits(new BubbleLimits(9, 99, 99, 1, 9, 9, 9, 9999, 99_999)), -150);
        Participant ada = west.join("ada", 0);

        UUID crate = west.done(ada.inject(TestBubble.crate().at(-120, 0, 0))).id();
        west.network.run(5000);

        assertThat(List.of(west.holds(crate), full.holds(crate))).containsExactly(true, false);
        assertThat(west.count(Counter.HANDOVERS_REFUSED)).isBetween(1L, 3L);
    }

    @Test
    void aPlainOwnerHasAGracePeriodToFollow() {
        RawPeer owner = west.raw().enter(120);
        west.network.run(9000);

        assertThat(owner.all(Mxp.HandoverEvent.class))
                .singleElement()
                .matches(event -> event.targetBubbleId().equals(east.bubble.id())
                        && event.object().location().x() == 120);
        assertThat(east.holds(owner.avatarId)).isTrue();
        west.network.run(2000);
        assertThat(east.holds(owner.avatarId)).isFalse();
        assertThat(east.count(Counter.HANDOVERS_EXPIRED)).isOne();
    }

    @Test
    void aPlainNeighbourHandsOverAsTheReferenceDoes() {
        RawPeer reference = west.raw();
        UUID theirs = new UUID(7, 7);
        RawPeer owner = west.raw();
        ObjectState avatar = RawPeer.object(owner.avatarId, -49).withIdentity(owner.avatarId, 1, theirs);
        BubbleInfo info = new BubbleInfo(
                new UUID(9, 9), "ref", "", Ids.NIL, "127.0.0.1", 1254, new Vec3(-150, 0, 0), 100, 1000, 0);

        assertThat(reference
                        .ask(new Mxp.AttachRequest(TestBubble.ID, info, Program.PLAIN), Mxp.AttachResponse.class)
                        .bubble()
                        .center())
                .isEqualTo(new Vec3(150, 0, 0));
        reference.send(new Mxp.PerceptionEvent(avatar));
        assertThat(reference
                        .ask(new Mxp.IdentifyRequest(theirs, "OpenId", "ada"), Mxp.IdentifyResponse.class)
                        .failureCode())
                .isZero();
        assertThat(reference
                        .ask(new Mxp.HandoverRequest(info.id(), TestBubble.ID, avatar), Mxp.HandoverResponse.class)
                        .failureCode())
                .isZero();
        reference.send(new Mxp.DisappearanceEvent(1));

        assertThat(owner.join(TestBubble.ID, "", "ada", "").participantId()).isEqualTo(theirs);
        west.network.run(15_000);
        assertThat(west.holds(owner.avatarId)).isTrue();
        assertThat(reference.seen(owner.avatarId).location().x()).isEqualTo(101);
        assertThat(owner.seen(owner.avatarId).location().x()).isEqualTo(-49);
    }

    @Test
    void theReferenceIsAnsweredUnderTheIdItAskedForAndItsAnswersAreFoundByTheirObjects() throws IOException {
        Participant ada = west.join("ada", -60);
        RawPeer reference = west.raw();
        BubbleInfo info = new BubbleInfo(
                new UUID(9, 9), "ref", "", Ids.NIL, "127.0.0.1", 1254, new Vec3(-150, 0, 0), 100, 1000, 0);
        Mxp.AttachResponse attached = reference.ask(
                new Mxp.AttachRequest(Ids.swapOrder(TestBubble.ID), info, Program.PLAIN), Mxp.AttachResponse.class);
        reference.send(
                new Mxp.PerceptionEvent(RawPeer.object(Ids.NIL, -70).withIdentity(new UUID(1, 1), 1, new UUID(7, 7))));
        west.network.run(100);

        CompletableFuture<Interaction> answer = ada.interact(new UUID(1, 1), "lift", Payload.NONE);
        west.network.run(100);
        Interaction asked = reference.all(Mxp.InteractRequest.class).get(0).interaction();
        reference.send(new Mxp.InteractResponse(987_654, 0, asked.reply("lifted", Payload.NONE)));

        assertThat(attached.bubble().id()).isEqualTo(Ids.swapOrder(TestBubble.ID));
        assertThat(west.done(answer).name()).isEqualTo("lifted");
    }

    @Test
    void aLinkComesBackAfterABreakButNotAfterADetach() throws IOException {
        west.join("ada", 60);
        Participant bob = east.join("bob", -70);

        west.network.partition((from, to) -> from.equals(west.address) && to.equals(east.address));
        west.network.run(12_000);
        assertThat(bob.find("ada")).isEmpty();
        west.network.heal();
        west.network.run(2000);
        assertThat(bob.find("ada")).isPresent();

        assertThat(east.bubble.detach(west.bubble.id())).isTrue();
        west.network.run(5000);
        assertThat(bob.find("ada")).isEmpty();
        assertThat(west.bubble.status().links()).isEmpty();
    }

    @Test
    void anObjectIsHandedOverOnRequest() throws IOException {
        Participant ada = west.join("ada", 75);

        west.done(west.bubble.handOver(ada.avatarId(), east.bubble.id()));

        assertThat(ada.bubble().id()).isEqualTo(east.bubble.id());
    }
}
