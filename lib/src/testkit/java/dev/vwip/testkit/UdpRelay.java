package dev.vwip.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A slow, narrow path between real sockets on loopback. Clients send to {@link #address}, and each reaches the server
 * from a port of its own, as through a NAT. Every setting may change while it runs.
 */
public final class UdpRelay implements AutoCloseable {
    private static final int IP_AND_UDP_HEADER_BYTES = 28;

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

    /** One way of the path. All clients share its bandwidth and its queue. */
    public final class Direction {
        private long idleAt = System.nanoTime();
        private long offered;
        private long dropped;

        /** The datagrams that came, whether or not they were passed on. */
        public long offered() {
            synchronized (UdpRelay.this) {
                return offered;
            }
        }

        public long dropped() {
            synchronized (UdpRelay.this) {
                return dropped;
            }
        }

        private void carry(DatagramPacket received, DatagramSocket socket, SocketAddress to) {
            long now = System.nanoTime();
            long waitNanos = Math.max(0, idleAt - now);
            int bytes = received.getLength() + IP_AND_UDP_HEADER_BYTES;
            offered++;
            if (cut || bytes > mtu || (waitNanos > 0 && waitNanos / nanosPerByte + bytes > queueBytes)) {
                dropped++;
                return;
            }
            idleAt = now + waitNanos + (long) (bytes * nanosPerByte);
            byte[] copy = Arrays.copyOf(received.getData(), received.getLength());
            path.add(new InFlight(socket, new DatagramPacket(copy, copy.length, to), idleAt + delayNanos, offered));
        }
    }

    private final InetSocketAddress server;
    private final DatagramSocket front;
    private final Map<SocketAddress, DatagramSocket> mappings = new HashMap<>();
    private final DelayQueue<InFlight> path = new DelayQueue<>();
    private final Direction up = new Direction();
    private final Direction down = new Direction();
    private final Thread courier;
    private long delayNanos;
    private double nanosPerByte;
    private int queueBytes = Integer.MAX_VALUE;
    private int mtu = Integer.MAX_VALUE;
    private boolean cut;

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

    /** Delays each direction by half of this. */
    public synchronized UdpRelay roundTrip(Duration roundTrip) {
        delayNanos = roundTrip.toNanos() / 2;
        return this;
    }

    /** Limits each direction, counting IPv4's and UDP's headers. What does not fit the queue is dropped. */
    public synchronized UdpRelay bandwidth(long bitsPerSecond, int queueBytes) {
        this.nanosPerByte = 8e9 / bitsPerSecond;
        this.queueBytes = queueBytes;
        return this;
    }

    /** Silently drops what would be a longer IPv4 packet: an MTU of 1,280 lets datagrams of 1,252 bytes through. */
    public synchronized UdpRelay mtu(int bytes) {
        mtu = bytes;
        return this;
    }

    /** Drops everything, or stops doing so. */
    public synchronized UdpRelay cut(boolean cut) {
        this.cut = cut;
        return this;
    }

    /** Forgets every mapping, as a NAT may: each client's next datagram comes from a new port, and the old one is dead. */
    public synchronized void changeSourcePorts() {
        mappings.values().forEach(DatagramSocket::close);
        mappings.clear();
    }

    public Direction toServer() {
        return up;
    }

    public Direction toClients() {
        return down;
    }

    @Override
    public synchronized void close() {
        front.close();
        changeSourcePorts();
        courier.interrupt();
    }

    private void fromClient(DatagramPacket packet) {
        up.carry(packet, mappings.computeIfAbsent(packet.getSocketAddress(), this::map), server);
    }

    private DatagramSocket map(SocketAddress client) {
        DatagramSocket socket = bind(server.getAddress());
        read(socket, packet -> down.carry(packet, front, client));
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
