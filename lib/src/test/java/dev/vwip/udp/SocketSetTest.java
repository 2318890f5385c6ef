package dev.vwip.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Linux alone has all of 127.0.0.0/8 as its own addresses, and segmentation offload. */
@Timeout(60)
@EnabledOnOs(OS.LINUX)
class SocketSetTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final BlockingQueue<String> log = new LinkedBlockingQueue<>();

    /** Answers a datagram of n bytes with n datagrams of 10, in one send. */
    private static final class Multiplier implements Node {
        private final Queue<DatagramPacket> asked = new ArrayDeque<>();

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            asked.add(new DatagramPacket(new byte[10 * length], 10 * length, from));
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            for (DatagramPacket answer = asked.poll(); answer != null; answer = asked.poll()) {
                out.send((InetSocketAddress) answer.getSocketAddress(), answer.getData(), answer.getLength(), 10);
            }
            return NEVER;
        }
    }

    private EventLoops loops(boolean epoll) {
        EventLoops loops = new EventLoops(1, new SocketFeatures(epoll, epoll), log::add);
        assumeTrue(loops.features().offload() == epoll, "this system has no segmentation offload");
        return loops;
    }

    private static void ask(DatagramSocket peer, InetSocketAddress server, int count) throws IOException {
        peer.send(new DatagramPacket(new byte[count], count, server));
    }

    private static InetSocketAddress answer(DatagramSocket peer) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[100], 100);
        peer.setSoTimeout(20_000);
        peer.receive(packet);
        assertThat(packet.getLength()).isEqualTo(10);
        return (InetSocketAddress) packet.getSocketAddress();
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.0.0.0", "::"})
    void aServerOnEveryAddressAnswersFromTheOneThatWasUsed(String wildcard) throws IOException {
        assumeTrue(
                wildcard.equals("0.0.0.0") || Files.exists(Path.of("/proc/net/if_inet6")), "this system has no IPv6");
        try (EventLoops loops = loops(true);
                DatagramSocket peer = new DatagramSocket(ANY_PORT)) {
            NodeDriver server =
                    loops.listen(new InetSocketAddress(InetAddress.getAllByName(wildcard)[0], 0), new Multiplier());
            for (int port :
                    new int[] {server.address().getPort(), server.alsoListen(0).getPort()}) {
                for (String host : new String[] {"127.0.0.2", "127.0.0.2", "127.0.0.1", "127.9.8.7", "127.0.0.2"}) {
                    ask(peer, new InetSocketAddress(InetAddress.getAllByName(host)[0], port), 1);
                    assertThat(answer(peer)).isEqualTo(new InetSocketAddress(InetAddress.getAllByName(host)[0], port));
                }
            }
            assertThat(log).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itsPortIsNotLeftOpenToSharingAndIsFreedAtTheEnd(boolean epoll) throws IOException {
        try (EventLoops loops = loops(epoll);
                DatagramSocket peer = new DatagramSocket(ANY_PORT);
                DatagramSocket rival = new DatagramSocket(null)) {
            NodeDriver server =
                    loops.listen(new InetSocketAddress(InetAddress.getAllByName("0.0.0.0")[0], 0), new Multiplier());
            InetSocketAddress used = new InetSocketAddress(
                    InetAddress.getLoopbackAddress(), server.address().getPort());
            ask(peer, used, 1);
            assertThat(answer(peer)).isEqualTo(used);

            rival.setReuseAddress(true);
            assertThatThrownBy(() -> rival.bind(used)).isInstanceOf(BindException.class);
            assertThatThrownBy(() ->
                            rival.bind(new InetSocketAddress(InetAddress.getAllByName("127.0.0.3")[0], used.getPort())))
                    .isInstanceOf(BindException.class);

            for (int restart = 0; restart < 500; restart++) {
                server.close();
                server = loops.listen(used, new Multiplier());
                assertThat(server.address()).isEqualTo(used);
            }
            assertThat(log).isEmpty();
        }
    }

    /** Answers with a datagram from its loop, one from each of three threads at once, and another from its loop. */
    private static final class Chorus implements Node {
        final Set<Thread> helpers = ConcurrentHashMap.newKeySet();
        private InetSocketAddress peer;

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            peer = from;
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            if (peer != null) {
                Phaser together = new Phaser(3);
                out.send(peer, new byte[] {'<'}, 1);
                Workers.of(out).run(3, job -> {
                    together.arriveAndAwaitAdvance();
                    if (job > 0) {
                        helpers.add(Thread.currentThread());
                    }
                    out.send(peer, new byte[] {'.', '.'}, 2, 1);
                });
                out.send(peer, new byte[] {'>'}, 1);
                peer = null;
            }
            return NEVER;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void helpersSendFromTheServersAddressAndEndWithIt(boolean epoll) throws Exception {
        try (EventLoops loops = loops(epoll);
                DatagramSocket peer = new DatagramSocket(ANY_PORT)) {
            peer.setSoTimeout(20_000);
            int port = 0;
            for (int restart = 0; restart < 20; restart++) {
                Chorus chorus = new Chorus();
                NodeDriver server =
                        loops.listen(new InetSocketAddress(InetAddress.getAllByName("0.0.0.0")[0], port), chorus, 3);
                port = server.address().getPort();
                InetSocketAddress used =
                        new InetSocketAddress(InetAddress.getAllByName(epoll ? "127.0.0.2" : "127.0.0.1")[0], port);
                ask(peer, used, 1);
                StringBuilder heard = new StringBuilder();
                while (heard.length() < 8) {
                    DatagramPacket packet = new DatagramPacket(new byte[1], 1);
                    peer.receive(packet);
                    assertThat(packet.getSocketAddress()).isEqualTo(used);
                    heard.append((char) packet.getData()[0]);
                }
                assertThat(heard).hasToString("<......>");

                server.close();
                assertThat(chorus.helpers).hasSize(2);
                for (Thread helper : chorus.helpers) {
                    helper.join();
                }
            }
        }
    }

    /** The kernel refuses a send of over 128 segments with EINVAL, as it does one that exceeds a path's MTU. */
    @Test
    void aPathThatRefusesOffloadLosesItAloneAndIsLogged() throws Exception {
        try (EventLoops loops = loops(true);
                DatagramSocket first = new DatagramSocket(ANY_PORT);
                DatagramSocket second = new DatagramSocket(ANY_PORT)) {
            InetSocketAddress server = loops.listen(ANY_PORT, new Multiplier()).address();
            ask(first, server, 140);
            assertThat(log.take())
                    .startsWith("segmentation offload is off for 127.0.0.1:" + first.getLocalPort() + " (1 so far): ");

            ask(first, server, 140);
            for (int i = 0; i < 140; i++) {
                answer(first);
            }

            ask(second, server, 140);
            assertThat(log.take()).contains(":" + second.getLocalPort() + " (2 so far)");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void cappedBuffersAreToldWithTheKernelsFigures(boolean epoll) throws IOException {
        int in = Math.min(4096, limitKib("rmem_max"));
        int out = Math.min(4096, limitKib("wmem_max"));
        try (EventLoops loops = loops(epoll)) {
            var told = loops.listen(ANY_PORT, new Multiplier()).bufferShortfall();
            assertThat(told.isPresent()).isEqualTo(Math.min(in, out) < 4096);
            assertThat(told.stream()).allMatch(line -> line.contains(in + " KiB in and " + out + " KiB out"));
        }
    }

    private static int limitKib(String name) throws IOException {
        Path file = Path.of("/proc/sys/net/core", name);
        assumeTrue(Files.exists(file), "this network namespace does not show " + name);
        return Integer.parseInt(Files.readAllLines(file).get(0)) >> 10;
    }
}
