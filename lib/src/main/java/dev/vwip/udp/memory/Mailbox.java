package dev.vwip.udp.memory;

import dev.vwip.transport.Outbox;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Datagrams on their way from any thread to one node. What finds it full is dropped, as a socket would drop it. */
final class Mailbox {
    private record Parcel(InetSocketAddress peer, byte[] datagram) {}

    private final Queue<Parcel> parcels = new ConcurrentLinkedQueue<>();
    private final AtomicInteger bytes = new AtomicInteger();
    private final int maxBytes;
    private volatile Runnable wake = () -> {};

    Mailbox(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Says how to ask the reader for a {@link #drain}. */
    void wakeWith(Runnable wake) {
        this.wake = wake;
    }

    /** Takes datagrams as {@link Outbox#send} does. */
    void post(InetSocketAddress peer, byte[] data, int length, int segmentBytes) {
        for (int at = 0; at < length && bytes.get() < maxBytes; at += segmentBytes) {
            byte[] datagram = Arrays.copyOfRange(data, at, Math.min(length, at + segmentBytes));
            parcels.add(new Parcel(peer, datagram));
            bytes.addAndGet(datagram.length);
        }
        wake.run();
    }

    /** Hands over what is here now, one datagram at a time. What comes meanwhile wakes the reader again. */
    void drain(Outbox reader) {
        for (int due = bytes.get(); due > 0; ) {
            Parcel parcel = parcels.remove();
            int length = parcel.datagram().length;
            due -= length;
            bytes.addAndGet(-length);
            reader.send(parcel.peer(), parcel.datagram(), length);
        }
    }
}
