package dev.vwip.participant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Actions, interactions, telemetry and the backlog. */
class ActionsTest extends ParticipantFixture {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anActionReachesOthersWithItsSourceAndOwner(boolean plain) throws IOException {
        Host host = host();
        Participant ada = join(host, JoinOptions.as("ada").plain(plain));
        Participant bob = join(host, JoinOptions.as("bob").plain(plain));
        assertThat(millisUntil(ada.animateConfirmed(ada.avatarId(), "wave"))).isLessThan(50);
        ada.animate(ada.avatarId(), "bow");
        network.run(100);
        assertThat(heard(bob).of(Event.Acted.class))
                .extracting(acted -> List.of(
                        acted.animation().orElseThrow(),
                        acted.ownerId(),
                        acted.source().name()))
                .containsExactly(List.of("wave", ada.id(), "ada"), List.of("bow", ada.id(), "ada"));
        assertThat(heard(bob).chat()).isEmpty();
    }

    @Test
    void aRefusedActionFailsItsFutureOrElseIsToldAndCounted() throws IOException {
        Participant ada = join(host(limited(10, 100)), "ada");
        assertFails(ada.sayConfirmed("x".repeat(200), 0))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("100 bytes");
        assertThat(heard(ada).of(Heard.Refused.class)).isEmpty();

        ada.say("x".repeat(200));
        ada.say("short");
        assertFails(ada.leave()).hasMessage("1 message was not delivered");
        assertThat(heard(ada).of(Heard.Refused.class))
                .singleElement()
                .asString()
                .contains("100 bytes");
    }

    @Test
    void anActionThroughAnothersObjectIsRefused() throws IOException {
        Host host = host();
        Participant bob = join(host, "bob");
        assertFails(join(host, "ada").actConfirmed(bob.avatarId(), "wave", 0, Payload.NONE))
                .hasMessageContaining("belongs to another participant");
    }

    @Test
    void whatCannotBeSentThrows() throws IOException {
        Host host = host();
        Participant bare = join(host, JoinOptions.as("bare").withoutAvatar());
        Participant ada = join(host, JoinOptions.as("ada").plain(true));
        UUID id = ada.avatarId();
        assertThatThrownBy(() -> bare.say("hello")).hasMessage("the participant has no avatar");
        assertThatThrownBy(() -> ada.say("hello", Float.NaN)).hasMessageContaining("NaN");
        assertThatThrownBy(() -> ada.act(id, "x".repeat(21), 0, Payload.NONE)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> ada.transmit(id, "voice", 0, new byte[1])).hasMessageContaining("need the extension");
        assertThatThrownBy(() -> bare.transmit(id, "voice", 0, new byte[1201])).hasMessageContaining("1200 bytes");
        assertThatThrownBy(() -> bare.transmit(id, "voice", 0, new byte[1200])).hasMessageContaining("not in view");
        assertThat(millisUntil(ada.leave())).isLessThan(100);
    }

    @Test
    void anActionWaitsUntilItsObjectIsIn() throws IOException {
        Host host = host(limited(2, 100));
        Participant bob = join(host, "bob");
        Participant ada = join(host, "ada");
        UUID taken = new UUID(1, 1);
        UUID refused = new UUID(2, 2);
        var unused = ada.inject(new Attributes().id(taken));
        done(ada.animateConfirmed(taken, "open"));
        assertThat(heard(bob).of(Event.Acted.class)).hasSize(1);
        unused = ada.inject(new Attributes().id(refused));
        assertFails(ada.animateConfirmed(refused, "open")).hasMessageStartingWith("INJECT was refused");
    }

    @Test
    void onAPlainConnectionAnActionThatIsNeverEchoedFails() throws IOException {
        Participant ada = join(host(limited(10, 100)), JoinOptions.as("ada").plain(true));
        CompletableFuture<Void> refused = ada.sayConfirmed("x".repeat(200), 0);
        done(ada.sayConfirmed("short", 0));
        assertFails(refused).hasMessage("the action Chat got no answer in 15 s");
    }

    @Test
    void aDaemonActsThroughWhatItDoesNotSee() throws IOException {
        Host host = host(
                new BubbleConfig().authenticator((name, secret) -> CompletableFuture.completedFuture(Access.DAEMON)));
        Participant bob = join(host, "bob");
        done(join(host, JoinOptions.as("root").withoutAvatar()).animateConfirmed(bob.avatarId(), "wave"));
        assertThat(heard(bob).of(Event.Acted.class)).hasSize(1);
    }

    @Test
    void aForeignBubbleIsSentARadiusAndNeedsOnlyToAcknowledge() throws IOException {
        ScriptedBubble bubble = scripted(ScriptedBubble.REFERENCE);
        Participant ada = join(bubble, JoinOptions.as("ada"));
        ada.say("near", 5);
        assertThat(millisUntil(ada.sayConfirmed("far", 0))).isLessThan(50);
        assertThat(bubble.received(Mxp.ActionEvent.class))
                .extracting(Mxp.ActionEvent::radius)
                .containsExactly(5f, 250f);
    }

    @Test
    void anEventLoopIsNeverBlockedAndIsRefusedBeforeItsSessionIsLost() throws IOException {
        Participant ada = join(host(), "ada");
        String line = "x".repeat(200_000);
        ada.say(line);
        assertThat(ada.writable()).isCompleted();
        ada.say(line);
        CompletableFuture<Void> writable = ada.writable();
        assertThat(writable).isNotDone();
        network.await(writable);
        assertThat(heard(ada).chat()).hasSize(1);

        AtomicInteger taken = new AtomicInteger();
        assertThatThrownBy(() -> IntStream.range(0, 400).forEach(i -> {
                    ada.say(line);
                    taken.incrementAndGet();
                }))
                .hasMessageContaining("nothing more can be sent yet");
        assertThat(taken.get()).isBetween(160, 170);
        assertFails(ada.examine(ada.avatarId())).hasMessageContaining("nothing more can be sent yet");
        network.run(300);
        assertThat(ada.isConnected()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInteractionIsAnsweredOrRefused(boolean plain) throws IOException {
        Host host = host();
        Participant bob = join(host, JoinOptions.as("bob").plain(plain));
        Participant ada = join(host, JoinOptions.as("ada").plain(plain));
        CompletableFuture<Interaction> first = ada.interact(bob.avatarId(), "ask", Payload.text("why?"));
        CompletableFuture<Interaction> second = ada.interact(bob.avatarId(), "ask", Payload.NONE);
        network.run(100);
        List<Event.Interacted> asked = heard(bob).of(Event.Interacted.class);
        assertThat(asked.get(0).interaction().sourceObjectId()).isEqualTo(ada.avatarId());
        asked.get(1).answer().send(Failure.UNSUPPORTED, "no", Payload.NONE);
        asked.get(0).answer().send(Failure.NONE, "reply", Payload.text("because"));
        assertThat(done(first).payload().asText()).contains("because");
        assertFails(second)
                .isInstanceOfSatisfying(
                        RefusedException.class, no -> assertThat(no.code()).isEqualTo(Failure.UNSUPPORTED));
    }

    @Test
    void theReferencesAnswersGoToTheOldestInteractionWithTheirSource() throws IOException {
        ScriptedBubble bubble = scripted(ScriptedBubble.REFERENCE);
        Participant ada = join(bubble, JoinOptions.as("ada"));
        CompletableFuture<Snapshot> unrelated = ada.examine(new UUID(1, 1));
        network.run(100);
        int collidingId = bubble.lastMessageId();
        CompletableFuture<Interaction> other = ada.interact(new UUID(2, 2), "other", Payload.NONE);
        network.run(100);
        bubble.on(MessageType.INTERACT_REQUEST, (request, id) -> {
            Interaction asked = ((Mxp.InteractRequest) request).interaction();
            bubble.send(new Mxp.InteractResponse(collidingId, Failure.NONE, asked.reply(asked.name(), Payload.NONE)));
        });
        CompletableFuture<Interaction> first = ada.interact(new UUID(1, 1), "first", Payload.NONE);
        CompletableFuture<Interaction> second = ada.interact(new UUID(1, 1), "second", Payload.NONE);
        assertThat(List.of(done(first).name(), done(second).name())).containsExactly("first", "second");
        assertThat(List.of(unrelated, other)).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void aRequestThatArrivedAndIsNotAnsweredTimesOut() throws IOException {
        Participant ada = join(scripted(Program.EXTENDED), JoinOptions.as("ada"));
        CompletableFuture<Snapshot> examined = ada.examine(ada.avatarId());
        assertThat(millisUntil(examined)).isBetween(15_000L, 15_200L);
        assertFails(examined).hasMessage("EXAMINE got no answer in 15 s");
    }

    @Test
    void anAnswerOfTheWrongTypeFailsItsRequest() throws IOException {
        ScriptedBubble bubble = scripted(Program.EXTENDED);
        bubble.on(MessageType.EXAMINE_REQUEST, (request, id) -> bubble.send(new Mxp.EjectResponse(id, Failure.NONE)));
        assertFails(join(bubble, JoinOptions.as("ada")).examine(Ids.NIL))
                .hasMessage("the bubble answered with a EJECT_RESPONSE");
    }

    @Test
    void telemetryIsNumberedBySourceAndChannel() throws IOException {
        Host host = host();
        Participant bob = join(host, "bob");
        Participant ada = join(host, "ada");
        UUID radio = inject(ada, "radio", 1);
        ada.transmit(ada.avatarId(), "voice", 0, new byte[] {1});
        ada.transmit(ada.avatarId(), "face", 0, new byte[] {2});
        ada.transmit(radio, "voice", 0, new byte[] {3});
        ada.transmit(ada.avatarId(), "voice", 0, new byte[] {4});
        network.run(100);
        assertThat(heard(bob).of(Event.Telemetry.class))
                .extracting(frame ->
                        frame.source().name() + " " + frame.channel() + frame.sequence() + " " + frame.data()[0])
                .containsExactly("ada voice1 1", "ada face1 2", "radio voice1 3", "ada voice2 4");
    }

    @Test
    void theNumberingOfASourceThatIsGoneIsForgotten() throws IOException {
        Host host = host();
        Participant bob = join(host, "bob");
        Participant ada = join(host, "ada");
        for (int i = 0; i <= 40; i++) {
            UUID id = done(ada.inject(new Attributes().id(new UUID(1, i % 40)))).id();
            ada.transmit(id, "voice", 0, new byte[1]);
            ada.transmit(ada.avatarId(), "face", 0, new byte[1]);
            network.run(50);
            done(ada.eject(id));
        }
        assertThat(heard(bob).of(Event.Telemetry.class))
                .extracting(frame -> frame.channel() + frame.sequence())
                .endsWith("voice1", "face41");
    }

    @Test
    void aThrottleReachesTheBubble() throws IOException {
        List<Boolean> throttles = new ArrayList<>();
        Participant ada = join(host(), "ada");
        network.onDelivery(datagram -> throttles.add(datagram.carries(MessageType.THROTTLE)));
        ada.throttle(1000);
        network.run(100);
        assertThat(throttles).containsOnlyOnce(true);
    }
}
