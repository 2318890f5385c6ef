package dev.vwip.participant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaving drains what was given or counts what was lost, and no future is left open. */
class LeavingTest extends ParticipantFixture {
    private final Host host = host();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyLineArrivesThoughTheSenderLeavesAtOnce(boolean plain) throws IOException {
        Participant bob = join(host, "bob");
        Participant ada = join(host, JoinOptions.as("ada").plain(plain));
        network.faults(0.1, 0.05, Duration.ofMillis(100));
        List<String> lines = IntStream.range(0, 1000).mapToObj(i -> "line " + i).toList();
        lines.forEach(ada::say);
        network.await(ada.leave());
        network.run(20_000);
        assertThat(heard(bob).chat()).isEqualTo(lines);
    }

    @Test
    void queuedRequestsAreCarriedOutFirst() throws IOException {
        Participant bob = join(host, "bob");
        Participant ada = join(host, "ada");
        UUID id = new UUID(1, 1);
        List<CompletableFuture<?>> calls =
                new ArrayList<>(List.of(ada.inject(new Attributes().id(id)), ada.neighbours()));
        IntStream.range(0, 20).forEach(i -> calls.add(ada.modify(id, Attributes.named("name " + i))));
        done(ada.leave());
        assertThat(calls).allSatisfy(call -> assertThat(call).isCompleted());
        assertThat(heard(bob).of(Event.Modified.class)).hasSize(20);
        assertThat(bob.objects()).extracting(Snapshot::name).containsExactly("bob");
        assertThat(heard(ada).disconnections()).isEmpty();
    }

    @Test
    void whatADeadBubbleNeverGotIsCounted() throws IOException {
        Participant ada = join(host, "ada");
        done(ada.sayConfirmed("arrives", 0));
        network.remove(host.address());
        ada.say("one");
        List<CompletableFuture<?>> calls = List.of(
                ada.sayConfirmed("two", 0),
                ada.modify(ada.avatarId(), Attributes.named("three")),
                ada.modify(ada.avatarId(), Attributes.named("four")),
                ada.examine(ada.avatarId()));
        CompletableFuture<Void> left = ada.leave();
        assertThat(millisUntil(left)).isLessThan(5500);
        assertFails(left)
                .isInstanceOfSatisfying(
                        UndeliveredException.class,
                        lost -> assertThat(lost.count()).isEqualTo(5))
                .hasMessage("5 messages were not delivered");
        calls.forEach(call -> assertFails(call).isInstanceOf(NoAnswerException.class));
        assertThat(ada.closed()).isCompleted();
        assertThat(heard(ada).disconnections()).containsExactly("the bubble stopped answering");
    }

    @Test
    void aLineLostInAnEarlierBreakIsCountedUnlessAFutureToldOfIt() throws IOException {
        Participant ada = join(host, "ada");
        cut(ada, host.address());
        ada.say("lost");
        assertFails(ada.sayConfirmed("lost, and told", 0)).hasMessageContaining("the bubble stopped answering");
        network.heal();
        network.run(5000);
        assertThat(ada.isConnected()).isTrue();
        assertFails(ada.leave()).hasMessage("1 message was not delivered");
    }

    @ParameterizedTest
    @CsvSource({"0, 1500", "60, 5000"})
    void aLeaveThatIsNotAcknowledgedIsTold(int patienceSeconds, long millis) throws IOException {
        JoinOptions options = JoinOptions.as("ada");
        Participant ada =
                join(host, patienceSeconds == 0 ? options : options.farewell(Duration.ofSeconds(patienceSeconds)));
        network.remove(host.address());
        CompletableFuture<Void> left = ada.leave();
        assertThat(millisUntil(left)).isBetween(millis - 200, millis + 100);
        assertThat(left).isCompleted();
        assertThat(heard(ada).disconnections()).containsExactly("the bubble did not answer the leave");
    }

    @Test
    void anAcknowledgedLeaveNeedsNoAnswer() throws IOException {
        ScriptedBubble bubble = scripted(Program.EXTENDED).on(MessageType.LEAVE_REQUEST, (leave, id) -> {});
        Participant ada = join(bubble, JoinOptions.as("ada"));
        assertThat(millisUntil(ada.leave())).isBetween(500L, 600L);
        assertThat(heard(ada).disconnections()).isEmpty();
    }

    @Test
    void anotherParticipantsAnswerIsNotWaitedFor() throws IOException {
        Participant bob = join(host, "bob");
        Participant ada = join(host, "ada");
        CompletableFuture<Interaction> unanswered = ada.interact(bob.avatarId(), "poke", Payload.NONE);
        CompletableFuture<Void> left = ada.leave();
        assertThat(millisUntil(left)).isLessThan(100);
        assertThat(left).isCompleted();
        assertFails(unanswered).isInstanceOf(NoAnswerException.class);
        network.run(100);
        assertThat(heard(bob).of(Event.Interacted.class)).hasSize(1);
    }

    @Test
    void afterwardsEveryCallFailsAtOnce() throws IOException {
        Participant ada = join(host, "ada");
        UUID id = ada.avatarId();
        done(ada.leave());
        assertThat(List.of(
                        ada.inject(new Attributes()),
                        ada.modify(id, new Attributes()),
                        ada.eject(id),
                        ada.examine(id),
                        ada.interact(id, "poke", Payload.NONE),
                        ada.neighbours(),
                        ada.sayConfirmed("hello", 0)))
                .allSatisfy(call -> assertThat(call).isCompletedExceptionally());
        assertThatThrownBy(() -> ada.move(id, Vec3.ZERO)).hasRootCauseMessage("the participant has left");
        assertThatThrownBy(() -> ada.say("hello")).isInstanceOf(UncheckedIOException.class);
        assertThat(List.of(ada.leave(), ada.writable()))
                .allSatisfy(call -> assertThat(call).isCompleted());
        assertThat(ada.objects()).isEmpty();
        assertThat(ada.owns(id)).isFalse();
    }

    @Test
    void anInjectionThatWaitsForAnEjectionEndsToo() throws IOException {
        Participant ada = join(host, JoinOptions.as("ada").rejoin(false));
        UUID crate = inject(ada, "crate", 1);
        network.remove(host.address());
        List<CompletableFuture<?>> calls = List.of(ada.eject(crate), ada.inject(new Attributes().id(crate)));
        done(ada.closed());
        assertThat(calls).allSatisfy(call -> assertThat(call).isCompletedExceptionally());
        assertThat(ada.objects()).isEmpty();
    }

    @Test
    void leavingBeforeTheWelcomeFailsReady() throws IOException {
        network.remove(host.address());
        Participant ada = start(host.address(), Ids.NIL, JoinOptions.as("ada"));
        network.run(100);
        assertThat(millisUntil(ada.leave())).isLessThan(10);
        assertFails(ada.ready()).hasMessage("the participant left before it was ready");
    }
}
