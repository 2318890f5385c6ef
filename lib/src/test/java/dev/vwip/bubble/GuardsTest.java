package dev.vwip.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GuardsTest {
    private static final UUID THING = new UUID(1, 1);

    @Test
    void anUnprovenAddressGetsAtMostThreeTimesWhatItSent() throws IOException {
        TestBubble stage = new TestBubble();
        Participant ada = stage.join("ada", 0);
        RawPeer forged = stage.raw();
        forged.acknowledges = false;

        forged.send(new Mxp.JoinRequest(Ids.NIL, forged.avatarId, "", "", "a", "", 0, "", Program.PLAIN));
        forged.send(new Mxp.InjectRequest(RawPeer.object(forged.avatarId, 0)));
        for (int i = 0; i < 100; i++) {
            forged.send(new Mxp.Acknowledge(List.of(i)));
            ada.move(ada.avatarId(), new Vec3(i, 0, 0));
            stage.network.run(100);
            assertThat(forged.bytesReceived).isBetween(1, 3 * forged.bytesSent);
        }

        assertThat(forged.story()).containsExactly(MessageType.JOIN_RESPONSE);
    }

    @Test
    void numbersThatAreNotFiniteAreRefused() throws IOException {
        TestBubble stage = new TestBubble();
        RawPeer peer = stage.raw().enter(0);

        assertThat(peer.ask(new Mxp.InjectRequest(RawPeer.object(THING, Float.NaN)), Mxp.InjectResponse.class)
                        .failureCode())
                .isEqualTo(5);
        peer.send(new Mxp.MovementEvent(
                peer.seen(peer.avatarId).index(), new Vec3(0, Float.NEGATIVE_INFINITY, 0), Quat.IDENTITY));
        assertThat(peer.ask(
                                new Mxp.ModifyRequest(RawPeer.object(peer.avatarId, Float.POSITIVE_INFINITY)),
                                Mxp.ModifyResponse.class)
                        .failureCode())
                .isEqualTo(5);
        RawPeer extended = stage.rawExtended().enter(0);
        int avatar = stage.join("ada", 0)
                .find(extended.avatarId)
                .orElseThrow()
                .object()
                .index();
        extended.send(new Extension.TelemetryEvent(avatar, "voice", 1, Float.NaN, new byte[1]));
        stage.network.run(100);

        assertThat(stage.count(Counter.REFUSED_NOT_FINITE)).isEqualTo(4);
        assertThat(peer.seen(peer.avatarId).location()).isEqualTo(Vec3.ZERO);
        assertThat(peer.ask(new Mxp.InjectRequest(RawPeer.object(THING, Float.MAX_VALUE)), Mxp.InjectResponse.class)
                        .failureCode())
                .isZero();
    }

    @Test
    void aFullNeighbourRefusesAnObjectThatIsNewToIt() throws IOException {
        TestBubble west = new TestBubble(new BubbleConfig().range(100));
        TestBubble east = west.neighbour(
                new BubbleConfig().range(100).limits(new BubbleLimits(9, 1, 99, 999, 9, 9, 9, 1 << 20, 1 << 20)), 150);
        Participant ada = west.join(JoinOptions.as("ada").withoutAvatar());
        // These are too far away for the east to have been shown them before.
        UUID first = west.done(ada.inject(new Attributes().at(-90, 0, 0))).id();
        UUID second = west.done(ada.inject(new Attributes().at(-90, 0, 0))).id();
        west.done(west.bubble.handOver(first, east.bubble.id()));

        assertThatThrownBy(() -> west.done(west.bubble.handOver(second, east.bubble.id())))
                .hasMessageStartingWith("the neighbour refused");
        assertThat(east.count(Counter.LIMIT_OBJECTS)).isOne();
        assertThat(west.holds(second)).isTrue();
    }

    @Test
    void eachLimitRefusesAndCounts() throws IOException {
        TestBubble stage =
                new TestBubble(new BubbleConfig().limits(new BubbleLimits(2, 5, 3, 100, 1, 1, 4, 1 << 20, 1 << 20)));
        Participant ada = stage.join("ada", 0);
        RawPeer peer = stage.raw().enter(0);

        assertThatThrownBy(() -> stage.join("late", 0)).isInstanceOf(RefusedException.class);
        assertThatThrownBy(() -> stage.done(ada.inject(new Attributes().payload(Payload.text("x".repeat(101))))))
                .hasMessageEndingWith("at most 100 bytes, not 101");
        stage.done(ada.inject(TestBubble.crate()));
        assertThatThrownBy(() -> stage.done(ada.inject(
                        new Attributes().schema(Actor.AVATAR).set("name", "n").set("mesh", "m"))))
                .isInstanceOf(RefusedException.class);
        stage.done(ada.inject(new Attributes()));
        assertThatThrownBy(() -> stage.done(ada.inject(new Attributes())))
                .hasMessageEndingWith("a participant owns at most 3 objects");
        var unanswered = ada.interact(peer.avatarId, "one", Payload.NONE);
        assertThatThrownBy(() -> stage.done(ada.interact(peer.avatarId, "two", Payload.NONE)))
                .hasMessageEndingWith("may await an answer");
        IntStream.range(0, 5)
                .forEach(i ->
                        peer.transmit(peer.datagrams(new Mxp.ActionEvent("", THING, 0, Payload.text("x".repeat(300))))
                                .get(0)));

        assertThatThrownBy(() -> stage.done(unanswered)).hasMessageEndingWith("the target left before it answered");
        assertThat(Stream.of(
                        Counter.LIMIT_CONNECTIONS,
                        Counter.LIMIT_PAYLOAD,
                        Counter.LIMIT_SCHEMAS,
                        Counter.LIMIT_OBJECTS,
                        Counter.LIMIT_PENDING_REQUESTS,
                        Counter.LIMIT_PARTIAL_MESSAGES))
                .allMatch(counter -> stage.count(counter) == 1);
    }

    @Test
    void oneParticipantCannotTakeEverySchemaSlot() throws IOException {
        TestBubble stage = new TestBubble();
        RawPeer greedy = stage.rawExtended().enter(0);
        for (int i = 0; i < 1024; i++) {
            String xml = "<vwipschema target='entity' version='1.0'><property nid='1'><name>p" + i
                    + "</name><type>int32</type></property></vwipschema>";
            greedy.send(new Extension.SchemaTable(
                    Table.parse("t.xml", xml.getBytes(UTF_8)).toBytes()));
            stage.network.run(5);
        }
        assertThat(stage.count(Counter.LIMIT_SCHEMAS)).isEqualTo(768);
        assertThat(stage.holds(stage.done(stage.join("ada", 0).inject(TestBubble.crate()))
                        .id()))
                .isTrue();
    }

    @Test
    void pagesOfTheWorldMissNothingWhenEarlierObjectsGo() throws IOException {
        TestBubble stage = new TestBubble();
        Participant ada = stage.join("ada", 0);
        for (String name : List.of("a", "b", "c", "d")) {
            stage.done(ada.inject(Attributes.named(name)));
        }
        List<BubbleStatus.Resident> first = stage.bubble.objects(0, 3);
        stage.done(ada.eject(first.get(2).object().id()));
        assertThat(first).map(resident -> resident.object().name()).containsExactly("ada", "a", "b");
        assertThat(stage.bubble.objects(first.get(2).object().object().index(), 3))
                .map(resident -> resident.object().name())
                .containsExactly("c", "d");
    }

    @Test
    void aPeerWhoseQueueOverflowsIsDroppedAndTheRestGoOn() throws IOException {
        TestBubble stage =
                new TestBubble(new BubbleConfig().limits(new BubbleLimits(9, 99, 99, 999, 9, 9, 9, 9999, 20_000)));
        Participant ada = stage.join("ada", 0);
        stage.raw().enter(0).acknowledges = false;

        for (int i = 0; i < 100; i++) {
            ada.say("x".repeat(500));
            stage.network.run(10);
        }

        assertThat(stage.count(Counter.LIMIT_QUEUE)).isOne();
        assertThat(stage.bubble.status().participants())
                .map(BubbleStatus.Member::identifier)
                .containsExactly("ada");
        assertThat(stage.heard(ada, Event.Acted.class)).hasSize(100);
    }

    @Test
    void aSlowPasswordCheckHoldsUpNobodyAndADaemonChangesOthersObjects() throws IOException {
        CompletableFuture<Access> slow = new CompletableFuture<>();
        TestBubble stage = new TestBubble(new BubbleConfig()
                .authenticator((identifier, secret) -> identifier.equals("root")
                        ? slow
                        : CompletableFuture.completedFuture(
                                secret.equals("right") ? Access.PARTICIPANT : Access.DENIED)));
        stage.network.after(4000, () -> slow.complete(Access.DAEMON));

        assertThat(stage.raw().join(Ids.NIL, "", "ada", "wrong").failureCode()).isEqualTo(1);
        Participant ada = stage.join(JoinOptions.as("ada").secret("right"));
        UUID crate = stage.done(ada.inject(TestBubble.crate())).id();
        Participant root = stage.join(JoinOptions.as("root"));
        stage.done(root.modify(crate, new Attributes().set("name", "Seized").at(7, 0, 0)));

        assertThat(ada.find(crate).orElseThrow())
                .matches(object -> object.state().get("name").asText().equals("Seized")
                        && object.location().x() == 7);
        stage.done(root.eject(crate));
        assertThat(ada.owns(crate)).isFalse();
    }

    @Test
    void offLoopbackALinkNeedsTheAllowList() throws IOException {
        // An address in the simulated network only; nothing is sent to it.
        InetAddress remote = InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 1});
        for (boolean allowed : List.of(false, true)) {
            TestBubble stage =
                    new TestBubble(new BubbleConfig().allowLinks(address -> allowed && address.equals(remote)));
            Bubble other = new Bubble(new BubbleConfig());
            stage.network.add(new InetSocketAddress(remote, 1253), other);

            CompletableFuture<BubbleInfo> attached = other.attach(stage.address, Ids.NIL, new Vec3(1500, 0, 0));
            stage.network.run(300);

            assertThat(attached.isDone()).isEqualTo(allowed);
            assertThat(stage.count(Counter.REFUSED_LINKS)).isEqualTo(allowed ? 0 : 1);
        }
    }
}
