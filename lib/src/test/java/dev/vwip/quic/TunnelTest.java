package dev.vwip.quic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.net.Tls;
import dev.vwip.testkit.TestCertificate;
import dev.vwip.testkit.UdpRelay;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.SecureAddress;
import io.netty.pkitesting.CertificateBuilder;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Bare datagrams through real QUIC, on real sockets. */
@Timeout(60)
class TunnelTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    private final BlockingQueue<String> serverLog = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> clientLog = new LinkedBlockingQueue<>();
    private final Network servers = Network.open().log(serverLog::add);
    private final Network clients = Network.open().log(clientLog::add);
    private final Mailbox server = new Mailbox();

    @TempDir
    Path scratch;

    private TestCertificate authority;
    private Endpoint endpoint;

    private record Letter(InetSocketAddress from, String text) {}

    /** Sends what the test tells it to, and keeps what it gets. */
    private static final class Mailbox implements Node {
        final BlockingQueue<Letter> got = new LinkedBlockingQueue<>();
        private final Queue<Consumer<Outbox>> sends = new ConcurrentLinkedQueue<>();
        private Runnable wake = () -> {};

        Mailbox send(InetSocketAddress to, String text) {
            return send(to, text, text.length());
        }

        Mailbox send(InetSocketAddress to, String text, int segmentBytes) {
            sends.add(out -> out.send(to, text.getBytes(ISO_8859_1), text.length(), segmentBytes));
            wake.run();
            return this;
        }

        @Override
        public void start(InetSocketAddress local, Runnable wake) {
            this.wake = wake;
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            got.add(new Letter(from, new String(datagram, 0, length, ISO_8859_1)));
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            for (Consumer<Outbox> send = sends.poll(); send != null; send = sends.poll()) {
                send.accept(out);
            }
            return NEVER;
        }
    }

    @BeforeEach
    void trust() throws Exception {
        authority = TestCertificate.selfSigned(scratch, TestCertificate.unnamed());
        clients.tls(Tls.system().trusting(authority.certificate()));
    }

    @AfterEach
    void close() {
        clients.close();
        servers.close();
    }

    private static Tls showing(TestCertificate own) throws IOException {
        return Tls.system().presenting(own.certificate(), own.key());
    }

    private SecureAddress listen(Tls tls, InetSocketAddress address) throws IOException {
        endpoint = servers.tls(tls).listen(ANY_PORT, server);
        return endpoint.listenSecure(address, 100);
    }

    private SecureAddress listen(CertificateBuilder certificate) throws Exception {
        return listen(showing(authority.issue(certificate)), ANY_PORT);
    }

    private Mailbox connect(InetSocketAddress address, String first) throws IOException {
        Mailbox client = new Mailbox().send(address, first);
        clients.connect(address, client);
        return client;
    }

    private static SecureAddress named(InetSocketAddress address, String name) {
        return SecureAddress.ofServer(address.getAddress(), address.getPort(), name);
    }

    /** Says the same until it is heard, as a session would. */
    private Letter insist(Mailbox client, InetSocketAddress address) throws InterruptedException {
        Letter heard = null;
        while (heard == null) {
            client.send(address, "again");
            heard = server.got.poll(200, TimeUnit.MILLISECONDS);
        }
        return heard;
    }

    @Test
    void aBurstOfTheLongestDatagramsCrossesAPathOf1280BytesBothWays() throws Exception {
        try (UdpRelay relay = new UdpRelay(listen(TestCertificate.localhost().rsa2048())).mtu(1260)) {
            SecureAddress address = named(relay.address(), "localhost");
            Mailbox client = connect(address, "a".repeat(1200));
            Letter first = server.got.take();
            assertThat(first.text()).hasSize(1200);

            server.send(first.from(), "b".repeat(60 * 1200 + 7), 1200);

            for (int i = 0; i < 60; i++) {
                assertThat(client.got.take()).isEqualTo(new Letter(address, "b".repeat(1200)));
            }
            assertThat(client.got.take().text()).hasSize(7);

            server.send(first.from(), "c".repeat(1201)).send(first.from(), "d");
            assertThat(client.got.take().text()).isEqualTo("d");
            assertThat(serverLog).containsExactly("datagrams of over 1200 bytes do not fit mxps, and are dropped");
        }
    }

    @Test
    void aConnectionOutlivesABurstThatOverflowsItsQueue() throws Exception {
        SecureAddress address = listen(TestCertificate.localhost());
        Mailbox client = connect(address, "hello");
        InetSocketAddress peer = server.got.take().from();

        server.send(peer, "b".repeat(3000 * 1200), 1200);

        for (Letter got = null;
                got == null || !got.text().equals("after");
                got = client.got.poll(100, TimeUnit.MILLISECONDS)) {
            if (got == null) {
                server.send(peer, "after");
            }
        }
        assertThat(insist(client, address).from()).isSameAs(peer);
    }

    @Test
    void aPeerKeepsItsAddressWhenItsPortChanges() throws Exception {
        try (UdpRelay relay = new UdpRelay(listen(TestCertificate.localhost()))) {
            SecureAddress address = named(relay.address(), "127.0.0.1");
            Mailbox client = connect(address, "before");
            InetSocketAddress peer = server.got.take().from();
            server.send(peer, "welcome");
            client.got.take();

            relay.changeSourcePorts();

            assertThat(insist(client, address).from()).isSameAs(peer);
            server.send(peer, "found");
            assertThat(client.got.take().text()).isEqualTo("found");
        }
    }

    @Test
    void aClientDialsAgainWhenItsServerHasRestarted() throws Exception {
        SecureAddress address = listen(TestCertificate.localhost());
        Mailbox client = connect(address, "first");
        server.got.take();

        endpoint.close();
        listen(
                showing(authority.issue(TestCertificate.localhost())),
                new InetSocketAddress(LOOPBACK, address.getPort()));

        assertThat(insist(client, address).text()).isEqualTo("again");
    }

    @Test
    void nothingLeavesOrEntersInTheClear() throws Exception {
        SecureAddress address = listen(TestCertificate.localhost());
        Mailbox client = connect(address, "hello");
        assertThat(server.got.take().from()).isInstanceOf(SecureAddress.class);
        try (DatagramSocket plain = new DatagramSocket(ANY_PORT)) {
            InetSocketAddress other = (InetSocketAddress) plain.getLocalSocketAddress();
            Random random = new Random(1);
            for (int i = 0; i < 50; i++) {
                byte[] noise = new byte[random.nextInt(1500)];
                random.nextBytes(noise);
                plain.send(new DatagramPacket(noise, noise.length, address));
            }
            server.send(SecureAddress.ofClient(other, 99, false), "password");
            client.send(other, "password").send(address, "last");

            assertThat(server.got.take().text()).isEqualTo("last");
            DatagramPacket packet = new DatagramPacket(new byte[2000], 2000);
            do {
                plain.receive(packet);
                assertThat(new String(packet.getData(), 0, packet.getLength(), ISO_8859_1))
                        .doesNotContain("password");
            } while (packet.getPort() == address.getPort());
            assertThat(packet.getLength()).as("a QUIC Initial").isGreaterThanOrEqualTo(1200);
        }
    }

    private void assertRefused(SecureAddress address, String why) {
        assertThatThrownBy(() -> connect(address, "password"))
                .isInstanceOf(SSLHandshakeException.class)
                .hasMessage("mxps://" + address.certifiedName() + ":" + address.getPort() + ": its certificate " + why);
        assertThat(server.got).isEmpty();
    }

    @Test
    void aCertificateForAnotherNameIsRefused() throws Exception {
        SecureAddress address = listen(TestCertificate.unnamed().addSanDnsName("world.example.org"));
        assertRefused(named(address, "localhost"), "is for world.example.org, not for localhost");
        assertRefused(named(address, "127.0.0.1"), "is for world.example.org, not for 127.0.0.1");
        connect(address, "a name that fits");
        assertThat(server.got.take().text()).isEqualTo("a name that fits");
        assertRefused(
                named(listen(TestCertificate.unnamed()), "127.0.0.1"), "does not name 127.0.0.1 in a subjectAltName");
    }

    @Test
    void aCertificateOfAnUnknownIssuerIsRefused() throws Exception {
        TestCertificate stranger =
                TestCertificate.selfSigned(scratch, TestCertificate.localhost().subject("CN=stranger"));
        assertRefused(
                listen(showing(stranger), ANY_PORT), "is not trusted: its issuer, CN=stranger, is not known here");
    }

    @Test
    void anExpiredCertificateIsRefusedEvenIfItIsTrustedItself() throws Exception {
        TestCertificate old = TestCertificate.selfSigned(scratch, TestCertificate.expired());
        clients.tls(Tls.system().trusting(old.certificate()));
        assertRefused(listen(showing(old), ANY_PORT), "expired at 2021-01-01T00:00:00Z");
    }

    @Test
    void aClientIsCertifiedOnlyByTheAuthorityForClients() throws Exception {
        Tls trusting = Tls.system().trusting(authority.certificate());
        SecureAddress address = listen(
                showing(authority.issue(TestCertificate.localhost())).trustingClients(authority.certificate()),
                ANY_PORT);
        connect(address, "anonymous");
        assertThat(((SecureAddress) server.got.take().from()).isCertified()).isFalse();

        TestCertificate known = authority.issue(TestCertificate.unnamed());
        clients.tls(trusting.presenting(known.certificate(), known.key()));
        for (int resumed = 0; resumed < 3; resumed++) {
            Mailbox client = connect(address, "known");
            SecureAddress peer = (SecureAddress) server.got.take().from();
            assertThat(peer.isCertified()).isTrue();
            server.send(peer, "welcome");
            client.got.take();
        }

        TestCertificate stranger = TestCertificate.selfSigned(scratch, TestCertificate.unnamed());
        clients.tls(trusting.presenting(stranger.certificate(), stranger.key()));
        connect(address, "stranger");
        assertThat(serverLog.take()).startsWith("refused 127.0.0.1:").contains(": its certificate is not trusted");
        assertThat(clientLog.take()).contains("it does not accept our certificate");
        assertThat(server.got).isEmpty();
    }
}
