package dev.vwip.testkit;

import java.time.Duration;

/** The way between clients and a server, real or simulated. It starts unhindered, and every setting may change at any time. */
public abstract class NetworkPath<S extends NetworkPath<S>> {
    static final long DROPPED = -1;

    private static final int IP_AND_UDP_HEADER_BYTES = 28;

    /** One way of the path. All clients share its bandwidth and its queue. */
    public final class Direction {
        private long idleAt;
        private long offered;
        private long dropped;

        /** The datagrams that came, whether or not they were passed on. */
        public long offered() {
            synchronized (NetworkPath.this) {
                return offered;
            }
        }

        public long dropped() {
            synchronized (NetworkPath.this) {
                return dropped;
            }
        }

        /** How long a datagram that comes now takes to pass, or {@link #DROPPED}. */
        long carry(int length, long now) {
            long waitNanos = offered++ == 0 ? 0 : Math.max(0, idleAt - now);
            int bytes = length + IP_AND_UDP_HEADER_BYTES;
            boolean drops = cut || bytes > mtu || (waitNanos > 0 && waitNanos / nanosPerByte + bytes > queueBytes);
            dropped += drops ? 1 : 0;
            idleAt = now + waitNanos + (drops ? 0 : (long) (bytes * nanosPerByte));
            return drops ? DROPPED : idleAt - now + delayNanos;
        }
    }

    private final Direction up = new Direction();
    private final Direction down = new Direction();
    private long delayNanos;
    private double nanosPerByte;
    private int queueBytes = Integer.MAX_VALUE;
    private int mtu = Integer.MAX_VALUE;
    private boolean cut;

    abstract S self();

    /** Forgets every mapping, as a NAT may: each client's next datagram comes from a new port, and the old one is dead. */
    public abstract void changeSourcePorts();

    /** Delays each direction by half of this. */
    public synchronized S roundTrip(Duration roundTrip) {
        delayNanos = roundTrip.toNanos() / 2;
        return self();
    }

    /** Limits each direction, counting IPv4's and UDP's headers. What does not fit the queue is dropped. */
    public synchronized S bandwidth(long bitsPerSecond, int queueBytes) {
        this.nanosPerByte = 8e9 / bitsPerSecond;
        this.queueBytes = queueBytes;
        return self();
    }

    /** Silently drops what would be a longer IPv4 packet: an MTU of 1,280 lets datagrams of 1,252 bytes through. */
    public synchronized S mtu(int bytes) {
        mtu = bytes;
        return self();
    }

    /** Drops everything, or stops doing so. */
    public synchronized S cut(boolean cut) {
        this.cut = cut;
        return self();
    }

    /** Takes away every hindrance. */
    public synchronized S heal() {
        nanosPerByte = 0;
        queueBytes = Integer.MAX_VALUE;
        return roundTrip(Duration.ZERO).mtu(Integer.MAX_VALUE).cut(false);
    }

    public Direction toServer() {
        return up;
    }

    public Direction toClients() {
        return down;
    }
}
