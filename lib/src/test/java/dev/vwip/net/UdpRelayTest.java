package dev.vwip.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.UdpRelay;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Other tests trust the relay to be as unkind as they ask. */
class UdpRelayTest {
    private final DatagramSocket server = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final DatagramSocket client = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final UdpRelay relay = new UdpRelay((InetSocketAddress) server.getLocalSocketAddress());

    UdpRelayTest() throws IOException {}

    @AfterEach
    void close() {
        relay.close();
        server.close();
        client.close();
    }

    @Test
    void delaysBothWays() throws IOException {
        relay.roundTrip(Duration.ofMillis(100));
        long start = System.nanoTime();
        send(7);
        server.send(receive(server));
        assertThat(receive(client).getLength()).isEqualTo(7);
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(100_000_000);
    }

    @Test
    void dropsWhatIsPastTheMtu() throws IOException {
        relay.mtu(1280);
        send(1253);
        send(1252);
        assertThat(receive(server).getLength()).isEqualTo(1252);
        assertThat(relay.toServer().dropped()).isEqualTo(1);
    }

    @Test
    void pacesAndDropsWhatDoesNotFitTheQueue() throws IOException {
        relay.bandwidth(32_000, 1200);
        long start = System.nanoTime();
        for (int i = 0; i < 20; i++) {
            send(972);
        }
        receive(server);
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(250_000_000);
        assertThat(relay.toServer().dropped()).isPositive();
    }

    @Test
    void changesTheSourcePort() throws IOException {
        send(1);
        int before = receive(server).getPort();
        relay.changeSourcePorts();
        send(1);
        assertThat(receive(server).getPort()).isNotEqualTo(before);
    }

    private void send(int bytes) throws IOException {
        client.send(new DatagramPacket(new byte[bytes], bytes, relay.address()));
    }

    private static DatagramPacket receive(DatagramSocket socket) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[2000], 2000);
        socket.setSoTimeout(10_000);
        socket.receive(packet);
        return packet;
    }
}
