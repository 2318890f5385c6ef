package dev.vwip.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleStatus;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.RecordingNode;
import dev.vwip.load.LoadOptions;
import dev.vwip.load.LoadResult;
import dev.vwip.load.LoadRun;
import dev.vwip.load.Scenario;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.TestCertificate;
import dev.vwip.testkit.UdpRelay;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.Vec3;
import io.netty.pkitesting.CertificateBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Participants and links over mxps, on real sockets. */
@Timeout(60)
class SecureBubbleTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final Vec3 EAST = new Vec3(150, 0, 0);
    private static final Vec3 WEST = new Vec3(-150, 0, 0);

    private final BlockingQueue<String> log = new LinkedBlockingQueue<>();
    private final Network clients = Network.open().log(log::add);
    private final List<Network> servers = new ArrayList<>();

    @TempDir
    Path scratch;

    private TestCertificate authority;
    private Tls trusting;

    /** A bubble with a network and a certificate of its own. */
    private final class Host {
        final Bubble bubble;
        final Endpoint endpoint;

        Host(String name, Tls tls, boolean certifiedLinks, Transport transport) throws IOException {
            bubble = new Bubble(
                    new BubbleConfig().name(name).range(100).log(log::add).certifiedLinks(certifiedLinks));
            Network network = Network.open(1, transport).tls(tls).log(log::add);
            servers.add(network);
            endpoint = network.listen(ANY_PORT, bubble);
        }

        Host(String name, Tls tls) throws IOException {
            this(name, tls, false, Transport.OFFLOAD);
        }

        SecureAddress listenSecure() throws IOException {
            SecureAddress address = endpoint.listenSecure(ANY_PORT, 100);
            bubble.announceSecure(address);
            return address;
        }

        List<InetSocketAddress> participants() {
            return bubble.status().participants().stream()
                    .map(BubbleStatus.Member::address)
                    .toList();
        }

        boolean holds(UUID id) {
            return bubble.objects().stream()
                    .anyMatch(each -> each.local() && each.object().id().equals(id));
        }
    }

    @BeforeEach
    void trust() throws Exception {
        authority = TestCertificate.selfSigned(scratch, TestCertificate.unnamed());
        trusting = Tls.system().trusting(authority.certificate());
        clients.tls(trusting);
    }

    @AfterEach
    void close() {
        clients.close();
        servers.forEach(Network::close);
    }

    private Tls showing(CertificateBuilder what) throws Exception {
        TestCertificate own = authority.issue(what);
        return trusting.presenting(own.certificate(), own.key());
    }

    private Tls localhost() throws Exception {
        return showing(TestCertificate.localhost());
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }

    private String logged(String part) throws InterruptedException {
        String line = log.take();
        return line.contains(part) ? line : logged(part);
    }

    @Test
    void aLoadRunsSecureGroupsMeetItsPlainOne() throws Exception {
        String yaml = """
                duration: 2m
                area: 10
                groups:
                  - {name: plain, participants: 1}
                  - {name: walker, participants: 1, url: $secure}
                  - {name: scripted, participants: 1, url: $secure, script: "expect plain-1 --within 30s"}
                """;
        Host host = new Host("west", localhost());
        Map<String, String> secure = Map.of(
                "secure", MxpUrl.of(host.listenSecure(), host.bubble.id()).toString());
        Scenario scenario =
                Scenario.read(Path.of("s.yaml"), new ByteArrayInputStream(yaml.getBytes(ISO_8859_1)), secure);
        try (LoadNetwork network = LoadNetwork.open(1).tls(trusting)) {
            LoadOptions options = new LoadOptions();
            LoadRun run = new LoadRun(network, MxpUrl.of(host.endpoint.address(), host.bubble.id()), options);
            List<InetSocketAddress> present = new ArrayList<>();
            options.progress(progress -> {
                ByteArrayOutputStream page = new ByteArrayOutputStream();
                Uncheck.run(() -> run.writeMetrics(page));
                if (present.isEmpty()
                        && page.toString(ISO_8859_1)
                                        .lines()
                                        .filter(line -> line.matches("vwip_load_updates_total\\S+ [1-9].*"))
                                        .count()
                                == 3) {
                    present.addAll(host.participants());
                    run.stop();
                }
            });
            LoadResult result = run.run(scenario);
            assertThat(result.passed()).isTrue();
            assertThat(present)
                    .hasSize(3)
                    .filteredOn(SecureAddress.class::isInstance)
                    .hasSize(2);
        }
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void secureAndPlainParticipantsShareAWorldWithMessagesOfEverySize(Transport transport) throws Exception {
        Host host = new Host("west", localhost(), false, transport);
        MxpUrl url = MxpUrl.of(host.listenSecure(), host.bubble.id());
        assertThat(url.toString()).startsWith("mxps://localhost:");
        BlockingQueue<Event> heard = new LinkedBlockingQueue<>();
        Participant ada = clients.join(url, JoinOptions.as("ada"));
        Participant bob = clients.join(url, JoinOptions.as("bob").listener(heard::add));
        Participant eve = clients.join(MxpUrl.of(host.endpoint.address(), host.bubble.id()), JoinOptions.as("eve"));
        Participant old = clients.join(url, JoinOptions.as("old").plain(true));

        List<UUID> ids = IntStream.range(0, 100)
                .mapToObj(i -> ada.inject(Attributes.named("n" + i).metadata("text", "x".repeat(i % 10 * 1500))))
                .toList()
                .stream()
                .map(done -> done.join().id())
                .toList();
        ids.forEach(id -> ada.move(id, new Vec3(1, 2, 3)));
        ada.transmit(ada.avatarId(), "voice", 50, new byte[1200]);

        for (Participant observer : List.of(bob, eve, old)) {
            await(() -> ids.stream()
                    .allMatch(id -> observer.find(id)
                            .filter(seen -> seen.location().equals(new Vec3(1, 2, 3)))
                            .isPresent()));
        }
        assertThat(bob.find("n9").orElseThrow().view().get("text").asText()).hasSize(13_500);
        await(() -> heard.stream()
                .anyMatch(event -> event instanceof Event.Telemetry frame && frame.data().length == 1200));
        assertThat(log).noneMatch(line -> line.contains("do not fit"));
    }

    @ParameterizedTest
    @CsvSource({
        "true, true, false",
        "true, false, false",
        "false, true, false",
        "false, false, false",
        "true, true, true"
    })
    void anOwnerFollowsToTheSecureAddressUnderItsOwnName(boolean secureLink, boolean westDials, boolean bare)
            throws Exception {
        Host west = new Host("west", localhost());
        // Bare 0.5 has no message for a name, so there the two must share one.
        Host east = new Host(
                "east", bare ? localhost() : showing(TestCertificate.unnamed().addSanDnsName("east.example.org")));
        SecureAddress westAddress = west.listenSecure();
        SecureAddress eastAddress = east.listenSecure();
        if (westDials) {
            west.bubble
                    .attach(secureLink ? eastAddress : east.endpoint.address(), east.bubble.id(), EAST)
                    .get();
        } else {
            east.bubble
                    .attach(secureLink ? westAddress : west.endpoint.address(), west.bubble.id(), WEST)
                    .get();
        }
        Participant ada = clients.join(
                MxpUrl.of(westAddress, west.bubble.id()), JoinOptions.as("ada").plain(bare));
        Participant eve = clients.join(MxpUrl.of(west.endpoint.address(), west.bubble.id()), JoinOptions.as("eve"));

        for (Participant owner : List.of(ada, eve)) {
            UUID crate = owner.inject(Attributes.named("crate")).get().id();
            owner.move(crate, new Vec3(120, 0, 0));
            await(() -> east.holds(crate) && !west.holds(crate));
            owner.modify(crate, Attributes.named("far crate")).get();
        }

        assertThat(east.participants()).map(SecureAddress.class::isInstance).containsExactly(true, false);
    }

    @Test
    void anObjectStaysWhereItsSecureOwnerCouldNotFollow() throws Exception {
        Host west = new Host("west", localhost());
        Host east = new Host("east", trusting);
        west.bubble.attach(east.endpoint.address(), east.bubble.id(), EAST).get();
        Participant ada = clients.join(MxpUrl.of(west.listenSecure(), west.bubble.id()), JoinOptions.as("ada"));

        ada.move(ada.avatarId(), new Vec3(120, 0, 0));

        assertThat(logged("secure"))
                .isEqualTo("east has no secure address, so the objects of participants on mxps stay here");
        assertThatThrownBy(() -> Network.await(west.bubble.handOver(ada.avatarId(), east.bubble.id())))
                .hasMessageContaining("no secure address");
        assertThat(west.holds(ada.avatarId())).isTrue();
        assertThat(ada.neighbours().get()).singleElement().matches(listed -> listed.port() == 0);
        assertThat(east.participants()).isEmpty();
    }

    @Test
    void anOwnerDoesNotFollowToABubbleThatItDoesNotTrust() throws Exception {
        Host west = new Host("west", localhost());
        TestCertificate stranger =
                TestCertificate.selfSigned(scratch, TestCertificate.localhost().subject("CN=stranger"));
        Host east = new Host("east", trusting.presenting(stranger.certificate(), stranger.key()));
        int port = east.listenSecure().getPort();
        west.bubble.attach(east.endpoint.address(), east.bubble.id(), EAST).get();
        Participant ada = clients.join(MxpUrl.of(west.listenSecure(), west.bubble.id()), JoinOptions.as("ada"));

        ada.move(ada.inject(Attributes.named("crate")).get().id(), new Vec3(120, 0, 0));

        assertThat(logged("certificate")).startsWith("mxps://localhost:" + port + ": its certificate is not trusted");
        assertThat(east.participants()).isEmpty();
    }

    @Test
    void onlyACertifiedBubbleMayAttachWhereThatIsRequired() throws Exception {
        Host hub = new Host("hub", localhost().trustingClients(authority.certificate()), true, Transport.OFFLOAD);
        SecureAddress address = hub.listenSecure();
        var unused = new Host("plain", localhost()).bubble.attach(hub.endpoint.address(), hub.bubble.id(), WEST);
        assertThat(logged("refused a link"))
                .endsWith("127.0.0.1: it must come by mxps, and show a certificate that is trusted for links");
        assertThat(logged("was refused")).containsIgnoringCase("unauthori");
        unused = new Host("anonymous", trusting).bubble.attach(address, hub.bubble.id(), WEST);
        assertThat(logged("was refused")).containsIgnoringCase("unauthori");

        new Host("known", localhost())
                .bubble
                .attach(address, hub.bubble.id(), EAST)
                .get();

        assertThat(hub.bubble.status().links())
                .singleElement()
                .matches(link -> link.bubble().name().equals("known"));
        assertThat(clients.join(MxpUrl.of(address, hub.bubble.id()), JoinOptions.as("ada"))
                        .isConnected())
                .isTrue();
    }

    /** Each of the two round trips fits a session's five seconds, and both together do not. */
    @Test
    void aSlowHandshakeDoesNotUseUpTheTimeForTheJoin() throws Exception {
        Host host = new Host("west", localhost());
        try (UdpRelay relay = new UdpRelay(host.listenSecure()).roundTrip(Duration.ofMillis(2600))) {
            Participant ada = clients.join(
                    MxpUrl.of(through(relay), host.bubble.id()),
                    JoinOptions.as("ada").withoutAvatar());
            assertThat(ada.isConnected()).isTrue();
            relay.heal();
            Network.await(ada.leave());
        }
    }

    @Test
    void anAttemptThatWasGivenUpDuringTheHandshakeOpensNoLink() throws Exception {
        Host hub = new Host("hub", localhost());
        try (UdpRelay relay = new UdpRelay(hub.listenSecure()).cut(true)) {
            var attached = new Host("east", trusting).bubble.attach(through(relay), hub.bubble.id(), WEST);
            logged("gets no answer");
            relay.heal();
            attached.get();
            assertThat(log)
                    .containsOnlyOnce("linked to hub (" + hub.bubble.id() + ")")
                    .noneMatch(line -> line.contains("replaced"));
        }
    }

    private static SecureAddress through(UdpRelay relay) {
        return SecureAddress.ofServer(
                relay.address().getAddress(), relay.address().getPort(), "localhost");
    }

    @Test
    void aNeighbourThatRestartsUnderANewIdIsLoggedAsRestarted() throws Exception {
        Host hub = new Host("hub", localhost());
        SecureAddress address = hub.listenSecure();
        Host first = new Host("east", trusting);
        first.bubble.attach(address, hub.bubble.id(), WEST).get();
        new Host("north", trusting)
                .bubble
                .attach(address, hub.bubble.id(), new Vec3(0, 0, 150))
                .get();
        InetSocketAddress port = first.endpoint.address();
        first.endpoint.close();

        Bubble second = new Bubble(new BubbleConfig().name("east").range(100));
        clients.listen(port, second);
        second.attach(address, hub.bubble.id(), WEST).get();

        assertThat(logged("the link to")).isEqualTo("the link to east ended, because it has restarted");
        await(() -> hub.bubble.status().links().size() == 2);
    }

    @Test
    void aRecordingHoldsTheInnerTraffic() throws Exception {
        Bubble bubble = new Bubble(new BubbleConfig());
        RecordingNode recorder = new RecordingNode(bubble);
        ByteArrayOutputStream capture = new ByteArrayOutputStream();
        recorder.record(CaptureWriter.pcap(capture));
        SecureAddress address =
                clients.tls(localhost()).listen(ANY_PORT, recorder).listenSecure(ANY_PORT, 100);

        clients.join(MxpUrl.of(address, bubble.id()), JoinOptions.as("ada").secret("lovelace"));

        recorder.finish();
        assertThat(capture.toString(ISO_8859_1)).contains("lovelace");
    }

    @Test
    void aParticipantKeepsItsSessionOnANarrowPathWhosePortChanges() throws Exception {
        Host host = new Host("west", localhost());
        try (UdpRelay relay = new UdpRelay(host.listenSecure()).mtu(1280)) {
            BlockingQueue<Event> heard = new LinkedBlockingQueue<>();
            Participant ada = clients.join(
                    MxpUrl.parse("mxps://127.0.0.1:" + relay.address().getPort()),
                    JoinOptions.as("ada").listener(heard::add));

            relay.changeSourcePorts();

            ada.inject(Attributes.named("book").metadata("text", "x".repeat(15_000)))
                    .get();
            assertThat(heard).noneMatch(Event.Disconnected.class::isInstance);
            ada.leave().get();
        }
    }

    /** Someone on the path can send from a participant's host and port, in the clear or through a connection of their own. */
    @ParameterizedTest
    @CsvSource({"false, 0", "false, 99", "true, 1"})
    void aSessionTakesOnlyWhatComesThroughItsOwnConnection(boolean taken, long connection) throws Exception {
        Bubble bubble = new Bubble(new BubbleConfig());
        Detour detour = new Detour(bubble);
        SecureAddress address =
                clients.tls(localhost()).listen(ANY_PORT, detour).listenSecure(ANY_PORT, 100);
        Participant ada = clients.join(MxpUrl.of(address, bubble.id()), JoinOptions.as("ada"));

        detour.connection = connection;
        var unused = ada.inject(Attributes.named("forged"));

        assertThat(detour.objectsAfterForgery.take()).isEqualTo(taken ? 2 : 1);
        detour.connection = -1;
    }

    /** Passes a datagram that injects "forged" on as if it had come another way: 0 is in the clear. */
    private static final class Detour implements Node {
        final BlockingQueue<Integer> objectsAfterForgery = new LinkedBlockingQueue<>();
        volatile long connection = -1;
        private final Bubble bubble;

        Detour(Bubble bubble) {
            this.bubble = bubble;
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            if (connection < 0 || !new String(datagram, 0, length, ISO_8859_1).contains("forged")) {
                bubble.receive(from, datagram, length, nowNanos);
                return;
            }
            InetSocketAddress same = new InetSocketAddress(from.getAddress(), from.getPort());
            bubble.receive(
                    connection == 0 ? same : SecureAddress.ofClient(same, connection, false),
                    datagram,
                    length,
                    nowNanos);
            objectsAfterForgery.add(bubble.objects().size());
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            return bubble.poll(nowNanos, out);
        }
    }
}
