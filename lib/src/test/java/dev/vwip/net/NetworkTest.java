package dev.vwip.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(60)
class NetworkTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    @ParameterizedTest
    @EnumSource(Transport.class)
    void aParticipantReadsAnothersEntityByNameOverRealSockets(Transport transport) throws Exception {
        try (Network network = Network.open(1, transport)) {
            Bubble bubble = new Bubble(new BubbleConfig());
            MxpUrl url = MxpUrl.of(network.listen(ANY_PORT, bubble).address(), bubble.id());
            Participant ada = network.join(url, JoinOptions.as("ada"));
            Table prop = Table.load(TestFiles.testdata("schemas/prop.xml"));
            Snapshot crate = ada.inject(Attributes.named("crate")
                            .at(3, 0, 0)
                            .schema(prop)
                            .set("name", "Crate")
                            .set("mesh", "crate.blat.bz2"))
                    .get();

            Participant bob = network.join(url, JoinOptions.as("bob"));

            assertThat(bob.find("crate").orElseThrow().state().get("name").asText())
                    .isEqualTo("Crate");
            ada.modify(crate.id(), new Attributes().set("open", true)).get();
            assertThat(bob.examine(crate.id()).get().state().get("open").asBoolean())
                    .isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void aTickOfManyDatagramsArrivesWhole(Transport transport) throws Exception {
        try (Network network = Network.open(1, transport)) {
            Bubble bubble = new Bubble(new BubbleConfig());
            MxpUrl url = MxpUrl.of(network.listen(ANY_PORT, bubble).address(), bubble.id());
            Participant ada = network.join(url, JoinOptions.as("ada"));
            List<UUID> ids =
                    IntStream.range(0, 200).mapToObj(i -> ada.inject(Attributes.named("n" + i))).toList().stream()
                            .map(done -> done.join().id())
                            .toList();
            BlockingQueue<UUID> moved = new LinkedBlockingQueue<>();
            Participant bob = network.join(url, JoinOptions.as("bob").plain(true));
            bob.addListener(new ParticipantListener() {
                @Override
                public void onEvent(Event event) {}

                @Override
                public void onMovement(UUID objectId, Pose pose) {
                    moved.add(objectId);
                }
            });

            ids.forEach(id -> ada.move(id, new Vec3(1.25f, 2, 3)));

            Set<UUID> seen = new HashSet<>();
            while (seen.size() < ids.size()) {
                seen.add(moved.take());
            }
            assertThat(ids).allMatch(id -> bob.find(id).orElseThrow().location().equals(new Vec3(1.25f, 2, 3)));
            assertThat(bob.counters()).containsEntry(Counter.MALFORMED, 0L);
        }
    }

    @Test
    void aServerReadsItsWholeBacklogBeforeItIsPolled() throws Exception {
        BlockingQueue<Integer> batches = new LinkedBlockingQueue<>();
        Node counter = new Node() {
            private int received;

            @Override
            public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
                received++;
            }

            @Override
            public long poll(long nowNanos, Outbox out) {
                batches.add(received);
                return NEVER;
            }
        };
        try (Network network = Network.open();
                DatagramSocket peer = new DatagramSocket(ANY_PORT)) {
            Endpoint server = network.listen(ANY_PORT, counter);
            assertThat(batches.take()).isZero();
            CompletableFuture<Void> stalled = new CompletableFuture<>();
            CompletableFuture<Void> sent = new CompletableFuture<>();
            server.execute(() -> {
                stalled.complete(null);
                sent.join();
            });
            stalled.join();
            // As many as Linux's smallest usual buffer holds.
            for (int i = 0; i < 350; i++) {
                peer.send(new DatagramPacket(new byte[28], 28, server.address()));
            }
            sent.complete(null);

            assertThat(batches.take()).isEqualTo(350);
        }
    }

    @Test
    void aLinkCanBeDialledFromTheSecondPort() throws Exception {
        try (Network network = Network.open()) {
            Bubble west = new Bubble(new BubbleConfig());
            Bubble east = new Bubble(new BubbleConfig());
            Endpoint endpoint = network.listen(ANY_PORT, west);
            InetSocketAddress second = endpoint.alsoListen(0);
            InetSocketAddress target = network.listen(ANY_PORT, east).address();

            endpoint.reachFromLastPort(target);
            west.attach(target, east.id(), new Vec3(1500, 0, 0)).get();

            assertThat(east.status().links().get(0).address()).isEqualTo(second);
        }
    }

    @Test
    void aSecondPortServesTheSameBubble() throws Exception {
        try (Network network = Network.open()) {
            Bubble bubble = new Bubble(new BubbleConfig());
            Endpoint endpoint = network.listen(ANY_PORT, bubble);
            network.join(MxpUrl.of(endpoint.address(), bubble.id()), JoinOptions.as("ada"));

            Participant bob = network.join(MxpUrl.of(endpoint.alsoListen(0), bubble.id()), JoinOptions.as("bob"));

            assertThat(bob.find("ada")).isPresent();
        }
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void aPortInUseIsNamed(Transport transport) throws Exception {
        try (Network network = Network.open(1, transport)) {
            InetSocketAddress taken =
                    network.listen(ANY_PORT, new Bubble(new BubbleConfig())).address();

            assertThatThrownBy(() -> network.listen(taken, new Bubble(new BubbleConfig())))
                    .isInstanceOf(BindException.class)
                    .hasMessageEndingWith(":" + taken.getPort() + ": Address already in use");
        }
    }
}
