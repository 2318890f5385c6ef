package dev.vwip.participant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.io.BadInputException;
import dev.vwip.testkit.SimulatedNetwork.Datagram;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Following objects from bubble to bubble, and what becomes of them when a bubble cannot be followed to. */
class BordersTest extends ParticipantFixture {
    private static final Vec3 IN_THE_EAST = new Vec3(120, 0, 0);

    private final Host west = host();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theAvatarCrossesWithNoSeamAndTheEmptyBubbleIsLeft(boolean plain) throws IOException {
        Host east = eastOf(west, new BubbleConfig());
        Participant bob = join(west, at("bob", 95));
        Participant ada = join(west, at("ada", 90).plain(plain));
        assertThat(done(ada.neighbours())).extracting(BubbleInfo::center).containsExactly(new Vec3(200, 0, 0));
        ada.move(ada.avatarId(), IN_THE_EAST);
        network.run(1000);

        assertThat(east.object(ada.avatarId()).orElseThrow().location()).isEqualTo(new Vec3(-80, 0, 0));
        assertThat(ada.find(ada.avatarId()).orElseThrow().location()).isEqualTo(IN_THE_EAST);
        assertThat(ada.bubble().id()).isEqualTo(east.bubble().id());
        assertThat(done(ada.neighbours())).extracting(BubbleInfo::center).containsExactly(Vec3.ZERO);
        assertThat(heard(ada).of(Event.HandedOver.class))
                .extracting(
                        event -> List.of(event.sourceBubbleId(), event.target().id()))
                .containsExactly(List.of(west.bubble().id(), east.bubble().id()));

        heard(ada).all.clear();
        bob.move(bob.avatarId(), new Vec3(96, 0, 0));
        done(bob.sayConfirmed("once", 0));
        assertThat(heard(ada).chat()).containsExactly("once");
        assertThat(heard(ada).of(Heard.Moved.class))
                .containsExactly(new Heard.Moved(bob.avatarId(), new Vec3(96, 0, 0)));
        assertThat(west.bubble().status().participants()).hasSize(2);

        network.run(3000);
        assertThat(west.bubble().status().participants()).hasSize(1);
        assertThat(heard(ada).of(Event.Disappeared.class)).isEmpty();
        assertThat(heard(ada).disconnections()).isEmpty();
        done(ada.modify(ada.avatarId(), new Attributes().at(130, 0, 0)));
        assertThat(east.object(ada.avatarId()).orElseThrow().location()).isEqualTo(new Vec3(-70, 0, 0));
        assertThat(east.object(inject(ada, "crate", 140)).orElseThrow().location())
                .isEqualTo(new Vec3(-60, 0, 0));
    }

    /** The old bubble acknowledges the movement, though the object has gone. */
    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aPlaceIsKeptHoweverLateTheOwnerHearsOfAHandover(boolean plain, boolean modifies) throws IOException {
        Host east = eastOf(west, new BubbleConfig().grace(Duration.ofMinutes(1)));
        Participant ada = join(west, at("ada", 90).plain(plain));
        UUID crate = inject(ada, "crate", 90);
        network.drop(
                datagram -> datagram.carries(plain ? MessageType.HANDOVER_EVENT : MessageType.ENTITY_HANDOVER_EVENT));
        ada.move(crate, IN_THE_EAST);
        network.run(200);
        assertThat(east.holds(crate)).isTrue();

        if (modifies) {
            var unused = ada.modify(crate, new Attributes().at(130, 0, 0));
        } else {
            ada.move(crate, new Vec3(130, 0, 0));
        }
        network.run(11_000);
        network.heal();
        network.run(10_000);

        assertThat(heard(ada).disconnections()).isEmpty();
        assertThat(east.object(crate).orElseThrow().location()).isEqualTo(new Vec3(-70, 0, 0));
    }

    /** A late movement counts as the owner's claim, so the object can leave again before the owner hears that it came. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anObjectThatGoesToAndFroIsFollowedThoughTheNewsComesOutOfOrder(boolean plain) throws IOException {
        Host east = eastOf(west, new BubbleConfig());
        Participant ada = join(west, at("ada", 90).plain(plain));
        UUID crate = inject(ada, "crate", 100);
        Predicate<Datagram> newsFromTheEast = datagram -> datagram.from().equals(east.address())
                && datagram.carries(plain ? MessageType.HANDOVER_EVENT : MessageType.ENTITY_HANDOVER_EVENT);
        network.drop(newsFromTheEast.or(
                datagram -> datagram.to().equals(west.address()) && datagram.carries(MessageType.MOVEMENT_EVENT)));
        ada.move(crate, new Vec3(100, 0, 1));
        network.run(500);
        done(west.bubble().handOver(crate, east.bubble().id()));
        done(east.bubble().handOver(crate, west.bubble().id()));
        network.drop(newsFromTheEast);
        network.run(3000);
        done(west.bubble().handOver(crate, east.bubble().id()));
        network.onSend(datagram ->
                assertThat(datagram.carries(MessageType.EJECT_REQUEST)).isFalse());
        network.heal();
        network.run(10_000);

        done(ada.modify(crate, Attributes.named("box")));
        assertThat(east.object(crate).orElseThrow().name()).isEqualTo("box");
    }

    @Test
    void aLineSaidWhileTheAvatarIsBetweenBubblesIsSaidInTheNewOne() throws IOException {
        eastOf(west, new BubbleConfig());
        Participant bob = join(west, at("bob", 95));
        Participant ada = join(west, at("ada", 90));
        CompletableFuture<Void> left = new CompletableFuture<>();
        ada.addListener(event -> {
            if (event instanceof Event.HandedOver) {
                ada.say("from the east");
                var unused = ada.leave().thenRun(() -> left.complete(null));
            }
        });
        ada.move(ada.avatarId(), IN_THE_EAST);
        done(left);
        assertThat(heard(bob).chat()).containsExactly("from the east");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void linesThatCrossAHandoverAreSaidOnceAndInOrder(boolean plain) throws IOException {
        Host east = eastOf(west, new BubbleConfig());
        Participant bob = join(west, at("bob", 95));
        Participant ada = join(west, at("ada", 90).plain(plain));
        network.faults(0, 0, Duration.ofMillis(60));
        ada.move(ada.avatarId(), IN_THE_EAST);
        List<String> lines = IntStream.range(0, 200).mapToObj(i -> "line " + i).toList();
        for (String line : lines) {
            ada.say(line);
            network.run(5);
        }
        network.run(3000);
        assertThat(east.holds(ada.avatarId())).isTrue();
        done(ada.leave());
        assertThat(heard(bob).chat()).isEqualTo(lines);
        assertThat(heard(ada).of(Heard.Refused.class)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatWasInANeighbourThatDiesIsLost(boolean plain) throws IOException {
        Host east = eastOf(west, new BubbleConfig());
        Participant ada = join(west, at("ada", 90).plain(plain));
        UUID crate = sendEast(ada, east);
        network.remove(east.address());
        network.run(12_000);
        assertThat(List.of(ada.owns(crate), ada.isPlaced(crate))).containsExactly(true, false);
        CompletableFuture<Void> waiting = ada.modify(crate, Attributes.named("box"));

        network.run(4000);
        assertThat(heard(ada).of(Heard.Lost.class))
                .containsExactly(new Heard.Lost(
                        crate, "its bubble, mxp://127.0.0.1:" + east.address().getPort() + ", has stopped answering"));
        assertThat(ada.objects()).extracting(Snapshot::id).containsExactly(ada.avatarId());
        assertThatThrownBy(() -> ada.move(crate, Vec3.ZERO)).isInstanceOf(BadInputException.class);
        assertFails(waiting).isInstanceOf(NoAnswerException.class);

        network.run(4000);
        network.onSend(datagram ->
                assertThat(datagram.carries(MessageType.JOIN_REQUEST)).isFalse());
        network.run(20_000);
    }

    @Test
    void theAvatarGoesBackFromANeighbourThatDies() throws IOException {
        Host east = eastOf(west, new BubbleConfig());
        Participant ada = join(west, at("ada", 90));
        UUID crate = sendEast(ada, east);
        ada.move(ada.avatarId(), IN_THE_EAST);
        network.run(5000);
        network.remove(east.address());
        network.run(22_000);
        assertThat(west.holds(ada.avatarId())).isTrue();
        assertThat(ada.bubble().id()).isEqualTo(west.bubble().id());
        assertThat(heard(ada).of(Heard.Lost.class)).extracting(Heard.Lost::id).containsExactly(crate);
    }

    @Test
    void nothingIsLostWhileTheFaultMayBeInItsOwnNetwork() throws IOException {
        Host east = eastOf(west, new BubbleConfig());
        Participant ada = join(west, at("ada", 90));
        UUID crate = sendEast(ada, east);
        List<InetSocketAddress> bubbles = List.of(west.address(), east.address());
        network.partition((from, to) -> !bubbles.containsAll(List.of(from, to)));
        network.run(60_000);
        network.heal();
        network.run(10_000);
        assertThat(List.of(west.holds(ada.avatarId()), east.holds(crate))).containsOnly(true);
        assertThat(heard(ada).of(Heard.Lost.class)).isEmpty();
    }

    @Test
    void anObjectComesBackFromANeighbourThatRefusesItsOwner() throws IOException {
        eastOf(
                west,
                new BubbleConfig().authenticator((name, secret) -> CompletableFuture.completedFuture(Access.DENIED)));
        Participant ada = join(west, at("ada", 90));
        UUID crate = inject(ada, "crate", 90);
        ada.addListener(event -> {
            if (event instanceof Event.HandedOver) {
                ada.move(crate, new Vec3(80, 0, 0));
            }
        });
        ada.move(crate, IN_THE_EAST);
        network.run(1000);
        assertThat(heard(ada).disconnections()).singleElement().asString().contains("unauthorized");
        assertThat(west.object(crate).orElseThrow().location()).isEqualTo(new Vec3(80, 0, 0));
    }

    @Test
    void theReferencesNeighbourIsJoinedOnThePortBelowTheListedOne() throws IOException {
        ScriptedBubble target = scripted(ScriptedBubble.REFERENCE);
        Participant ada = handOver(target, "0.0.0.0", target.address.getPort() + 1);
        assertThat(target.received(Mxp.JoinRequest.class))
                .extracting(Mxp.JoinRequest::bubbleId)
                .containsExactly(target.id);
        assertThat(target.received(Mxp.ModifyRequest.class).get(0).object().location())
                .isEqualTo(new Vec3(-200, 0, 0));
        assertThat(ada.bubble().id()).isEqualTo(target.id);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 65_537})
    void aNeighbourWithNoUsablePortIsNotFollowedTo(int port) throws IOException {
        ScriptedBubble target = scripted(ScriptedBubble.REFERENCE);
        Participant ada = handOver(target, "localhost", port);
        assertThat(target.received).isEmpty();
        assertThat(ada.isPlaced(ada.avatarId())).isTrue();
        assertThat(heard(ada).of(Event.HandedOver.class)).isEmpty();
    }

    /** A foreign bubble hands the avatar to one that it lists at this address. */
    private Participant handOver(ScriptedBubble target, String address, int port) throws IOException {
        ScriptedBubble source = scripted(ScriptedBubble.REFERENCE);
        BubbleInfo listed = new BubbleInfo(target.id, "", "", Ids.NIL, address, port, new Vec3(200, 0, 0), 100, 100, 0);
        source.on(
                MessageType.LIST_BUBBLES_REQUEST,
                (list, id) -> source.send(new Mxp.ListBubblesResponse(List.of(listed))));
        source.on(
                MessageType.MODIFY_REQUEST, (claim, id) -> source.send(new Mxp.ModifyResponse(id, Failure.UNKNOWN_ID)));
        target.on(MessageType.MODIFY_REQUEST, (claim, id) -> target.send(new Mxp.ModifyResponse(id, Failure.NONE)));
        Participant ada = join(source, JoinOptions.as("ada"));
        source.send(new Mxp.HandoverEvent(
                source.id, target.id, ada.find(ada.avatarId()).orElseThrow().object()));
        network.run(500);
        return ada;
    }

    private UUID sendEast(Participant owner, Host east) throws IOException {
        UUID crate = inject(owner, "crate", 90);
        owner.move(crate, IN_THE_EAST);
        network.run(1000);
        assertThat(east.holds(crate)).isTrue();
        return crate;
    }
}
