package dev.vwip.load.gateway;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Stands to a participant as a bubble, and to a gateway as a user. The MXP between the two never leaves memory, so that
 * scripts and measurements are the same whichever way a group takes.
 */
public final class GatewayBridge implements Node {
    /** Where the bridge sees its passenger. */
    private static final InetSocketAddress SEAT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    private final GatewaySite site;
    private final Passenger passenger;
    private final Node node;
    private final InetSocketAddress address;
    private final Sessions sessions;
    private final Queue<byte[]> toBridge = new ArrayDeque<>();
    private final Queue<byte[]> toPassenger = new ArrayDeque<>();
    private volatile Runnable wake = () -> {};
    private @Nullable BridgedSession current;

    /**
     * Makes a bridge.
     *
     * @param node the passenger, or what wraps it
     * @param address where the passenger takes its bubble to be
     */
    public GatewayBridge(
            GatewaySite site, Passenger passenger, Node node, InetSocketAddress address, RandomGenerator random) {
        this.site = site;
        this.passenger = passenger;
        this.node = node;
        this.address = address;
        sessions = new Sessions(random, new Counters(), SessionLimits.DEFAULT, this::accept);
    }

    private SessionListener accept(Session session) {
        socketClosed();
        current = new BridgedSession(session, site, passenger, () -> wake.run());
        return current;
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        this.wake = wake;
        node.start(local, wake);
    }

    /** Its own socket is only a place on an event loop. */
    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {}

    @Override
    public long poll(long now, Outbox unused) {
        long deadline = exchange(now);
        while (current != null && current.takeMessage(now)) {
            deadline = exchange(now);
        }
        return current == null ? deadline : Math.min(deadline, current.nextArrival(now));
    }

    /** Passes datagrams to and fro until neither side has more to say. */
    private long exchange(long now) {
        long deadline;
        do {
            drain(toPassenger, datagram -> node.receive(address, datagram, datagram.length, now));
            deadline = node.poll(now, into(toBridge));
            drain(toBridge, datagram -> sessions.receive(SEAT, datagram, datagram.length, now));
            sessions.flushQueued(now, into(toPassenger));
            deadline = Math.min(deadline, sessions.poll(now, into(toPassenger)));
        } while (!toPassenger.isEmpty() || sessions.hasDue());
        return deadline;
    }

    private static void drain(Queue<byte[]> datagrams, Consumer<byte[]> taker) {
        while (!datagrams.isEmpty()) {
            taker.accept(datagrams.remove());
        }
    }

    private static Outbox into(Queue<byte[]> datagrams) {
        return (to, bytes, length, segmentBytes) -> {
            for (int at = 0; at < length; at += segmentBytes) {
                datagrams.add(Arrays.copyOfRange(bytes, at, Math.min(length, at + segmentBytes)));
            }
        };
    }

    @Override
    public void socketClosed() {
        if (current != null) {
            current.hangUp();
        }
    }
}
