package dev.vwip.transport.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoamingTest extends SessionPair {
    private static final InetSocketAddress STRANGER = new InetSocketAddress("127.0.0.9", 999);

    private final List<SimulatedNetwork.Datagram> sent = new ArrayList<>();

    private void watch(int extension) {
        connect(1, extension);
        network.onSend(sent::add);
        client.send(1, 1, 1, Order.LANE);
        network.run(100);
    }

    private byte[] firstWith(MessageType type) {
        return sent.stream()
                .filter(datagram -> datagram.carries(type))
                .findFirst()
                .orElseThrow()
                .bytes();
    }

    private void fromStranger(byte[] datagram) {
        network.transmit(new SimulatedNetwork.Datagram(STRANGER, serverAddress, datagram));
        network.run(30);
    }

    @Test
    void aCopyOfADatagramFromElsewhereMovesNothingAndIsNotAmplified() {
        watch(2);
        InetSocketAddress home = server.session.peer();
        byte[] copy = firstWith(MessageType.ACKNOWLEDGE);
        byte[] action = firstWith(MessageType.ACTION_EVENT);

        IntStream.range(0, 20).forEach(i -> fromStranger(action));

        assertThat(server.session.peer()).isEqualTo(home);
        assertThat(sent)
                .filteredOn(datagram -> datagram.to().equals(STRANGER))
                .hasSize(20)
                .allMatch(datagram -> datagram.carries(MessageType.ADDRESS_CHALLENGE))
                .allMatch(datagram -> datagram.bytes().length <= 3 * copy.length);
    }

    @Test
    void aProofIsGoodForOneAddressOnly() {
        watch(2);
        InetSocketAddress home = server.session.peer();
        network.path(home).changeSourcePorts();
        client.send(1, 2, 1, Order.LANE);
        network.run(500);
        InetSocketAddress moved = server.session.peer();
        assertThat(moved).isNotEqualTo(home);
        assertThat(server.actions).hasSize(2);

        fromStranger(firstWith(MessageType.ADDRESS_PROOF));

        assertThat(server.session.peer()).isEqualTo(moved);
    }

    @Test
    void aPeerOfVersionOneIsNotChallenged() {
        watch(1);

        fromStranger(firstWith(MessageType.ACTION_EVENT));

        assertThat(sent).noneMatch(datagram -> datagram.to().equals(STRANGER));
    }

    /** The signature is from {@code openssl dgst -sha256 -mac HMAC}. */
    @Test
    void aProofIsTheStartOfTheNoncesHmac() {
        HexFormat hex = HexFormat.of();
        Roaming roaming = new Roaming(hex.parseHex("000102030405060708090a0b0c0d0e0f"), true);

        Message proof = roaming.answer(new Extension.AddressChallenge(hex.parseHex("1011121314151617")));

        assertThat(hex.formatHex(Encoded.of(proof).body())).isEqualTo("2007228f3918cc9abcccfd1678342b27");
    }
}
