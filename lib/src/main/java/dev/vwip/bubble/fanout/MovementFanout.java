package dev.vwip.bubble.fanout;

import static dev.vwip.bubble.fanout.ShareSender.FRAME_BYTES;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.parallel.Workers;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Sessions;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Sends a tick's movements. Each is encoded once. A peer's share is a list of runs of those, so the work for each
 * delivered update is a comparison and a part of one copy, and nothing is allocated for it.
 *
 * <p>Several {@link Workers} first divide the rows, to find the shares, and then the peers. Meanwhile nothing changes the world.
 */
public final class MovementFanout {
    // Waking a thread takes about as long as dealing out so many updates, or as sending to so many peers.
    private static final int UPDATES_PER_THREAD = 30_000;
    private static final int PEERS_PER_THREAD = 16;

    /** Threads take so many peers at a time, so that they end together though some peers cost more. */
    private static final int PEERS_PER_TURN = 8;

    private final World<Peer> world;
    private final Sessions sessions;
    private final Counters counters;
    private final BubbleClock clock;

    // One of each for every thread.
    private final List<Shares> shares = new ArrayList<>();
    private final List<ShareSender> senders = new ArrayList<>();

    private final CompactTick compactTick = new CompactTick();
    private final BitSet touched = new BitSet();
    private byte[] frames = new byte[0];

    public MovementFanout(World<Peer> world, Sessions sessions, Counters counters, BubbleClock clock) {
        this.world = world;
        this.sessions = sessions;
        this.counters = counters;
        this.clock = clock;
    }

    /** Returns how many peers were sent something. */
    public int send(List<WorldObject<Peer>> moved, Outbox out) {
        if (moved.isEmpty()) {
            return 0;
        }
        Workers workers = Workers.of(out);
        makeRoom(moved.size(), workers.count());
        compactTick.reset(moved, clock.now());
        long updates = 0;
        for (int row = 0; row < moved.size(); row++) {
            WorldObject<Peer> object = moved.get(row);
            object.pose().putMovementFrame(frames, row * FRAME_BYTES, sessions.takeMessageId(), object.index());
            updates += object.observerCount();
        }
        List<Shares> dealt = deal(moved, workers, threads(workers, updates / UPDATES_PER_THREAD));
        int[] slots = audience(dealt);
        int threads = threads(workers, slots.length / PEERS_PER_THREAD);
        AtomicInteger next = new AtomicInteger();
        workers.run(threads, thread -> {
            ShareSender sender = senders.get(thread);
            sender.begin(moved, frames);
            for (int from; (from = next.getAndAdd(PEERS_PER_TURN)) < slots.length; ) {
                int to = Math.min(from + PEERS_PER_TURN, slots.length);
                for (int i = from; i < to; i++) {
                    sender.fetch(world.viewer(slots[i]).peer());
                }
                for (int i = from; i < to; i++) {
                    sender.sendTo(world.viewer(slots[i]), slots[i], dealt, out);
                }
            }
        });
        senders.subList(0, threads).forEach(sender -> counters.takeAll(sender.counters));
        return slots.length;
    }

    private List<Shares> deal(List<WorldObject<Peer>> moved, Workers workers, int threads) {
        int rows = (moved.size() + threads - 1) / threads;
        workers.run(
                threads,
                thread -> shares.get(thread)
                        .deal(moved, thread * rows, Math.min(moved.size(), (thread + 1) * rows), world.viewerSlots()));
        return shares.subList(0, threads);
    }

    /** Peers lie in memory much as they joined, and the processor reads ahead when they are taken in that order. */
    private int[] audience(List<Shares> dealt) {
        touched.clear();
        dealt.forEach(range -> touched.or(range.touched()));
        return touched.stream().toArray();
    }

    private static int threads(Workers workers, long worthwhile) {
        return (int) Math.max(1, Math.min(workers.count(), worthwhile));
    }

    private void makeRoom(int rows, int threads) {
        if (frames.length < rows * FRAME_BYTES) {
            frames = new byte[2 * rows * FRAME_BYTES];
        }
        while (senders.size() < threads) {
            shares.add(new Shares());
            senders.add(new ShareSender(sessions, clock, compactTick));
        }
    }
}
