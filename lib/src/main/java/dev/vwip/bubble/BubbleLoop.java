package dev.vwip.bubble;

import dev.vwip.bubble.fanout.TickSchedule;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What a bubble does as time passes: its ticks, its chores, its commits and its farewell. */
final class BubbleLoop {
    private static final long CHORES_NANOS = 50_000_000;
    private static final long FAREWELL_NANOS = 1_000_000_000;

    /** After a stall a whole crowd seems to have stopped, and telling everyone at once would cause the next stall. */
    private static final int LAST_POSES_PER_CHORES = 5000;

    private final BubbleParts parts;
    private final List<WorldObject<Peer>> moved = new ArrayList<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private long choresAt;
    private long stopAt = Node.NEVER;
    private boolean departed;

    BubbleLoop(BubbleParts parts) {
        this.parts = parts;
    }

    CompletableFuture<Void> stop() {
        parts.clock.later(() -> {
            if (!parts.peers.isClosing()) {
                stopAt = parts.clock.now() + FAREWELL_NANOS;
                parts.peers.close();
            }
        });
        return stopped.copy();
    }

    /** Returns when it is next due. */
    long poll(long nowNanos, Outbox out) {
        parts.clock.set(nowNanos);
        parts.clock.runTasks();
        parts.counters.add(Counter.LIMIT_MEMORY, parts.peers.endLargestHolders());
        if (nowNanos >= choresAt && hasChores()) {
            runChores();
        }
        int turn = parts.ticks.next();
        if (nowNanos >= parts.ticks.dueAt(turn)) {
            BubbleTimings timings = parts.clock.timings();
            long began = timings.nowNanos();
            tick(turn, out);
            timings.tick(timings.nowNanos() - began);
        }
        if (parts.peers.isClosing()) {
            parts.persistent.writeMovers();
        }
        long deadline = Math.min(parts.sessions.poll(nowNanos, out), stopAt);
        parts.journal.run();
        if (parts.peers.isClosing() && (nowNanos >= stopAt || parts.peers.size() == 0)) {
            stopAt = Node.NEVER;
            departed = true;
        }
        if (departed && parts.journal.isSettled()) {
            stopped.complete(null);
        }
        deadline = Math.min(deadline, parts.ticks.dueAt(parts.ticks.next()));
        return hasChores() ? Math.min(deadline, choresAt) : deadline;
    }

    /** Guaranteed messages go first, so that an object's PERCEPTION is in an older packet than its movement. */
    private void tick(int turn, Outbox out) {
        if (turn != TickSchedule.MESSAGES) {
            parts.meter.reset();
            parts.world.takeMoved(turn, moved, parts.chargeOwner);
            for (int i = 0; i < moved.size(); i++) {
                parts.editor.touched(moved.get(i));
                parts.persistent.moved(moved.get(i));
            }
        }
        int messaged = parts.sessions.flushQueued(parts.clock.now(), out);
        parts.ticks.done(turn, messaged, parts.fanout.send(moved, out));
        moved.clear();
    }

    private boolean hasChores() {
        boolean busy = parts.world.hasUnsettled();
        for (int i = 0; i < parts.chores.length && !busy; i++) {
            busy = parts.chores[i].isBusy();
        }
        return busy && !parts.peers.isClosing();
    }

    private void runChores() {
        choresAt = parts.clock.now() + CHORES_NANOS;
        parts.meter.reset();
        parts.world.settle(parts.clock.now(), LAST_POSES_PER_CHORES, parts.announcer::rested, parts.chargeOwner);
        for (Chore chore : parts.chores) {
            if (chore.isBusy()) {
                chore.run();
            }
        }
    }
}
