package dev.vwip.testkit;

import dev.vwip.simulation.hosts.VirtualHosts;
import dev.vwip.transport.Node;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** A seeded network in virtual time, which drives the same nodes as real sockets do. */
public final class SimulatedNetwork {

    private static final long LATENCY_NANOS = 2_000_000;

    /** One datagram on its way. */
    public record Datagram(InetSocketAddress from, InetSocketAddress to, byte[] bytes) {
        public PacketReader read() {
            return new PacketReader().wrap(bytes, 0, bytes.length);
        }

        public boolean carries(MessageType type) {
            for (PacketReader packet = read(); packet.nextFrame(); ) {
                if (packet.type() == type) {
                    return true;
                }
            }
            return false;
        }
    }

    /**
     * One host's way to all others, on which it is the client. A {@link Datagram} names it by its own address, whatever
     * port its peers see.
     */
    public final class HostPath extends NetworkPath<HostPath> {
        private final InetSocketAddress inside;
        private InetSocketAddress outside;

        private HostPath(InetSocketAddress address) {
            inside = address;
            outside = address;
        }

        @Override
        HostPath self() {
            return this;
        }

        @Override
        public void changeSourcePorts() {
            outside = hosts.nextAddress();
            insideOf.put(outside, inside);
        }
    }

    private final SplittableRandom random;

    private final Map<InetSocketAddress, HostPath> paths = new HashMap<>();
    private final Map<InetSocketAddress, InetSocketAddress> insideOf = new HashMap<>();
    private final VirtualHosts hosts = new VirtualHosts(
            (from, to, bytes) -> transmit(new Datagram(from, insideOf.getOrDefault(to, to), bytes), to));
    private double loss;
    private double duplication;
    private long jitterNanos;
    private BiPredicate<InetSocketAddress, InetSocketAddress> cut = (from, to) -> false;
    private Predicate<Datagram> dropped = datagram -> false;
    private Consumer<Datagram> onSend = datagram -> {};
    private Consumer<Datagram> onDelivery = datagram -> {};

    public SimulatedNetwork(long seed) {
        random = new SplittableRandom(seed);
    }

    public long now() {
        return hosts.now();
    }

    /** A source of its own for a node. */
    public RandomGenerator random() {
        return random.split();
    }

    public InetSocketAddress add(Node node) {
        return add(hosts.nextAddress(), node);
    }

    /** The delay, bandwidth, MTU and NAT between a host and all others. */
    public HostPath path(InetSocketAddress host) {
        return paths.computeIfAbsent(host, HostPath::new);
    }

    /** Replaces whatever was at that address, as a restart does. */
    public InetSocketAddress add(InetSocketAddress address, Node node) {
        return hosts.add(address, node);
    }

    /** A crash. */
    public void remove(InetSocketAddress address) {
        hosts.remove(address);
    }

    /** Jitter reorders datagrams. */
    public void faults(double loss, double duplication, Duration jitter) {
        this.loss = loss;
        this.duplication = duplication;
        this.jitterNanos = jitter.toNanos();
    }

    public void partition(BiPredicate<InetSocketAddress, InetSocketAddress> cut) {
        this.cut = cut;
    }

    public void drop(Predicate<Datagram> dropped) {
        this.dropped = dropped;
    }

    public void heal() {
        faults(0, 0, Duration.ZERO);
        partition((from, to) -> false);
        drop(datagram -> false);
        paths.values().forEach(HostPath::heal);
    }

    public void onSend(Consumer<Datagram> tap) {
        onSend = onSend.andThen(tap);
    }

    public void onDelivery(Consumer<Datagram> tap) {
        onDelivery = onDelivery.andThen(tap);
    }

    public void after(long millis, Runnable action) {
        hosts.schedule(now() + millis * 1_000_000, action);
    }

    public void run(long millis) {
        hosts.run(millis * 1_000_000);
    }

    /** Runs until a future is done, for a virtual minute at most, and gives its value or throws its failure. */
    public <T> T await(CompletableFuture<T> future) throws IOException {
        return hosts.await(future);
    }

    public void transmit(Datagram datagram) {
        transmit(datagram, datagram.to());
    }

    private void transmit(Datagram datagram, InetSocketAddress sentTo) {
        onSend.accept(datagram);
        if (cut.test(datagram.from(), datagram.to()) || dropped.test(datagram) || random.nextDouble() < loss) {
            return;
        }
        HostPath out = paths.get(datagram.from());
        HostPath in = paths.get(datagram.to());
        long leaving = out == null ? 0 : out.toServer().carry(datagram.bytes().length, now());
        if (leaving == NetworkPath.DROPPED || (in != null && !in.outside.equals(sentTo))) {
            return;
        }
        long entering = in == null ? 0 : in.toClients().carry(datagram.bytes().length, now());
        if (entering == NetworkPath.DROPPED) {
            return;
        }
        InetSocketAddress seenFrom = out == null ? datagram.from() : out.outside;
        for (int copies = random.nextDouble() < duplication ? 2 : 1; copies > 0; copies--) {
            long nanos = leaving + entering + LATENCY_NANOS + random.nextLong(jitterNanos + 1);
            hosts.schedule(now() + nanos, () -> deliver(datagram, seenFrom));
        }
    }

    private void deliver(Datagram datagram, InetSocketAddress seenFrom) {
        if (hosts.has(datagram.to())) {
            onDelivery.accept(datagram);
            hosts.deliver(seenFrom, datagram.to(), datagram.bytes());
        }
    }
}
