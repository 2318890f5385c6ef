package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.testkit.SimulatedNetwork.Datagram;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A bubble with several threads, in virtual time. */
@Timeout(300)
class ThreadsTest {
    private static final int PEERS = 66;

    @AutoClose("shutdown")
    private final ExecutorService helpers = Executors.newCachedThreadPool();

    /** Gives a bubble threads, and passes on what they send in the order of the peers, since the network draws its losses in turn. */
    private final class Threaded implements Node {
        final Set<Thread> senders = ConcurrentHashMap.newKeySet();
        final Map<Integer, Long> sums = new HashMap<>();
        final AtomicBoolean failsOnce = new AtomicBoolean();
        int faults;
        private final Node bubble;
        private final Workers workers;

        Threaded(Node bubble, int threads) {
            this.bubble = bubble;
            workers = new Workers(Collections.nCopies(threads - 1, helpers), () -> {});
        }

        @Override
        public void start(InetSocketAddress local, Runnable wake) {
            bubble.start(local, wake);
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            bubble.receive(from, datagram, length, nowNanos);
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            try {
                return pollInOrder(nowNanos, out);
            } catch (CompletionException e) {
                faults++;
                return nowNanos;
            }
        }

        private long pollInOrder(long nowNanos, Outbox out) {
            Thread own = Thread.currentThread();
            Queue<Datagram> sent = new ConcurrentLinkedQueue<>();
            long deadline = bubble.poll(nowNanos, workers.share((to, bytes, length, segmentBytes) -> {
                senders.add(Thread.currentThread());
                if (!Thread.currentThread().equals(own) && failsOnce.getAndSet(false)) {
                    throw new IllegalStateException("a helper's fault");
                }
                if (failsOnce.get()) {
                    // The bubble's own thread would otherwise serve everyone before a helper has woken.
                    LockSupport.parkNanos(1_000_000);
                }
                for (int at = 0; at < length; at += segmentBytes) {
                    sent.add(new Datagram(to, to, Arrays.copyOfRange(bytes, at, Math.min(length, at + segmentBytes))));
                }
            }));
            sent.stream()
                    .sorted(Comparator.comparing(each -> each.to().toString()))
                    .forEach(each -> {
                        sums.merge(each.to().hashCode(), sum(each), (earlier, next) -> 31 * earlier + next);
                        out.send(each.to(), each.bytes(), each.bytes().length);
                    });
            return deadline;
        }
    }

    /** Of every byte but the message ids, which threads take in any order. */
    private static long sum(Datagram datagram) {
        CRC32C sum = new CRC32C();
        sum.update(datagram.bytes(), 0, Packets.HEADER_BYTES);
        for (PacketReader frame = datagram.read(); frame.nextFrame(); ) {
            sum.update(frame.typeCode());
            sum.update(frame.size());
            sum.update(frame.bytes(), frame.dataOffset(), frame.size());
        }
        return sum.getValue();
    }

    private record Outcome(Map<Integer, Long> sums, Map<Counter, Long> counts, int threadsThatSent, int faults) {}

    /** There is a peer of each kind: extended, plain, throttled, deaf, behind a slow or a narrow path, and a neighbour. */
    private Outcome run(int threads) throws IOException {
        SimulatedNetwork network = new SimulatedNetwork(1);
        RandomGenerator random = network.random();
        Bubble bubble = new Bubble(new BubbleConfig().id(new UUID(1, 1)).random(network.random()));
        Threaded threaded = new Threaded(bubble, threads);
        InetSocketAddress address = network.add(threaded);
        Bubble neighbour = new Bubble(new BubbleConfig().id(new UUID(1, 2)).random(network.random()));
        network.await(bubble.attach(network.add(neighbour), Ids.NIL, new Vec3(1100, 0, 0)));

        List<Participant> crowd = new ArrayList<>();
        List<InetSocketAddress> hosts = new ArrayList<>();
        for (int i = 0; i < PEERS; i++) {
            JoinOptions options = JoinOptions.as("p" + i).plain(i % 3 == 1).random(network.random());
            crowd.add(new Participant(address, MxpUrl.of(address, Ids.NIL), options));
            hosts.add(network.add(crowd.get(i)));
        }
        RawPeer throttled = new RawPeer(network, address, Program.PLAIN).enter(0);
        RawPeer deaf = new RawPeer(network, address, Program.PLAIN).enter(0);
        Map<UUID, Participant> owners = new LinkedHashMap<>();
        for (int i = 0; i < 1000; i++) {
            UUID id = Ids.random(random);
            owners.put(id, crowd.get(i % 20));
            var unused = owners.get(id).inject(Attributes.named("o").id(id).at(place(i, 0, random)));
        }
        network.run(2000);
        throttled.send(new Mxp.Throttle(20_000));
        deaf.acknowledges = false;
        network.path(hosts.get(30)).bandwidth(256_000, 8000);
        network.path(hosts.get(31)).bandwidth(256_000, 8000);
        network.path(hosts.get(32)).mtu(1300);
        network.faults(0.002, 0, Duration.ZERO);
        for (int step = 0; step < 25; step++) {
            int i = 0;
            for (Map.Entry<UUID, Participant> each : owners.entrySet()) {
                each.getValue().move(each.getKey(), place(i++, step, random));
            }
            network.run(100);
        }
        return new Outcome(threaded.sums, bubble.status().counters(), threaded.senders.size(), threaded.faults);
    }

    /** Some are at the edge of sight, so that the shares have gaps. */
    private static Vec3 place(int object, int step, RandomGenerator random) {
        return new Vec3(10 + object % 7, 0.1f * step, object % 50 == 0 ? random.nextFloat(200, 400) : object / 20f);
    }

    @Test
    void everyPeerIsSentTheSameWithAnyNumberOfThreads() throws IOException {
        Outcome one = run(1);
        assertThat(one.faults()).isZero();
        assertThat(one.sums()).hasSize(PEERS + 3);
        assertThat(one.counts().get(Counter.MOVEMENTS_SENT)).isGreaterThan(1_000_000);
        assertThat(one.counts().get(Counter.MOVEMENTS_THINNED)).isPositive();

        Outcome four = run(4);
        assertThat(four.threadsThatSent()).isGreaterThan(1);
        assertThat(four.faults()).isZero();
        assertThat(four.sums()).isEqualTo(one.sums());
        assertThat(four.counts()).isEqualTo(one.counts());
    }

    @Test
    void theBubbleGoesOnAfterAHelperHasThrown() {
        SimulatedNetwork network = new SimulatedNetwork(1);
        Threaded threaded = new Threaded(new Bubble(new BubbleConfig().random(network.random())), 2);
        InetSocketAddress address = network.add(threaded);
        List<Participant> crowd = new ArrayList<>();
        for (int i = 0; i < PEERS; i++) {
            crowd.add(new Participant(
                    address,
                    MxpUrl.of(address, Ids.NIL),
                    JoinOptions.as("p" + i).plain(true).random(network.random())));
            network.add(crowd.get(i));
        }
        network.run(1000);
        Participant mover = crowd.get(0);

        threaded.failsOnce.set(true);
        for (int step = 1; step < 100 && threaded.failsOnce.get(); step++) {
            mover.move(mover.avatarId(), new Vec3(step % 2, 0, 0));
            network.run(100);
        }
        mover.move(mover.avatarId(), new Vec3(5, 0, 0));
        network.run(100);

        assertThat(threaded.faults).isOne();
        assertThat(crowd)
                .allMatch(each ->
                        each.find(mover.avatarId()).orElseThrow().location().equals(new Vec3(5, 0, 0)));
    }
}
