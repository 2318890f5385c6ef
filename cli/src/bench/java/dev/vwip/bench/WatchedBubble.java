package dev.vwip.bench;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleStatus;
import dev.vwip.net.Endpoint;
import dev.vwip.net.Network;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Serves a bubble on one thread, and prints a line each second: its participants, the updates that it sent, its processor time,
 * the part of that which more threads would share, its longest pause, and the time spent collecting garbage. A pause is a time in
 * which its event loop takes no task. The argument is how far an avatar sees.
 */
public final class WatchedBubble implements Node {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Bubble bubble;

    /** With a helper that never starts, the loop runs both jobs itself. It flushes before them, and after each. */
    private final Workers workers = new Workers(List.<Executor>of(job -> {}), this::flushed);

    private long flushes;
    private long flushedAt;
    private long sharedNanos;
    private long longestPause;
    private long lookedAt = System.nanoTime();
    private long reportedAt = lookedAt;
    private long[] reported = new long[4];

    private WatchedBubble(float sight) {
        bubble = new Bubble(new BubbleConfig()
                .range(5000)
                .awareness(sight)
                .id(UUID.fromString("bbbbbbbb-bbbb-bbbb-bbbb-bbbbbbbbbbbb")));
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        bubble.start(local, wake);
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        bubble.receive(from, datagram, length, nowNanos);
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        return bubble.poll(nowNanos, workers.share(out));
    }

    private void flushed() {
        long now = THREADS.getCurrentThreadCpuTime();
        sharedNanos += flushes++ % 3 == 0 ? 0 : now - flushedAt;
        flushedAt = now;
    }

    private void look() {
        long now = System.nanoTime();
        longestPause = Math.max(longestPause, now - lookedAt);
        lookedAt = now;
        if (now - reportedAt < 1_000_000_000) {
            return;
        }
        BubbleStatus status = bubble.status();
        long[] totals = {
            status.counters().get(Counter.MOVEMENTS_SENT),
            THREADS.getCurrentThreadCpuTime(),
            sharedNanos,
            ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                    .sum()
        };
        System.out.printf(
                "participants %d updates %d busy_ms %.1f shared_ms %.1f pause_ms %.0f collecting_ms %d%n",
                status.participants().size(),
                totals[0] - reported[0],
                (totals[1] - reported[1]) / 1e6,
                (totals[2] - reported[2]) / 1e6,
                longestPause / 1e6,
                totals[3] - reported[3]);
        reported = totals;
        longestPause = 0;
        reportedAt = now;
        lookedAt = System.nanoTime();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        WatchedBubble watched = new WatchedBubble(Float.parseFloat(args[0]));
        Endpoint endpoint = Network.open().listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), watched);
        System.out.println("listening " + MxpUrl.of(endpoint.address(), watched.bubble.id()));
        while (true) {
            CompletableFuture.runAsync(watched::look, endpoint::execute).join();
            Thread.sleep(2);
        }
    }
}
