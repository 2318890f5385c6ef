package dev.vwip.udp;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Calls into nodes and their listeners. A fault there is a bug to be seen, and no reason to stop serving. */
public final class Guarded {
    private Guarded() {}

    public static void run(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            report(e);
        }
    }

    public static void receive(Node node, InetSocketAddress from, byte[] datagram, int length, long now) {
        try {
            node.receive(from, datagram, length, now);
        } catch (RuntimeException e) {
            report(e);
        }
    }

    /** A node that fails is tried again shortly. */
    static long poll(Node node, long now, Outbox out) {
        try {
            return node.poll(now, out);
        } catch (RuntimeException e) {
            report(e);
            return now + TimeUnit.MILLISECONDS.toNanos(100);
        }
    }

    static void report(RuntimeException fault) {
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), fault);
    }
}
