package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.transport.Counter;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is let in, under which id, and what the log says of it. */
class AdmissionTest {
    private static final UUID THEIRS = new UUID(7, 7);
    private static final Vec3 EAST = new Vec3(1500, 0, 0);
    private static final BubbleInfo REFERENCE =
            new BubbleInfo(new UUID(9, 9), "ref", "", Ids.NIL, "127.0.0.1", 1254, EAST, 1000, 2000, 0);

    private final TestBubble stage = new TestBubble();

    private static Mxp.JoinRequest join(UUID avatarId, String name) {
        return new Mxp.JoinRequest(Ids.NIL, avatarId, "", "", name, "", 0, "", Program.PLAIN);
    }

    @Test
    void aPeerThatNeverFinishesOpeningIsDroppedWhateverElseItSends() {
        RawPeer peer = stage.raw();
        peer.transmit(
                peer.datagrams(MessageType.JOIN_REQUEST.code(), new byte[300]).get(0));
        peer.send(new Mxp.EjectRequest(THEIRS));
        stage.network.run(100);
        assertThat(stage.count(Counter.NO_SESSION))
                .as("messages dropped, and not kept")
                .isOne();

        stage.network.run(16_000);
        assertThat(stage.count(Counter.TIMEOUTS)).isOne();
    }

    @Test
    void aJoinWhosePasswordCheckNeverEndsIsDropped() {
        TestBubble slow = new TestBubble(new BubbleConfig().authenticator((name, secret) -> new CompletableFuture<>()));
        slow.raw().send(join(THEIRS, "ada"));
        slow.network.run(16_000);
        assertThat(slow.count(Counter.TIMEOUTS)).isOne();
    }

    @Test
    void aJoinWhoseAnswerWasLostIsLetInAgainAtOnce() {
        RawPeer first = stage.raw();
        first.acknowledges = false;
        first.send(join(THEIRS, "ada"));
        stage.network.run(100);
        RawPeer second = stage.raw();
        assertThat(second.ask(join(THEIRS, "ada"), Mxp.JoinResponse.class).failureCode())
                .isZero();
        assertThat(stage.bubble.status().participants())
                .map(BubbleStatus.Member::address)
                .containsExactly(second.address);
    }

    @Test
    void anIdIsKeptWhileItsHolderAnswersAndPassesOnWhenItDoesNot() {
        RawPeer first = stage.raw().enter(0);
        assertThat(stage.raw()
                        .ask(join(first.avatarId, "raw"), Mxp.JoinResponse.class)
                        .failureCode())
                .isEqualTo(Failure.RESERVED_ID);

        stage.network.remove(first.address);
        RawPeer restarted = stage.raw();
        restarted.send(join(first.avatarId, "raw"));
        stage.network.run(5500);
        assertThat(restarted.all(Mxp.JoinResponse.class))
                .map(Mxp.JoinResponse::failureCode)
                .containsExactly(0);
        assertThat(stage.log)
                .containsExactly("raw joined", "raw is joining again, and its last session has ended", "raw joined");
    }

    private static int handOver(TestBubble stage, UUID objectId, String identity) {
        RawPeer reference = stage.raw();
        reference.ask(new Mxp.AttachRequest(Ids.NIL, REFERENCE, Program.PLAIN), Mxp.AttachResponse.class);
        reference.ask(new Mxp.IdentifyRequest(THEIRS, "OpenId", identity), Mxp.IdentifyResponse.class);
        return reference
                .ask(
                        new Mxp.HandoverRequest(
                                REFERENCE.id(),
                                TestBubble.ID,
                                ObjectState.blank(objectId).withIdentity(objectId, 1, THEIRS)),
                        Mxp.HandoverResponse.class)
                .failureCode();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ada", "00000000000007000000000000000007"})
    void namingAnAvatarThatAPlainNeighbourHandedOverDoesNotGiveItsOwnersId(String ownersName) {
        UUID avatar = new UUID(1, 1);
        assertThat(handOver(stage, avatar, "ada")).isZero();
        assertThat(stage.raw().ask(join(avatar, "eve"), Mxp.JoinResponse.class).participantId())
                .isNotEqualTo(THEIRS);
        assertThat(stage.raw()
                        .ask(join(avatar, ownersName), Mxp.JoinResponse.class)
                        .participantId())
                .isEqualTo(THEIRS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theAvatarOfAnOwnerWithNoNameGivesItsIdOnlyWhereNamesNeedNoPassword(boolean open) {
        TestBubble guarded = open
                ? stage
                : new TestBubble(new BubbleConfig()
                        .authenticator((name, secret) -> CompletableFuture.completedFuture(Access.PARTICIPANT)));
        UUID avatar = new UUID(1, 1);
        assertThat(handOver(guarded, avatar, "00000000-0000-0700-0000-000000000007"))
                .isZero();
        assertThat(guarded.raw()
                        .ask(join(avatar, "anyone"), Mxp.JoinResponse.class)
                        .participantId()
                        .equals(THEIRS))
                .isEqualTo(open);
    }

    @Test
    void aPlainNeighbourCannotHandOverAParticipantsAvatar() {
        RawPeer victim = stage.raw();
        victim.join(Ids.NIL, "", "ada", "");
        assertThat(handOver(stage, victim.avatarId, "eve")).isEqualTo(Failure.RESERVED_ID);
    }

    @Test
    void aDetachDuringARedialHolds() throws IOException {
        TestBubble east = stage.neighbour(new BubbleConfig(), 1500);
        stage.network.partition((from, to) -> true);
        stage.network.run(6500);
        assertThat(stage.bubble.detach(east.bubble.id())).isTrue();
        stage.network.heal();
        stage.network.run(10_000);
        assertThat(stage.bubble.status().links()).isEmpty();
        assertThat(east.bubble.status().links()).isEmpty();
    }

    @Test
    void loopbackNeedsTheAllowListWhereItIsNotTrusted() {
        for (boolean listed : List.of(false, true)) {
            TestBubble proxied =
                    new TestBubble(new BubbleConfig().loopbackLinks(false).allowLinks(host -> listed));
            var unused =
                    proxied.bubble.attach(new InetSocketAddress(InetAddress.getLoopbackAddress(), 9), Ids.NIL, EAST);
            assertThat(proxied.raw()
                            .ask(new Mxp.AttachRequest(Ids.NIL, REFERENCE, Program.PLAIN), Mxp.AttachResponse.class)
                            .failureCode())
                    .isEqualTo(listed ? Failure.NONE : Failure.UNAUTHORIZED);
        }
    }

    @Test
    void aLinkThatNeverAnswersIsLoggedOnce() {
        InetSocketAddress nobody = new InetSocketAddress(InetAddress.getLoopbackAddress(), 9);
        var unused = stage.bubble.attach(nobody, Ids.NIL, EAST);
        stage.network.run(6000);
        assertThat(stage.log).containsExactly("the link to " + nobody + " gets no answer, and is tried until it does");
        stage.network.run(60_000);
        assertThat(stage.log).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNeighboursRestartIsLoggedAsOne(boolean sameId) throws IOException {
        TestBubble east = stage.neighbour(new BubbleConfig().name("east"), 1500);
        stage.network.run(1000);
        Bubble again = new Bubble(sameId ? new BubbleConfig().id(TestBubble.ID) : new BubbleConfig());
        stage.network.add(stage.address, again);
        stage.network.await(again.attach(east.address, Ids.NIL, EAST));
        stage.network.run(10_000);
        assertThat(east.log.subList(1, east.log.size()))
                .containsExactly(
                        "the link to bubble ended, because it has restarted", "linked to bubble (" + again.id() + ")");
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 0", "false, 9000", "true, 9000"})
    void theRestartOfADialledNeighbourIsNotLoggedAsSilence(boolean sameId, int downMillis) throws IOException {
        TestBubble east = stage.neighbour(new BubbleConfig().name("east"), 1500);
        stage.network.remove(east.address);
        stage.network.run(downMillis);
        Bubble again = new Bubble(new BubbleConfig().name("east").id(sameId ? east.bubble.id() : THEIRS));
        stage.network.add(east.address, again);
        stage.network.run(30_000);
        assertThat(stage.log.subList(1, stage.log.size()))
                .containsExactly(
                        "the link to east is down, and is tried again",
                        "east at " + east.address + " has restarted",
                        "linked to east (" + again.id() + ")");
    }

    @ParameterizedTest
    @ValueSource(ints = {6000, 30_000})
    void aBreakInThePathToADialledNeighbourIsLoggedAsSilence(int millis) throws IOException {
        TestBubble east = stage.neighbour(new BubbleConfig().name("east"), 1500);
        stage.network.partition((from, to) -> true);
        stage.network.run(millis);
        assertThat(stage.log).contains("the link to east is down, and is tried again");
        assertThat(stage.log.contains("the link to east fell silent")).isEqualTo(millis > 15_000);

        stage.network.heal();
        stage.network.run(30_000);
        assertThat(stage.log)
                .containsOnlyOnce("the link to east fell silent")
                .endsWith("linked to east (" + east.bubble.id() + ")")
                .noneMatch(line -> line.contains("restarted"));
    }

    @Test
    void aBubbleKeepsTheConfigurationThatItWasCreatedWith() {
        BubbleConfig config = new BubbleConfig().name("plaza");
        TestBubble plaza = new TestBubble(config);
        config.id(THEIRS)
                .name("other")
                .authenticator((name, secret) -> CompletableFuture.completedFuture(Access.DENIED));
        assertThat(plaza.bubble.id()).isEqualTo(TestBubble.ID);
        assertThat(plaza.raw().join(Ids.NIL, "plaza", "ada", "").failureCode()).isZero();
    }
}
