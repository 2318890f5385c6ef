package dev.vwip.udp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ConnectedSocketTest {
    private static final long MILLISECOND = 1_000_000;

    private final EventLoops loops = new EventLoops(1, new SocketFeatures(true, false), line -> {});
    private final DatagramSocket peer = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final InetSocketAddress address = (InetSocketAddress) peer.getLocalSocketAddress();

    ConnectedSocketTest() throws IOException {}

    /** Sends a byte at each of some times, and tells how long the datagrams are that it gets. */
    private final class Alarm implements Node {
        final ArrayDeque<Long> times = new ArrayDeque<>();
        final BlockingQueue<Long> rang = new LinkedBlockingQueue<>();
        final BlockingQueue<Integer> lengths = new LinkedBlockingQueue<>();
        InetSocketAddress local;

        Alarm(long... millis) {
            Arrays.stream(millis).forEach(each -> times.add(RealClock.nowNanos() + each * MILLISECOND));
        }

        @Override
        public void start(InetSocketAddress local, Runnable wake) {
            this.local = local;
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            lengths.add(length);
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            while (!times.isEmpty() && times.peek() <= nowNanos) {
                out.send(address, new byte[1], 1);
                rang.add(times.remove());
            }
            return times.isEmpty() ? NEVER : times.peek();
        }
    }

    @AfterEach
    void close() {
        loops.close();
        peer.close();
    }

    @Test
    void everyTimerFiresNearOrPastTheWheelsTurnEvenWhenNobodyListens() throws Exception {
        peer.close();
        List<Alarm> alarms = IntStream.range(0, 50)
                .mapToObj(i -> new Alarm(0, i, 2L * i + 30, 1200 + i))
                .toList();
        for (Alarm alarm : alarms) {
            loops.connectOnly(address, alarm);
        }
        for (Alarm alarm : alarms) {
            assertThat(List.of(alarm.rang.take(), alarm.rang.take(), alarm.rang.take(), alarm.rang.take()))
                    .isSorted();
        }
    }

    @Test
    void takesDatagramsOfEverySizeAndFreesItsPort() throws Exception {
        Alarm alarm = new Alarm(0);
        Runnable close = loops.connectOnly(address, alarm);
        DatagramPacket first = new DatagramPacket(new byte[8], 8);
        peer.receive(first);
        assertThat(first.getSocketAddress()).isEqualTo(alarm.local);

        for (int length : new int[] {28, 1452, 1452, 60, 999, 1501}) {
            peer.send(new DatagramPacket(new byte[length], length, alarm.local));
        }
        for (int length : new int[] {28, 1452, 1452, 60, 999, 1501}) {
            assertThat(alarm.lengths.take()).isEqualTo(length);
        }

        close.run();
        // It runs on the same loop, and so after the closing.
        try (NodeDriver again = loops.listen(alarm.local, new Alarm())) {
            assertThat(again.address()).isEqualTo(alarm.local);
        }
    }
}
