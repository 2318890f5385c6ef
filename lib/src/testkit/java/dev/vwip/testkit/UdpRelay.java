package dev.vwip.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Consumer;

/**
 * A slow, narrow path between real sockets on loopback. Clients send to {@link #address}, and each reaches the server
 * from a port of its own, as through a NAT.
 */
public final class UdpRelay extends NetworkPath<UdpRelay> implements AutoCloseable {

    private record InFlight(DatagramSocket socket, DatagramPacket packet, long arrivesAt, long order)
            implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(arrivesAt - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed delayed) {
            InFlight other = (InFlight) delayed;
            return arrivesAt != other.arrivesAt
                    ? Long.signum(arrivesAt - other.arrivesAt)
                    : Long.compare(order, other.order);
        }
    }

    private final InetSocketAddress server;
    private final DatagramSocket front;
    private final Map<SocketAddress, DatagramSocket> mappings = new HashMap<>();
    private final DelayQueue<InFlight> path = new DelayQueue<>();
    private final Thread courier;
    private final LongAccumulator mostBytes = new LongAccumulator(Math::max, 0);
    private final AtomicLong bytes = new AtomicLong();
    private long order;

    /** Starts with a path that hinders nothing. The server must be on loopback. */
    public UdpRelay(InetSocketAddress server) {
        if (!server.getAddress().isLoopbackAddress()) {
            throw new IllegalArgumentException(server + " is not on loopback");
        }
        this.server = server;
        front = bind(server.getAddress());
        courier = start(this::deliver);
        read(front, this::fromClient);
    }

    /** Where clients send. */
    public InetSocketAddress address() {
        return (InetSocketAddress) front.getLocalSocketAddress();
    }

    /** The most that has been on the path at one moment, both ways together. */
    public long mostBytesUnderWay() {
        return mostBytes.get();
    }

    @Override
    UdpRelay self() {
        return this;
    }

    @Override
    public synchronized void changeSourcePorts() {
        mappings.values().forEach(DatagramSocket::close);
        mappings.clear();
    }

    @Override
    public synchronized void close() {
        front.close();
        changeSourcePorts();
        courier.interrupt();
    }

    private void fromClient(DatagramPacket packet) {
        carry(toServer(), packet, mappings.computeIfAbsent(packet.getSocketAddress(), this::map), server);
    }

    private void carry(Direction direction, DatagramPacket received, DatagramSocket socket, SocketAddress to) {
        long now = System.nanoTime();
        long nanos = direction.carry(received.getLength(), now);
        if (nanos != DROPPED) {
            byte[] copy = Arrays.copyOf(received.getData(), received.getLength());
            mostBytes.accumulate(bytes.addAndGet(copy.length));
            path.add(new InFlight(socket, new DatagramPacket(copy, copy.length, to), now + nanos, order++));
        }
    }

    private DatagramSocket map(SocketAddress client) {
        DatagramSocket socket = bind(server.getAddress());
        read(socket, packet -> carry(toClients(), packet, front, client));
        return socket;
    }

    private void read(DatagramSocket socket, Consumer<DatagramPacket> take) {
        start(() -> {
            byte[] buffer = new byte[65_536];
            while (!socket.isClosed()) {
                DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
                try {
                    socket.receive(packet);
                } catch (IOException e) {
                    rethrowUnlessClosed(socket, e);
                }
                synchronized (this) {
                    if (!socket.isClosed()) {
                        take.accept(packet);
                    }
                }
            }
        });
    }

    private void deliver() {
        try {
            while (true) {
                InFlight next = path.take();
                bytes.addAndGet(-next.packet().getLength());
                try {
                    next.socket().send(next.packet());
                } catch (IOException e) {
                    rethrowUnlessClosed(next.socket(), e);
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private static void rethrowUnlessClosed(DatagramSocket socket, IOException failure) {
        if (!socket.isClosed()) {
            throw new UncheckedIOException(failure);
        }
    }

    private static DatagramSocket bind(InetAddress host) {
        try {
            DatagramSocket socket = new DatagramSocket(0, host);
            socket.setReceiveBufferSize(4 << 20);
            return socket;
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Thread start(Runnable work) {
        Thread thread = new Thread(work, "udp-relay");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
