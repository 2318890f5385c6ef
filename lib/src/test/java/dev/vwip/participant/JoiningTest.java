package dev.vwip.participant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The handshake, and joining again. */
class JoiningTest extends ParticipantFixture {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itIsReadyWithItsAvatarInAndTheWorldInView(boolean plain) throws IOException {
        Host host = host(new BubbleConfig().name("lobby"));
        UUID crate = inject(join(host, "bob"), "crate", 3);
        Participant ada =
                start(host.address(), host.bubble().id(), JoinOptions.as("ada").plain(plain));
        assertThat(List.of(ada.isConnected(), ada.isExtended(), ada.id(), ada.roundTrip()))
                .containsExactly(false, false, Ids.NIL, Duration.ZERO);

        network.await(ada.ready());
        assertThat(ada.objects()).extracting(Snapshot::name).containsExactlyInAnyOrder("ada", "bob", "crate");
        assertThat(ada.find("crate").orElseThrow().id()).isEqualTo(crate);
        assertThat(host.object(ada.avatarId()).orElseThrow().ownerId()).isEqualTo(ada.id());
        assertThat(host.object(ada.avatarId()).orElseThrow().object().typeName())
                .isEqualTo("Avatar");
        assertThat(List.of(ada.isConnected(), ada.isExtended(), ada.bubble().name(), ada.identifier()))
                .containsExactly(true, !plain, "lobby", "ada");
        assertThat(ada.roundTrip()).isPositive();
        assertThat(heard(ada).all.get(0)).isEqualTo(new Event.Joined(ada.bubble(), !plain));
        assertThat(heard(ada).of(Event.SynchronizationBegan.class)).hasSize(1);
        assertThat(heard(ada).of(Event.SynchronizationEnded.class)).hasSize(1);
    }

    @Test
    void theJoinSaysWhatTheOptionsDo() throws IOException {
        ScriptedBubble bubble = scripted(ScriptedBubble.REFERENCE);
        UUID avatarId = new UUID(1, 2);
        join(
                bubble,
                JoinOptions.as("ada")
                        .secret("s")
                        .avatarId(avatarId)
                        .dotNetIds(true)
                        .plain(true)
                        .withoutAvatar());
        Mxp.JoinRequest join = bubble.received(Mxp.JoinRequest.class).get(0);
        assertThat(List.of(join.bubbleId(), join.avatarId(), join.identifier(), join.secret(), join.program()))
                .containsExactly(Ids.swapOrder(bubble.id), avatarId, "ada", "s", Program.PLAIN);
        assertThat(bubble.received).hasSize(1);
    }

    @Test
    void anIdentifierThatDoesNotFitIsRefusedAtOnce() {
        Host host = host();
        assertThatThrownBy(() -> start(host.address(), Ids.NIL, JoinOptions.as("x".repeat(33))))
                .isInstanceOf(BadInputException.class);
    }

    @Test
    void aFirstJoinThatIsNotAnsweredIsFinal() throws IOException {
        Host host = host();
        network.remove(host.address());
        Participant ada = start(host.address(), Ids.NIL, JoinOptions.as("ada"));
        assertThat(millisUntil(ada.closed())).isBetween(5000L, 5100L);
        assertFails(ada.ready()).isInstanceOf(NoAnswerException.class).hasMessageStartingWith("no answer from mxp://");
        assertFails(ada.examine(Ids.NIL)).hasMessageContaining("has given up: no answer from");
        assertThat(heard(ada).all).isEmpty();
    }

    @Test
    void aRefusedJoinHasTheBubblesWords() throws IOException {
        ScriptedBubble bubble = scripted(Program.EXTENDED);
        bubble.on(MessageType.JOIN_REQUEST, (join, id) -> {
            bubble.send(new Extension.Refusal(id, "banned until noon"));
            bubble.answerJoin(id, Failure.BANNED_ID);
        });
        Participant ada = start(bubble.address, bubble.id, JoinOptions.as("ada"));
        assertFails(ada.ready()).hasMessageEndingWith("was refused: banned id (code 4): banned until noon");
        network.await(ada.closed());
        assertThat(bubble.received).hasSize(1);
    }

    @Test
    void aWrongBubbleIdIsFinalAtFirst() {
        Participant ada = start(host().address(), new UUID(1, 1), JoinOptions.as("ada"));
        assertFails(ada.ready()).isInstanceOf(RefusedException.class).hasMessageContaining("no such bubble");
    }

    @Test
    void aRefusedAvatarEndsIt() throws IOException {
        Host host = host(limited(10, 100));
        Participant ada = start(
                host.address(),
                Ids.NIL,
                JoinOptions.as("ada").avatar(new Attributes().payload(Payload.text("x".repeat(200)))));
        assertFails(ada.ready()).hasMessageStartingWith("injecting the avatar was refused");
        done(ada.closed());
        assertThat(host.bubble().status().participants()).isEmpty();
    }

    @Test
    void anAvatarThatIsNeverAnsweredEndsIt() {
        ScriptedBubble bubble = scripted(Program.EXTENDED).on(MessageType.INJECT_REQUEST, (inject, id) -> {});
        assertFails(start(bubble.address, bubble.id, JoinOptions.as("ada")).ready())
                .hasMessage("injecting the avatar got no answer in 15 s");
    }

    @Test
    void aBubbleThatKeepsDroppingItBeforeItIsReadyEndsIt() {
        ScriptedBubble bubble = scripted(Program.EXTENDED);
        bubble.on(MessageType.INJECT_REQUEST, (inject, id) -> bubble.send(new Mxp.LeaveRequest()));
        assertFails(start(bubble.address, bubble.id, JoinOptions.as("ada")).ready())
                .hasMessageEndingWith("the bubble took its leave");
        assertThat(bubble.received(Mxp.JoinRequest.class)).hasSize(3);
    }

    @Test
    void aForeignBubbleThatNeverSynchronisesIsWaitedForThreeSeconds() throws IOException {
        ScriptedBubble bubble = scripted(ScriptedBubble.REFERENCE);
        assertThat(millisUntil(
                        start(bubble.address, bubble.id, JoinOptions.as("ada")).ready()))
                .isBetween(3000L, 3100L);
    }

    @Test
    void whatOvertakesTheWelcomeIsToldAfterIt() throws IOException {
        ScriptedBubble bubble = scripted(ScriptedBubble.REFERENCE);
        bubble.on(MessageType.JOIN_REQUEST, (join, id) -> {
            bubble.show(ObjectState.blank(new UUID(1, 1)), Ids.NIL);
            bubble.answerJoin(id, Failure.NONE);
        });
        Participant ada = join(bubble, JoinOptions.as("ada").withoutAvatar());
        assertThat(heard(ada).all).hasExactlyElementsOfTypes(Event.Joined.class, Event.Appeared.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterARestartItJoinsAndInjectsAgainWithWhatChangedMeanwhile(boolean plain) throws IOException {
        Host host = host();
        Participant ada = join(host, JoinOptions.as("ada").plain(plain));
        UUID crate = inject(ada, "crate", 3);
        network.remove(host.address());
        network.run(6000);
        assertThat(heard(ada).disconnections()).containsExactly("the bubble stopped answering");
        assertThat(List.of(ada.isConnected(), ada.owns(crate), ada.isPlaced(crate)))
                .containsExactly(false, true, false);
        assertThatThrownBy(() -> ada.say("anyone?")).isInstanceOf(UncheckedIOException.class);
        assertFails(ada.sayConfirmed("anyone?", 0)).hasMessageEndingWith("is not connected");
        assertFails(ada.neighbours()).hasMessageEndingWith("is not connected");

        network.run(60_000);
        ada.move(crate, new Vec3(7, 0, 0));
        CompletableFuture<Void> renamed = ada.modify(crate, Attributes.named("box"));
        Host again = restart(host, new BubbleConfig());
        done(renamed);
        assertThat(again.object(crate).orElseThrow().location()).isEqualTo(new Vec3(7, 0, 0));
        assertThat(again.object(crate).orElseThrow().name()).isEqualTo("box");
        assertThat(ada.isPlaced(crate)).isTrue();
        assertThat(ada.bubble().id()).isEqualTo(again.bubble().id());
        assertThat(heard(ada).disconnections()).hasSize(1);
        assertThat(heard(ada).of(Heard.Lost.class)).isEmpty();
    }

    @Test
    void aBubblesLeaveIsAnsweredAndItsReasonTold() throws IOException {
        ScriptedBubble bubble = scripted(Program.EXTENDED);
        Participant ada = join(bubble, JoinOptions.as("ada").rejoin(false));
        CompletableFuture<Snapshot> unanswered = ada.examine(ada.avatarId());
        bubble.send(new Extension.Refusal(0, "too loud"));
        int leave = bubble.send(new Mxp.LeaveRequest());
        done(ada.closed());
        assertThat(heard(ada).disconnections()).containsExactly("the bubble took its leave: too loud");
        assertThat(bubble.received).contains(new Mxp.LeaveResponse(leave, Failure.NONE));
        assertFails(unanswered).isInstanceOf(NoAnswerException.class).hasMessageEndingWith("too loud");
        assertThat(bubble.received(Mxp.JoinRequest.class)).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"3, 10, 0", "1, 2, 2"})
    void aRejoinIsRetriedSoonIfItsIdIsReservedAndElseToldAndRetriedSlowly(int code, int tries, int told)
            throws IOException {
        ScriptedBubble bubble = scripted(Program.EXTENDED);
        Participant ada = join(bubble, JoinOptions.as("ada"));
        bubble.on(MessageType.JOIN_REQUEST, (join, id) -> bubble.answerJoin(id, code));
        bubble.send(new Mxp.LeaveRequest());
        network.run(3200);
        assertThat(bubble.received(Mxp.JoinRequest.class)).hasSize(1 + tries);
        assertThat(heard(ada).disconnections()).hasSize(1 + told);
        assertThat(ada.closed()).isNotDone();
    }

    @Test
    void aForeignBubbleIsAskedForByItsIdAndThenByNone() throws IOException {
        ScriptedBubble bubble = scripted(ScriptedBubble.REFERENCE);
        Participant ada = join(bubble, JoinOptions.as("ada").withoutAvatar());
        bubble.on(
                MessageType.JOIN_REQUEST,
                (join, id) -> bubble.answerJoin(
                        id, ((Mxp.JoinRequest) join).bubbleId().equals(Ids.NIL) ? Failure.NONE : Failure.UNKNOWN_ID));
        bubble.send(new Mxp.LeaveRequest());
        network.run(1000);
        assertThat(bubble.received(Mxp.JoinRequest.class))
                .extracting(Mxp.JoinRequest::bubbleId)
                .containsExactly(bubble.id, bubble.id, Ids.NIL);
        assertThat(ada.isConnected()).isTrue();
        assertThat(heard(ada).disconnections()).hasSize(1);
    }
}
