package dev.vwip.bubble;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A node whose process stops now and then, while datagrams wait in its socket. */
final class StallingNode implements Node {
    private record Waiting(InetSocketAddress from, byte[] bytes) {}

    private final Node node;
    private final List<Waiting> socket = new ArrayList<>();
    private long resumeAt;

    StallingNode(Node node) {
        this.node = node;
    }

    void stallUntil(long nanos) {
        resumeAt = nanos;
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        node.start(local, wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        socket.add(new Waiting(from, Arrays.copyOf(datagram, length)));
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        if (nowNanos < resumeAt) {
            return resumeAt;
        }
        socket.forEach(waiting -> node.receive(waiting.from(), waiting.bytes(), waiting.bytes().length, nowNanos));
        socket.clear();
        return node.poll(nowNanos, out);
    }
}
