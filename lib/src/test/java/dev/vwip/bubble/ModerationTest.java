package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.moderation.Sanction;
import dev.vwip.bubble.moderation.SanctionFuzzer;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Payload;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModerationTest {
    private static final Authenticator ROLES = (name, secret) ->
            CompletableFuture.completedFuture(name.equals("janitor") ? Access.DAEMON : Access.PARTICIPANT);

    private final SimulatedNetwork network = new SimulatedNetwork(1);
    private final StoredBubble host = new StoredBubble(network, 1, () -> new BubbleConfig().authenticator(ROLES));

    private String ask(Participant asker, String name, String user, String reason, Duration length) throws IOException {
        return network.await(asker.interact(Ids.NIL, name, new Sanction(user, reason, length).toPayload()))
                .payload()
                .asText()
                .orElseThrow();
    }

    private List<String> present() {
        return host.bubble.status().participants().stream()
                .map(BubbleStatus.Member::identifier)
                .toList();
    }

    @Test
    void aKickEndsEverySessionOfAUserWhoIsToldWhyAndComesBackOnlyByChoice() throws IOException {
        List<Event> heard = new ArrayList<>();
        Participant eve = host.join(JoinOptions.as("eve").listener(heard::add));
        Participant twin = host.join("eve");
        UUID kept = host.inject(eve);
        Participant janitor = host.join("janitor");

        assertThat(ask(janitor, Sanction.KICK, "eve", "too loud", null))
                .isEqualTo("kicked eve, which ended 2 sessions");
        network.run(10_000);

        assertThat(present()).containsExactly("janitor");
        assertThat(List.of(eve.closed(), twin.closed())).allMatch(CompletableFuture::isDone);
        assertThat(heard)
                .filteredOn(Event.Disconnected.class::isInstance)
                .extracting(event -> ((Event.Disconnected) event).reason())
                .containsExactly("the bubble took its leave: kicked: too loud");
        assertThat(janitor.find(eve.avatarId())).isEmpty();
        assertThat(host.log).contains("eve was kicked: too loud");
        assertThat(host.join("eve").owns(kept)).isTrue();
    }

    @Test
    void aPeerThatIgnoresAKickIsCutOffAllTheSame() throws IOException {
        TestBubble open = new TestBubble();
        Participant eve = open.join("eve", 0);
        open.network.remove(open.bubble.status().participants().get(0).address());

        assertThat(open.network.await(open.bubble.kick("eve", ""))).isEqualTo(1);
        open.network.run(2100);

        assertThat(open.holds(eve.avatarId())).isFalse();
        assertThat(open.log).contains("eve was kicked");
    }

    @Test
    void whatAKickedPeerAsksOnItsWayOutIsNotDone() throws IOException {
        Participant eve = host.join("eve");
        var unusedKick = host.bubble.kick("eve", "");
        var unused = eve.inject(TestBubble.crate().persistent(true));
        network.run(3000);

        assertThat(host.bubble.objects()).isEmpty();
    }

    @Test
    void aBanOutlastsARestartUntilItIsLifted() throws IOException {
        Participant eve = host.join("eve");
        ask(host.join("janitor"), Sanction.BAN, "eve", "spam", null);
        host.restart();
        network.run(20_000);

        assertThat(eve.isConnected()).isFalse();
        assertThatThrownBy(() -> host.join("eve"))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("banned: spam");
        assertThat(ask(host.join("janitor"), Sanction.UNBAN, "eve", "", null)).isEqualTo("unbanned eve");
        host.restart();
        assertThat(host.join("eve").isConnected()).isTrue();
    }

    @Test
    void aBanOfSomebodyAbsentRunsOut() throws IOException {
        ask(host.join("janitor"), Sanction.BAN, "eve", "", Duration.ofSeconds(30));
        network.run(29_000);
        assertThatThrownBy(() -> host.join("eve")).hasMessageContaining("banned until ");
        network.run(1000);
        assertThat(host.join("eve").isConnected()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {Sanction.KICK, Sanction.BAN, Sanction.UNBAN})
    void onlyADaemonMay(String name) throws IOException {
        host.join("bob");
        Participant eve = host.join("eve");

        assertThatThrownBy(() -> ask(eve, name, "bob", "", null)).hasMessageContaining("only a daemon may");
        network.run(3000);
        assertThat(present()).containsExactly("bob", "eve");
    }

    @Test
    void whatWouldDoNothingOrLockTheDaemonOutIsRefused() throws IOException {
        Participant janitor = host.join("janitor");

        assertThatThrownBy(() -> ask(janitor, Sanction.KICK, "eve", "", null))
                .hasMessageContaining("'eve' is not in this bubble");
        assertThatThrownBy(() -> ask(janitor, Sanction.UNBAN, "eve", "", null))
                .hasMessageContaining("'eve' is not banned");
        assertThatThrownBy(() -> ask(janitor, Sanction.BAN, "janitor", "", null))
                .hasMessageContaining("itself");
    }

    @Test
    void aDamagedPayloadIsReadOrRefused() {
        byte[] sample =
                new Sanction("eve", "spam", Duration.ofHours(1)).toPayload().data();
        Mutations.of(sample, 2000).forEach(SanctionFuzzer::fuzzerTestOneInput);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "eve",
                "{}",
                "{\"user\":\"eve\",\"ms\":\"1h\"}",
                "{\"user\":\"eve\",\"ms\":-1}",
                "{\"user\":\"eve\",\"ms\":9223372036854775807}",
                "{\"user\":\"eve\",\"seconds\":5}"
            })
    void aMalformedBanBansNobody(String json) throws IOException {
        Participant janitor = host.join("janitor");

        assertThatThrownBy(() -> network.await(janitor.interact(Ids.NIL, Sanction.BAN, Payload.text(json))))
                .isInstanceOf(RefusedException.class);
        assertThat(host.join("eve").isConnected()).isTrue();
    }
}
