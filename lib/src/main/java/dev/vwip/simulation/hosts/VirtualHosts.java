package dev.vwip.simulation.hosts;

import dev.vwip.net.Network;
import dev.vwip.transport.Node;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;

/** Nodes at addresses, polled on one thread by a clock that jumps from one thing that happens to the next. */
public final class VirtualHosts {
    private static final long START_NANOS = 1_800_000_000_000_000_000L;
    private static final long PATIENCE_NANOS = 60_000_000_000L;

    /** Takes each datagram that is sent, and has it {@linkplain #deliver delivered} later, or not. */
    @FunctionalInterface
    public interface Carrier {
        void carry(InetSocketAddress from, InetSocketAddress to, byte[] datagram);
    }

    private record Happening(long at, long order, Runnable action) implements Comparable<Happening> {
        @Override
        public int compareTo(Happening other) {
            return at != other.at ? Long.compare(at, other.at) : Long.compare(order, other.order);
        }
    }

    private final class Host {
        final InetSocketAddress address;
        final Node node;
        long pollAt = Node.NEVER;

        Host(InetSocketAddress address, Node node) {
            this.address = address;
            this.node = node;
        }

        void pollAt(long time) {
            long at = Math.max(time, now);
            if (at < pollAt) {
                pollAt = at;
                schedule(at, () -> poll(at));
            }
        }

        void poll(long at) {
            if (pollAt == at && equals(hosts.get(address))) {
                pollAt = Node.NEVER;
                pollAt(Math.max(now + 1000, node.poll(now, this::send)));
            }
        }

        void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
            for (int at = 0; at < length; at += segmentBytes) {
                carrier.carry(address, to, Arrays.copyOfRange(bytes, at, Math.min(length, at + segmentBytes)));
            }
        }
    }

    private final Carrier carrier;
    private final Map<InetSocketAddress, Host> hosts = new HashMap<>();
    private final PriorityQueue<Happening> agenda = new PriorityQueue<>();
    private long now = START_NANOS;
    private long order;
    private int lastPort = 20_000;

    public VirtualHosts(Carrier carrier) {
        this.carrier = carrier;
    }

    public long now() {
        return now;
    }

    /** An address that has not been given out. */
    public InetSocketAddress nextAddress() {
        lastPort += 10;
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), lastPort);
    }

    /** Replaces whatever was at that address, as a restart does. */
    public InetSocketAddress add(InetSocketAddress address, Node node) {
        Host host = new Host(address, node);
        hosts.put(address, host);
        node.start(address, () -> host.pollAt(now));
        host.pollAt(now);
        return address;
    }

    public void remove(InetSocketAddress address) {
        hosts.remove(address);
    }

    public boolean has(InetSocketAddress address) {
        return hosts.containsKey(address);
    }

    /** Gives a datagram to the node at an address now, if there is one. */
    public void deliver(InetSocketAddress from, InetSocketAddress to, byte[] datagram) {
        Host host = hosts.get(to);
        if (host != null) {
            host.node.receive(from, datagram, datagram.length, now);
            host.pollAt(now);
        }
    }

    public void schedule(long at, Runnable action) {
        agenda.add(new Happening(at, order++, action));
    }

    public void run(long nanos) {
        long end = now + nanos;
        while (!agenda.isEmpty() && agenda.element().at() <= end) {
            step();
        }
        now = end;
    }

    /** Runs until a future is done, for a virtual minute at most, and gives its value or throws its failure. */
    public <T> T await(CompletableFuture<T> future) throws IOException {
        long end = now + PATIENCE_NANOS;
        while (!future.isDone()) {
            if (agenda.isEmpty() || now > end) {
                throw new AssertionError("the future never completed");
            }
            step();
        }
        return Network.await(future);
    }

    private void step() {
        Happening next = agenda.remove();
        now = next.at();
        next.action().run();
    }
}
