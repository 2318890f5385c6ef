package dev.vwip.web.gateway;

import static dev.vwip.web.gateway.JsonSocket.json;
import static dev.vwip.web.gateway.JsonSocket.until;
import static dev.vwip.web.gateway.ServedBubble.ANY_PORT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.RecordingNode;
import dev.vwip.net.BubbleHttp;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.net.Tls;
import dev.vwip.net.Transport;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.TestCertificate;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A bubble with several threads on real sockets, with plain and secure peers, a recording and the gateway. */
@Timeout(120)
class ThreadedBubbleTest {
    private static final int THREADS = 3;

    @TempDir
    Path scratch;

    /** Notes a node's datagrams. */
    private static final class Tap implements Node {
        final Queue<String> received = new ConcurrentLinkedQueue<>();
        final Map<InetSocketAddress, Queue<String>> sent = new ConcurrentHashMap<>();
        final Set<InetSocketAddress> servedByHelpers = ConcurrentHashMap.newKeySet();
        volatile boolean dawdles;
        private final Node node;

        Tap(Node node) {
            this.node = node;
        }

        @Override
        public void start(InetSocketAddress local, Runnable wake) {
            node.start(local, wake);
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            received.add(new String(datagram, 0, length, ISO_8859_1));
            node.receive(from, datagram, length, nowNanos);
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            Thread own = Thread.currentThread();
            return node.poll(nowNanos, Workers.of(out).share((to, bytes, length, segmentBytes) -> {
                for (int at = 0; at < length; at += segmentBytes) {
                    sent.computeIfAbsent(to, peer -> new ConcurrentLinkedQueue<>())
                            .add(new String(bytes, at, Math.min(segmentBytes, length - at), ISO_8859_1));
                }
                if (!Thread.currentThread().equals(own)) {
                    servedByHelpers.add(to);
                } else if (dawdles) {
                    LockSupport.parkNanos(1_000_000);
                }
                out.send(to, bytes, length, segmentBytes);
            }));
        }
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void whatAnyThreadSendsIsRecordedAndReachesItsPeerInOrder(Transport transport) throws Exception {
        TestCertificate own = TestCertificate.selfSigned(scratch, TestCertificate.localhost());
        Tls tls = Tls.system().trusting(own.certificate()).presenting(own.certificate(), own.key());
        Bubble bubble = new Bubble(new BubbleConfig());
        Tap server = new Tap(bubble);
        RecordingNode recorder = new RecordingNode(server);
        ByteArrayOutputStream capture = new ByteArrayOutputStream();
        recorder.record(CaptureWriter.pcap(capture));
        try (Network servers = Network.open(1, transport).tls(tls);
                Network clients = Network.open().tls(tls);
                BubbleHttp http = BubbleHttp.bind(ANY_PORT, null, THREADS)) {
            Endpoint endpoint = servers.listen(ANY_PORT, recorder, THREADS);
            List<InetSocketAddress> doors = List.of(endpoint.address(), endpoint.listenSecure(ANY_PORT, 100));
            http.serve(bubble, null, endpoint);
            Participant mover = clients.join(MxpUrl.of(endpoint.address(), bubble.id()), JoinOptions.as("mover"));
            List<JsonSocket> users = new ArrayList<>();
            Map<String, Tap> taps = new HashMap<>();
            for (int i = 0; i < 48; i++) {
                if (i % 8 == 7) {
                    URI gateway = URI.create(http.url().replace("http", "ws") + "/ws");
                    users.add(new JsonSocket(ServedBubble.CLIENT.newWebSocketBuilder(), gateway).join("user" + i, ""));
                } else {
                    InetSocketAddress door = doors.get(i % 2);
                    Participant peer = new Participant(
                            door,
                            MxpUrl.of(door, bubble.id()),
                            JoinOptions.as("peer" + i).plain(i % 3 == 0));
                    taps.put("peer" + i, new Tap(peer));
                    clients.connect(door, taps.get("peer" + i));
                    peer.ready().get();
                }
            }

            // The bubble's own thread takes its time, until the helpers have served peers of every kind.
            server.dawdles = true;
            for (int step = 1; step <= 10 || server.servedByHelpers.size() < 32; step++) {
                mover.move(mover.avatarId(), new Vec3(step, 0, 0));
                for (JsonSocket user : users) {
                    var index = user.event("appear", "mover").at("/object/index");
                    var expected = json("[%s,%d,0,0,0,0,0,1]".formatted(index, step));
                    until(() -> user.moves().contains(expected));
                }
            }
            server.dawdles = false;

            Map<String, List<String>> sent = new HashMap<>();
            bubble.status()
                    .participants()
                    .forEach(member -> sent.put(member.identifier(), List.copyOf(server.sent.get(member.address()))));
            taps.forEach((name, peer) -> {
                List<String> due = sent.get(name);
                until(() -> peer.received.contains(due.get(due.size() - 1)));
                assertThat(List.copyOf(peer.received)).as(name).containsSequence(due);
            });
            endpoint.close();
            recorder.finish();
            String recording = capture.toString(ISO_8859_1);
            assertThat(sent).hasSize(49);
            sent.forEach((name, due) -> {
                int at = 0;
                for (String datagram : due) {
                    at = recording.indexOf(datagram, at);
                    assertThat(at).as(name).isPositive();
                }
            });
        }
    }
}
