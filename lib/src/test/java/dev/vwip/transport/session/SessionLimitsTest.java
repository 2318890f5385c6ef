package dev.vwip.transport.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionLimitsTest extends SessionPair {
    private void sendLines(int lines) {
        IntStream.range(0, lines).forEach(number -> client.send(1, number, 1000, Order.LANE));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aPausedPeerGetsTwoDatagramsASecondThroughAndLosesNothing(int extension) {
        connect(1, extension);
        server.session.pauseUntil(network.now() + Duration.ofSeconds(20).toNanos());

        sendLines(100);
        network.run(19_000);
        assertThat(server.actions).hasSizeBetween(10, 45);
        network.run(10_000);

        assertThat(client.end).isNull();
        assertThat(server.actions)
                .map(action -> (int) action.radius())
                .isEqualTo(IntStream.range(0, 100).boxed().toList());
    }

    @Test
    void whatIsHeldIsCountedUntilItIsDelivered() {
        connect(1, 2);
        network.drop(datagram -> datagram.from().equals(serverAddress));

        client.send(1, 1, 100_000, Order.LANE);
        network.run(50);
        assertThat(client.sessions.heldBytes()).isBetween(100_000L, 130_000L).isEqualTo(client.session.heldBytes());
        assertThat(server.sessions.heldBytes()).isPositive();
        network.heal();
        network.run(3000);

        assertThat(server.actions).hasSize(1);
        assertThat(client.sessions.heldBytes() + server.sessions.heldBytes()).isZero();
    }

    @Test
    void theSessionThatFillsANodesIncomingBytesIsEnded() {
        connect(1, 2);
        server.sessions.limitIncoming(100_000);

        client.send(1, 1, 40_000, Order.LANE);
        network.run(500);
        assertThat(server.end).isNull();
        client.send(1, 2, 110_000, Order.LANE);
        network.run(500);

        assertThat(server.actions).hasSize(1);
        assertThat(server.end).isEqualTo(Session.End.OVERFULL);
        assertThat(server.sessions.heldBytes()).isZero();
    }

    @Test
    void aPeerThatHasNotBeenLetInMayHoldLittle() {
        open(1);

        client.send(1, 1, 10_000, Order.LANE);
        network.run(1000);

        assertThat(server.actions).isEmpty();
        assertThat(server.end).isEqualTo(Session.End.OVERFULL);
    }

    @Test
    void keepalivesDoNotHoldASessionThatIsNeverLetIn() {
        open(1);
        client.session.establish(0);

        network.run(14_000);
        assertThat(server.end).isNull();
        network.run(4500);

        assertThat(server.end).isEqualTo(Session.End.SILENCE);
    }
}
