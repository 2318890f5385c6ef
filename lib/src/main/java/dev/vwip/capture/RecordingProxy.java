package dev.vwip.capture;

import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Passes datagrams between participants and a bubble, unchanged, and records them as if they had gone directly. Bind
 * this node where participants should connect, and call {@link #run}.
 */
public final class RecordingProxy implements Node {
    static final int MAX_PEERS = 4096;

    /** Well past the five seconds after which MXP gives a session up. */
    private static final long IDLE_NANOS = 30_000_000_000L;

    private static final long FLUSH_NANOS = 200_000_000;
    private static final int MAX_WAITING = 16_384;
    private static final Chore STOP = sockets -> false;

    private final InetSocketAddress bubble;
    private final CaptureWriter capture;
    private final Consumer<String> log;
    private final Map<InetSocketAddress, Leg> legs = new HashMap<>();
    private final Queue<Forwarded> toPeers = new ArrayDeque<>();
    private final BlockingQueue<Chore> chores = new LinkedBlockingQueue<>();
    private Runnable wake = () -> {};
    private long flushAt = NEVER;
    private int waiting;
    private long recorded;
    private long dropped;
    private boolean stopped;

    /** Gives a node a socket from which it can reach the bubble. */
    @FunctionalInterface
    public interface Sockets {
        Closeable connect(Node node) throws IOException;
    }

    /** How many datagrams were passed on and recorded, and how many were neither because a limit was reached. */
    public record Totals(long recorded, long dropped) {}

    /** Work that waits for an event loop, and so cannot be done on one. It returns whether to go on. */
    private interface Chore {
        boolean run(Sockets sockets) throws IOException;
    }

    private interface Write {
        void run() throws IOException;
    }

    private record Forwarded(InetSocketAddress to, byte[] bytes) {}

    /** The log is told of each new peer. */
    public RecordingProxy(InetSocketAddress bubble, CaptureWriter capture, Consumer<String> log) {
        this.bubble = bubble;
        this.capture = capture;
        this.log = log;
    }

    /**
     * Opens and closes a socket towards the bubble for each peer, until {@link #stop}. Not for use on an event loop.
     *
     * @throws IOException if the capture cannot be written
     */
    public Totals run(Sockets sockets) throws IOException {
        try {
            for (boolean going = true; going; ) {
                going = chores.take().run(sockets);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } finally {
            stop();
        }
        synchronized (this) {
            capture.flush();
            return new Totals(recorded, dropped);
        }
    }

    /** Ends the recording, from any thread. */
    public synchronized void stop() {
        stopped = true;
        chores.add(STOP);
    }

    @Override
    public synchronized void start(InetSocketAddress local, Runnable waker) {
        wake = waker;
    }

    @Override
    public synchronized void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        Leg leg = legs.get(from);
        if (leg == null && legs.size() < MAX_PEERS && !stopped) {
            leg = new Leg(from);
            legs.put(from, leg);
            chores.add(leg::open);
        }
        if (leg == null) {
            dropped++;
            return;
        }
        leg.heardAt = nowNanos;
        forward(from, bubble, Arrays.copyOf(datagram, length), leg.toBubble, nowNanos);
        leg.wake.run();
    }

    @Override
    public synchronized long poll(long nowNanos, Outbox out) {
        drain(toPeers, out);
        if (nowNanos >= flushAt && !stopped) {
            flushAt = NEVER;
            attempt(capture::flush);
        }
        return stopped ? NEVER : flushAt;
    }

    private void forward(InetSocketAddress from, InetSocketAddress to, byte[] bytes, Queue<Forwarded> queue, long now) {
        if (waiting == MAX_WAITING) {
            dropped++;
        } else if (!stopped) {
            attempt(() -> capture.write(now, from, to, bytes, 0, bytes.length));
            flushAt = Math.min(flushAt, now + FLUSH_NANOS);
            queue.add(new Forwarded(to, bytes));
            waiting++;
            recorded++;
        }
    }

    private void drain(Queue<Forwarded> queue, Outbox out) {
        for (Forwarded next = queue.poll(); next != null; next = queue.poll()) {
            waiting--;
            out.send(next.to, next.bytes, next.bytes.length);
        }
    }

    /** Hands a failure to the thread that is in {@link #run}. */
    private void attempt(Write write) {
        try {
            write.run();
        } catch (IOException e) {
            stopped = true;
            chores.add(sockets -> {
                throw e;
            });
        }
    }

    /** One peer's own socket towards the bubble, which tells its participants apart by address. */
    private final class Leg implements Node {
        private final InetSocketAddress peer;
        private final Queue<Forwarded> toBubble = new ArrayDeque<>();
        private Runnable wake = () -> {};
        private @Nullable Closeable socket;
        private long heardAt;

        Leg(InetSocketAddress peer) {
            this.peer = peer;
        }

        /** One peer too many for the system's file limit is no reason to lose the recording. */
        boolean open(Sockets sockets) {
            String name = peer.getAddress().getHostAddress() + ":" + peer.getPort();
            try {
                socket = sockets.connect(this);
                log.accept("recording " + name);
            } catch (IOException e) {
                log.accept("cannot serve " + name + ": " + e.getMessage());
                forget();
            }
            return true;
        }

        boolean close() throws IOException {
            if (socket != null) {
                socket.close();
            }
            return true;
        }

        private void forget() {
            synchronized (RecordingProxy.this) {
                legs.remove(peer, this);
                waiting -= toBubble.size();
                toBubble.clear();
            }
        }

        @Override
        public void start(InetSocketAddress local, Runnable waker) {
            synchronized (RecordingProxy.this) {
                wake = waker;
            }
        }

        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
            synchronized (RecordingProxy.this) {
                if (from.equals(bubble)) {
                    forward(bubble, peer, Arrays.copyOf(datagram, length), toPeers, nowNanos);
                    RecordingProxy.this.wake.run();
                }
            }
        }

        @Override
        public long poll(long nowNanos, Outbox out) {
            synchronized (RecordingProxy.this) {
                drain(toBubble, out);
                if (nowNanos < heardAt + IDLE_NANOS) {
                    return heardAt + IDLE_NANOS;
                }
                forget();
                chores.add(sockets -> close());
                return NEVER;
            }
        }
    }
}
