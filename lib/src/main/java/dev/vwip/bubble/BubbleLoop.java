package dev.vwip.bubble;

import dev.vwip.bubble.fanout.Announcer;
import dev.vwip.bubble.fanout.MovementFanout;
import dev.vwip.bubble.fanout.TickSchedule;
import dev.vwip.bubble.journal.Journal;
import dev.vwip.bubble.objects.PersistentObjects;
import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.FanoutMeter;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.requests.Leavers;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Counters;
import dev.vwip.transport.session.Sessions;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** What a bubble does as time passes: its ticks, its chores, its commits and its farewell. */
final class BubbleLoop {
    private static final long CHORES_NANOS = 50_000_000;
    private static final long FAREWELL_NANOS = 1_000_000_000;

    /** Later than any timer's own inexactness. */
    private static final long STALL_NANOS = 20_000_000;

    /** After a stall a whole crowd seems to have stopped, and telling everyone at once would cause the next stall. */
    private static final int LAST_POSES_PER_CHORES = 5000;

    private final BubbleClock clock;
    private final Counters counters;
    private final PeerRegistry peers;
    private final Sessions sessions;
    private final World<Peer> world;
    private final WorldEditor editor;
    private final Announcer announcer;
    private final MovementFanout fanout;
    private final TickSchedule ticks;
    private final FanoutMeter meter;
    private final Journal journal;
    private final PersistentObjects persistent;
    private final Leavers leavers;
    private final Consumer<WorldObject<Peer>> chargeOwner;
    private final Chore[] chores;
    private final List<WorldObject<Peer>> moved = new ArrayList<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    private long dueAt = Node.NEVER;
    private long choresAt;
    private long stopAt = Node.NEVER;
    private boolean departed;

    BubbleLoop(
            BubbleClock clock,
            Counters counters,
            PeerRegistry peers,
            Sessions sessions,
            World<Peer> world,
            WorldEditor editor,
            Announcer announcer,
            MovementFanout fanout,
            TickSchedule ticks,
            FanoutMeter meter,
            Journal journal,
            PersistentObjects persistent,
            Leavers leavers,
            Consumer<WorldObject<Peer>> chargeOwner,
            Chore[] chores) {
        this.clock = clock;
        this.counters = counters;
        this.peers = peers;
        this.sessions = sessions;
        this.world = world;
        this.editor = editor;
        this.announcer = announcer;
        this.fanout = fanout;
        this.ticks = ticks;
        this.meter = meter;
        this.journal = journal;
        this.persistent = persistent;
        this.leavers = leavers;
        this.chargeOwner = chargeOwner;
        this.chores = chores;
    }

    CompletableFuture<Void> stop() {
        clock.later(() -> {
            while (leavers.areWaiting()) {
                leavers.takeTurn();
            }
            if (!peers.isClosing()) {
                stopAt = clock.now() + FAREWELL_NANOS;
                peers.close();
            }
        });
        return stopped.copy();
    }

    /** Takes the time. If the bubble is late, that is no fault of the paths whose acknowledgements have waited. */
    void wake(long nowNanos) {
        clock.set(nowNanos);
        if (nowNanos - STALL_NANOS > dueAt) {
            sessions.stalled(nowNanos - dueAt);
            dueAt = nowNanos;
        }
    }

    /** Returns when it is next due. */
    long poll(long nowNanos, Outbox out) {
        wake(nowNanos);
        leavers.takeTurn();
        clock.runTasks();
        counters.add(Counter.LIMIT_MEMORY, peers.endLargestHolders());
        if (nowNanos >= choresAt && hasChores()) {
            runChores();
        }
        int turn = ticks.next();
        if (nowNanos >= ticks.dueAt(turn)) {
            BubbleTimings timings = clock.timings();
            long began = timings.nowNanos();
            tick(turn, out);
            timings.tick(timings.nowNanos() - began);
        }
        if (peers.isClosing()) {
            persistent.writeMovers();
        }
        long deadline = Math.min(sessions.poll(nowNanos, out), stopAt);
        journal.run();
        if (peers.isClosing() && (nowNanos >= stopAt || peers.size() == 0)) {
            stopAt = Node.NEVER;
            departed = true;
        }
        if (departed && journal.isSettled()) {
            stopped.complete(null);
        }
        deadline = Math.min(deadline, leavers.areWaiting() ? nowNanos : ticks.dueAt(ticks.next()));
        deadline = hasChores() ? Math.min(deadline, choresAt) : deadline;
        dueAt = Math.max(deadline, nowNanos);
        return deadline;
    }

    /** Guaranteed messages go first, so that an object's PERCEPTION is in an older packet than its movement. */
    private void tick(int turn, Outbox out) {
        if (turn != TickSchedule.MESSAGES) {
            meter.reset();
            world.takeMoved(turn, moved, chargeOwner);
            for (int i = 0; i < moved.size(); i++) {
                editor.touched(moved.get(i));
                persistent.moved(moved.get(i));
            }
        }
        int messaged = sessions.flushQueued(clock.now(), out);
        ticks.done(turn, messaged, fanout.send(moved, out));
        moved.clear();
    }

    private boolean hasChores() {
        boolean busy = world.hasUnsettled();
        for (int i = 0; i < chores.length && !busy; i++) {
            busy = chores[i].isBusy();
        }
        return busy && !peers.isClosing();
    }

    private void runChores() {
        choresAt = clock.now() + CHORES_NANOS;
        meter.reset();
        world.settle(clock.now(), LAST_POSES_PER_CHORES, announcer::rested, chargeOwner);
        for (Chore chore : chores) {
            if (chore.isBusy()) {
                chore.run();
            }
        }
    }
}
