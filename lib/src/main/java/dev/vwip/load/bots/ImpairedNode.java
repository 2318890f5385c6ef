package dev.vwip.load.bots;

import dev.vwip.load.Impairment;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.random.RandomGenerator;

/** A node behind a network that loses and delays datagrams. */
final class ImpairedNode implements Node {
    private record Held(long due, long order, boolean inbound, InetSocketAddress peer, byte[] datagram) {}

    private final Node node;
    private final Impairment impairment;
    private final RandomGenerator random;
    private final PriorityQueue<Held> held =
            new PriorityQueue<>(Comparator.comparingLong(Held::due).thenComparingLong(Held::order));
    private long order;

    ImpairedNode(Node node, Impairment impairment, RandomGenerator random) {
        this.node = node;
        this.impairment = impairment;
        this.random = random;
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        node.start(local, wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        hold(true, from, Arrays.copyOf(datagram, length), nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        release(nowNanos, out);
        long deadline = node.poll(nowNanos, (to, bytes, length, segmentBytes) -> {
            for (int at = 0; at < length; at += segmentBytes) {
                hold(false, to, Arrays.copyOfRange(bytes, at, Math.min(length, at + segmentBytes)), nowNanos);
            }
        });
        release(nowNanos, out);
        return held.isEmpty() ? deadline : Math.min(deadline, held.element().due);
    }

    private void hold(boolean inbound, InetSocketAddress peer, byte[] datagram, long now) {
        if (random.nextDouble() >= impairment.loss()) {
            long delay = impairment.delay().toNanos()
                    + random.nextLong(impairment.jitter().toNanos() + 1);
            held.add(new Held(now + delay, order++, inbound, peer, datagram));
        }
    }

    private void release(long now, Outbox out) {
        while (!held.isEmpty() && held.element().due <= now) {
            Held next = held.remove();
            if (next.inbound) {
                node.receive(next.peer, next.datagram, next.datagram.length, now);
            } else {
                out.send(next.peer, next.datagram, next.datagram.length);
            }
        }
    }
}
